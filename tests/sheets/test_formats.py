import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import docx
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html
from markdown_it import MarkdownIt
from pyslet.imscpv1p2 import ContentPackage
from pyslet.qtiv1.common import MatText
from pyslet.qtiv1.item import ResponseStr
from pyslet.qtiv1.xml import QTIDocument

from qgen.errors import UsageError
from qgen.questions.question import BookFacts, Gloss, QuestionSet
from qgen.sheets.formats import FORMATS, format_of
from qgen.sheets.render import render
from tests.sheets.made import BAROMETER, BOOK, FERRY, LINK, QUESTIONS, question

SHEETS = [name for name in FORMATS if name != "json"]


def quiz_of(package):
    files = zipfile.ZipFile(io.BytesIO(package))
    return files.read(etree.fromstring(files.read("imsmanifest.xml")).find(".//{*}file").get("href"))


def page_of(format, content):
    """The three formats that end up in a browser, as it would parse them."""
    if format == "qti":
        markup = "\n".join(text.text for text in etree.fromstring(quiz_of(content)).iter("{*}mattext"))
    else:
        markup = (
            MarkdownIt("gfm-like", {"linkify": False}).render(content.decode())
            if format == "markdown"
            else content.decode()
        )
    return html.document_fromstring(markup or "<p>").body


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def seen(questions, format, **options):
    """The words that someone who opens the sheet would see."""
    content = render(questions, format, **options)
    if format == "docx":
        text = " ".join(paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs)
    elif format in ("html", "markdown", "qti"):
        text = page_of(format, content).text_content()
    else:
        text = re.sub("[│*_]", "", content.decode())
    return " ".join(text.split())


@pytest.mark.parametrize("format", SHEETS)
def test_every_question_comes_with_its_passage_and_chapter(format):
    text = seen(QUESTIONS, format)
    for asked in QUESTIONS.questions:
        for words in (asked.text, asked.chapter_title, asked.place, *asked.passage.split("\n\n")):
            assert words.replace("_", "") in text
    assert text.count(LINK.earlier.text) == 2
    assert "pressure of the air" in text


@pytest.mark.parametrize("format", SHEETS)
def test_only_the_guide_has_the_teachers_part_and_neither_has_a_score(format):
    notes = {FERRY.id: "Play the harbour recording."}
    handout, guide = (seen(QUESTIONS, format, guide=guide, notes=notes) for guide in (False, True))
    for advice in (FERRY.hint, FERRY.listen_for, notes[FERRY.id]):
        assert advice in guide
        assert advice not in handout
    assert all(follow_up in guide for follow_up in BAROMETER.follow_ups)
    assert not re.search(r"nsubj|2\.7", handout + guide)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "docx"])
def test_the_guide_is_numbered_as_the_handout_is(format):
    for guide in (False, True):
        numbered = re.findall(r"(\d)\. Chapter (\w+)", seen(QUESTIONS, format, guide=guide))
        assert numbered == [("1", "I"), ("2", "II"), ("3", "III"), ("4", "IV")]


@pytest.mark.parametrize(("format", "tag"), [("html", "mark"), ("markdown", "strong"), ("qti", "strong")])
def test_the_figure_is_marked_inside_its_passage(format, tag):
    page = page_of(format, render(QuestionSet(BOOK, (BAROMETER,)), format))
    assert [mark.text_content() for mark in page.xpath(f"//blockquote//{tag}")] == ["Your uncle is a perfect barometer"]
    assert [italic.text for italic in page.xpath("//blockquote//em")] == ["perfect"]


def test_the_figure_is_marked_where_it_lies_and_not_where_its_words_first_occur():
    twice = question("A wall stood there. His face was a wall.", "wall", "Why?", quote_start=35)
    assert b"A wall stood there. His face was a *wall*." in render(QuestionSet(BOOK, (twice,)), "text")


def test_the_word_document_is_formatted_by_named_styles():
    document = docx.Document(io.BytesIO(render(QUESTIONS, "docx")))
    styles = {paragraph.style.name for paragraph in document.paragraphs}
    assert styles >= {"Title", "Heading 1", "Passage", "Question", "Answer Lines"}
    assert "Normal" not in styles
    runs = [run for paragraph in document.paragraphs for run in paragraph.runs]
    assert FERRY.quote in [run.text for run in runs if run.style.name == "Figure"]


def test_large_print_in_word_has_nothing_under_18_points():
    document = docx.Document(io.BytesIO(render(QUESTIONS, "docx", guide=True, large_print=True)))
    assert min(paragraph.style.font.size.pt for paragraph in document.paragraphs if paragraph.style.font.size) == 18
    assert document.styles.element.xpath("w:docDefaults//w:sz/@w:val") == ["36"]


@pytest.mark.filterwarnings("ignore:pyslet:DeprecationWarning")
def test_an_independent_reader_finds_an_essay_item_for_each_question(tmp_path):
    content = render(QUESTIONS, "qti")
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    (resource,) = ContentPackage(str(tmp_path)).manifest.root.Resources.Resource
    assert resource.type == "imsqti_xmlv1p2"
    document = QTIDocument()
    document.read(src=(tmp_path / str(resource.href)).read_bytes())
    (section,) = document.root.Assessment.SectionMixin
    items = section.SectionItemMixin
    assert [item.title for item in items] == [f"Question {number}" for number in (1, 2, 3, 4)]
    for item, asked in zip(items, QUESTIONS.questions, strict=True):
        material, response = item.Presentation.get_content_children()
        assert isinstance(response, ResponseStr)
        assert asked.text[-15:] in next(material.find_children_depth_first(MatText)).get_value()


def test_a_quiz_shows_the_guide_to_its_marker_only():
    quiz = etree.fromstring(quiz_of(render(QUESTIONS, "qti", guide=True)))
    holders = {
        text.getparent().getparent().get("view") for text in quiz.iter("{*}mattext") if FERRY.listen_for in text.text
    }
    assert holders == {"Scorer"}


def test_json_keeps_every_field():
    content = render(QUESTIONS, "json")
    assert msgspec.json.decode(content, type=QuestionSet) == QUESTIONS
    assert json.loads(content)["book"] == {"title": "The Ferry House", "author": None, "words": 9000, "chapters": 4}


def test_csv_keeps_the_passage_letter_for_letter():
    assert [row["passage"] for row in rows_of(render(QUESTIONS, "csv"))] == [q.passage for q in QUESTIONS.questions]


def everywhere(text):
    """A book whose every part begins with `text`."""
    fields = {"chapter_title": text, "hint": text, "follow_ups": (text,), "glosses": (Gloss(text, text),)}
    asked = question(f"{text} the sea yawned {text}", "the sea yawned", text, id="one", **fields)
    return QuestionSet(BookFacts(text, text, 1, 1), (asked,))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\t=1+1", "\x00=1+1"])
def test_no_cell_is_a_formula(text):
    (row,) = rows_of(render(everywhere(text), "csv", guide=True, notes={"one": text}))
    assert not [cell for cell in row.values() if cell.lstrip().startswith(("=", "+", "-", "@"))]


PIECES = ["<b>", "</p>", "<!--", "&lt;", "]]>", "{{ 1 }}", "[a](b)", "![a](b)", "*", "**", "`", "# ", "> ", "- ", "1. "]
PIECES += ["---", "===", "~~", "|", "\\", '"', "x", "y z", ",", "—"]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), st.sampled_from(["html", "markdown", "qti"])
)
def test_book_text_never_becomes_markup(text, format):
    def page(text):
        return page_of(format, render(everywhere(text), format, guide=True, notes={"one": text}))

    def structure(text):
        return [element.tag for element in page(text).iter() if element.tag != "em"]

    assert structure(text) == structure("plain")
    shown = " ".join(page(text).text_content().split())
    assert " ".join(f"{text} the sea yawned {text}".split()) in shown


@pytest.mark.parametrize("format", SHEETS)
def test_control_characters_reach_no_sheet(format):
    text = seen(everywhere("a\x1b[2J\x00\x0c\x9b\ufffe<b>z"), format, guide=True, title="T\x07" * 200)
    assert "<b>z the sea yawned" in text
    assert not re.search("[\x00-\x1f\x9b\ufffe]", text)


@pytest.mark.parametrize("format", FORMATS)
def test_a_set_with_no_questions_or_no_passage_is_still_a_sheet(format):
    nameless = BookFacts(None, None, 0, 1)
    bare = replace(FERRY, passage="", quote="", quote_start=0, chapter_title="", place="", follow_ups=(), hint="")
    assert render(QuestionSet(nameless, ()), format)
    text = seen(QuestionSet(nameless, (bare,)), format, guide=True)
    assert FERRY.text in text
    assert "None" not in text


@pytest.mark.parametrize(("title", "shown"), [("IV", "Chapter IV"), ("2. Fog.", "Chapter 2. Fog"), ("I Sail",) * 2])
def test_a_bare_number_is_called_a_chapter(title, shown):
    assert f"1. {shown} (in the middle)" in seen(QuestionSet(BOOK, (replace(FERRY, chapter_title=title),)), "text")


def test_a_title_of_the_teachers_own_keeps_the_books_name_beneath_it():
    assert "Monday The Ferry House" in seen(QUESTIONS, "html", title="Monday")


def test_a_terminal_gets_styles_and_its_own_width_and_a_pipe_gets_neither(monkeypatch):
    for name, value in {"COLUMNS": "50", "TERM": "xterm", "WT_SESSION": "1", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    styled = render(QUESTIONS, "text", guide=True, terminal=True).decode()
    assert "\x1b[" in styled
    assert max(map(len, re.sub("\x1b.*?m", "", styled).splitlines())) < 50
    assert b"\x1b" not in render(QUESTIONS, "text")
    monkeypatch.setenv("NO_COLOR", "1")
    assert b"\x1b" not in render(QUESTIONS, "text", terminal=True)


def test_a_files_name_chooses_the_format():
    names = ["a.DOCX", "b.htm", "c.md", "quiz.zip", "d.pdf", "docx"]
    assert list(map(format_of, names)) == ["docx", "html", "markdown", "qti", None, None]
    with pytest.raises(UsageError, match="markdown"):
        render(QUESTIONS, "pdf")


def test_the_light_formats_import_no_heavy_library():
    script = """
import sys
from qgen.questions.question import BookFacts, QuestionSet
from qgen.sheets.render import render
for format in ("text", "json", "csv", "markdown"):
    render(QuestionSet(BookFacts(None, None, 0, 1), ()), format)
print(*{"jinja2", "docx", "lxml", "rich", "numpy"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
