{% from "runs.html" import styled %}
{# A mattext holds HTML as text, so what goes into one is escaped twice. #}
{% macro html() %}
<material><mattext texttype="text/html">{{ caller() | trim | forceescape }}</mattext></material>
{% endmacro %}
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ quiz }}" title="{{ sheet.title[:250] }}">
    <section ident="root_section">
      {% for item in sheet.items %}
      <item ident="{{ quiz }}_{{ item.number }}" title="{{ words.question.format(number=item.number) }}">
        <itemmetadata>
          <qtimetadata>
            {{ field("question_type", "essay_question") }}
            {{ field("cc_profile", "cc.essay.v0p1") }}
            {{ field("points_possible", "1") }}
          </qtimetadata>
        </itemmetadata>
        {% if sheet.guide %}
        <rubric view="Scorer">
          {% call html() %}
<ul>{% for follow_up in item.follow_ups %}<li>{{ styled(follow_up) }}</li>{% endfor %}</ul>
            {% for advice in item.advice %}
<p><strong>{{ advice.label }}:</strong> {{ styled(advice.text) }}</p>
            {% endfor %}
          {% endcall %}
        </rubric>
        {% endif %}
        <presentation>
          {% call html() %}
<p><em>{{ item.heading }}</em></p>
            {% for extract in item.extracts %}
              {% if extract.caption %}
<p>{{ extract.caption }}:</p>
              {% endif %}
<blockquote>{% for paragraph in extract.paragraphs %}<p>{{ styled(paragraph, "strong") }}</p>{% endfor %}</blockquote>
            {% endfor %}
            {% for gloss in item.glosses %}
<p><em>{{ gloss.word }}</em>: {{ gloss.meaning }}</p>
            {% endfor %}
<p>{{ styled(item.text) }}</p>
          {% endcall %}
          <response_str ident="response1" rcardinality="Single">
            <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
          </response_str>
        </presentation>
        <resprocessing>
          <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
          <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
        </resprocessing>
      </item>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
