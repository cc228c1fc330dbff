{# Word's styles. Sizes are given in points; distances are in twentieths of a point. #}
{% set serif = "Arial" if large else "Cambria" %}
{% set sans = "Arial" if large else "Calibri" %}
{% set ink, soft, rule = ("000000", "000000", "555555") if large else ("1F1C18", "58524A", "B5ADA1") %}
{% set accent, wash, marker = "8A3324", "F6F2EA", "FBEAB0" %}
{% set gutter, width = (640 if large else 520), 9360 %}
{% macro font(face, points, colour=ink, bold=false, italic=false) %}
<w:rPr>
  <w:rFonts w:ascii="{{ face }}" w:hAnsi="{{ face }}" w:cs="{{ face }}"/>
  {% if bold %}<w:b/>{% endif %}
  {% if italic and not large %}<w:i/>{% endif %}
  <w:color w:val="{{ colour }}"/>
  <w:sz w:val="{{ (2 * ([points, 18] | max if large else points)) | int }}"/>
</w:rPr>
{% endmacro %}
{% macro style(id, name, custom=true) %}
<w:style w:type="paragraph" w:styleId="{{ id }}"{% if custom %} w:customStyle="1"{% endif %}>
  <w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/>
  {{ caller() }}
</w:style>
{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault>{{ font(serif, 11) }}</w:rPrDefault>
    <w:pPrDefault><w:pPr><w:widowControl/><w:spacing w:after="0" w:line="264" w:lineRule="auto"/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
  <w:style w:type="character" w:default="1" w:styleId="DefaultParagraphFont">
    <w:name w:val="Default Paragraph Font"/><w:semiHidden/>
  </w:style>
  {% call style("Purpose", "Purpose") %}
    {{ font(sans, 11, accent, bold=true) }}
  {% endcall %}
  {% call style("Title", "Title", custom=false) %}
    <w:pPr><w:spacing w:line="240" w:lineRule="auto"/></w:pPr>
    {{ font(serif, 28 if large else 23, bold=true) }}
  {% endcall %}
  {% call style("Subtitle", "Subtitle", custom=false) %}
    {{ font(serif, 13, soft, italic=true) }}
  {% endcall %}
  {% call style("NameLine", "Name Line") %}
    <w:pPr>
      <w:tabs>
        <w:tab w:val="left" w:leader="underscore" w:pos="6000"/>
        <w:tab w:val="right" w:leader="underscore" w:pos="{{ width }}"/>
      </w:tabs>
      <w:spacing w:before="260"/>
    </w:pPr>
    {{ font(sans, 10, soft) }}
  {% endcall %}
  {% call style("Introduction", "Introduction") %}
    <w:pPr>
      <w:pBdr><w:bottom w:val="single" w:sz="12" w:space="8" w:color="{{ ink }}"/></w:pBdr>
      <w:spacing w:before="160"/>
    </w:pPr>
    {{ font(sans, 10, soft) }}
  {% endcall %}
  {% call style("Heading1", "heading 1", custom=false) %}
    <w:pPr>
      <w:keepNext/><w:keepLines/>
      <w:spacing w:before="360" w:after="70"/>
      <w:ind w:left="{{ gutter }}" w:hanging="{{ gutter }}"/>
      <w:outlineLvl w:val="0"/>
    </w:pPr>
    {{ font(sans, 11, accent, bold=true) }}
  {% endcall %}
  {% call style("Caption", "caption", custom=false) %}
    <w:pPr><w:keepNext/><w:spacing w:before="40" w:after="30"/><w:ind w:left="{{ gutter }}"/></w:pPr>
    {{ font(sans, 10, soft) }}
  {% endcall %}
  {% call style("Passage", "Passage") %}
    <w:pPr>
      <w:keepNext/><w:keepLines/>
      <w:pBdr><w:left w:val="single" w:sz="16" w:space="9" w:color="{{ rule }}"/></w:pBdr>
      <w:tabs><w:tab w:val="left" w:pos="{{ gutter + 520 }}"/></w:tabs>
      <w:spacing w:after="70"/>
      <w:ind w:left="{{ gutter + 220 }}"/>
    </w:pPr>
  {% endcall %}
  {% call style("Gloss", "Gloss") %}
    <w:pPr><w:keepNext/><w:keepLines/><w:ind w:left="{{ gutter + 220 }}"/></w:pPr>
    {{ font(sans, 10, soft) }}
  {% endcall %}
  {% call style("Question", "Question") %}
    <w:pPr>
      {# Tied to its follow-ups as well, a question is sometimes parted from its passage by LibreOffice. #}
      {% if not guide %}<w:keepNext/>{% endif %}
      <w:keepLines/>
      <w:spacing w:before="120" w:after="70"/>
      <w:ind w:left="{{ gutter }}"/>
    </w:pPr>
    {{ font(serif, 11.5, bold=true) }}
  {% endcall %}
  {% call style("AnswerLines", "Answer Lines") %}
    <w:pPr>
      <w:keepLines/>
      <w:tabs><w:tab w:val="right" w:leader="underscore" w:pos="{{ width }}"/></w:tabs>
      <w:spacing w:line="{{ 600 if large else 430 }}" w:lineRule="exact"/>
      <w:ind w:left="{{ gutter }}"/>
    </w:pPr>
    {{ font(sans, 11, rule) }}
  {% endcall %}
  {% call style("FollowUp", "Follow-up") %}
    <w:pPr>
      <w:keepLines/>
      {# List 1 of python-docx's blank document is bulleted. #}
      <w:numPr><w:numId w:val="1"/></w:numPr>
      <w:tabs><w:tab w:val="clear" w:pos="360"/></w:tabs>
      <w:spacing w:after="30"/>
      <w:ind w:left="{{ gutter + 280 }}" w:hanging="280"/>
    </w:pPr>
    {{ font(sans, 10.5) }}
  {% endcall %}
  {% call style("Advice", "Advice") %}
    <w:pPr>
      <w:keepLines/>
      <w:pBdr>
        {% for side in ("top", "left", "bottom", "right") %}
        <w:{{ side }} w:val="single" w:sz="4" w:space="4" w:color="{{ wash }}"/>
        {% endfor %}
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="{{ wash }}"/>
      <w:spacing w:before="60"/>
      <w:ind w:left="{{ gutter + 90 }}" w:right="90"/>
    </w:pPr>
    {{ font(sans, 10.5) }}
  {% endcall %}
  {% call style("Footer", "footer", custom=false) %}
    <w:pPr><w:jc w:val="right"/></w:pPr>
    {{ font(sans, 9, soft) }}
  {% endcall %}
  <w:style w:type="character" w:customStyle="1" w:styleId="Figure">
    <w:name w:val="Figure"/><w:qFormat/>
    <w:rPr><w:u w:val="single" w:color="{{ accent }}"/><w:shd w:val="clear" w:color="auto" w:fill="{{ marker }}"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:qFormat/><w:rPr><w:b/></w:rPr></w:style>
</w:styles>
