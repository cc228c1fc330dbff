import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen.creativity.answers import Answer
from qgen.creativity.columns import Columns, answers_in
from qgen.creativity.table import Table
from qgen.creativity.tables import read_table, write_table
from qgen.errors import QgenError

CLEAN = 'id,prompt,response\n1,The fog is,"a damp, grey cat"\n2,The café is,a beehive; all hum\n'
SEMICOLONS = 'id;prompt;response\n1;The fog is;a damp, grey cat\n2;The café is;"a beehive; all hum"\n'
ANSWERS = [Answer("The fog is", "a damp, grey cat"), Answer("The café is", "a beehive; all hum")]
RECORDS = [{"prompt": answer.prompt, "response": answer.response} for answer in ANSWERS]
JSON_LINES = "\n".join(map(json.dumps, RECORDS))


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def answers(content):
    return answers_in(read_table(content, "class.csv"), Columns())


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\n\n,,\n").encode(),
        CLEAN.replace("id,prompt,response", "ID, Prompt ,RESPONSE").encode(),
        CLEAN.replace("id,prompt,response", "ID,item,Story").encode(),
        f"Year 8, autumn term, week 2, room 4\n\n{CLEAN}".encode(),
        f"Responses,,\n{CLEAN}".encode(),
        f'"Metaphors" by Year 8\n{CLEAN}'.encode(),
        SEMICOLONS.encode(),
        f"sep=;\n{SEMICOLONS}".encode("utf-8-sig"),
        b"prompt\tresponse\nThe fog is\ta damp, grey cat\nThe caf\xc3\xa9 is\ta beehive; all hum",
        JSON_LINES.encode(),
        f"```jsonl\n{JSON_LINES}\n```\n".encode(),
        f"```csv\n{CLEAN}```".encode(),
        json.dumps(RECORDS, indent=2).encode(),
        workbook(
            [["Notes"], ["none"]], [["Year 8"], [], ["Item", "Response"], *([a.prompt, a.response] for a in ANSWERS)]
        ),
    ],
    ids=lambda content: repr(content[:24]),
)
def test_a_table_as_people_save_it_reads_as_a_clean_one(content):
    assert answers(content) == ANSWERS


def test_one_column_keeps_its_commas():
    assert answers(b"response\na damp, grey cat\n") == [Answer("", "a damp, grey cat")]


def test_an_answer_that_is_a_column_name_is_not_the_header():
    assert answers(b"name,response\nStory,question\n") == [Answer("", "question")]


def test_columns_can_be_named():
    columns = Columns(prompt="Thema", response="Antwort")
    table = read_table(b"Klasse 8;Herbst\nThema;Antwort\nfog;a cat\n", "class.csv", columns.names)
    assert answers_in(table, columns) == [Answer("fog", "a cat")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "row of column names"),
        (b"prompt,response\n", "rows under it"),
        (b"name,idea\nAda,a cat\n", "no column named response; its columns are 'name', 'idea'"),
        (b"response,Response\na,b\n", "two columns named response"),
        (b"prompt,response\nfog,a damp, grey cat\n", "row 1 under the header has too many cells"),
        (b'prompt,response\nfog,"a cat\nsea,a dog\n', "line 2.*stray quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Save it as CSV"),
        (workbook([["response"], ["a cat"]])[:900], "not a workbook"),
        (b'{"response": "a cat"}\n[1]', "nor JSON Lines"),
        (b'[["prompt", "response"], ["fog", "a cat"]]', "neither a JSON array of objects"),
        (b"response\n" + b"cat\n" * 201_000, "over 200,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_table_is_refused_with_its_cause(content, cause):
    with pytest.raises(QgenError, match=f"class.csv.*{cause}"):
        answers(content)


def test_a_workbook_that_unpacks_too_far_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(200_000_001))
    with pytest.raises(QgenError, match="200 MB"):
        answers(out.getvalue())


def test_formulas_stay_text_and_numbers_stay_numbers():
    table = Table("t", ("response",), (("=SUM(A1)",), ("-2+3",), ("-0.5",), ("-",)))
    assert write_table(table, "csv").decode().split() == ["response", "'=SUM(A1)", "'-2+3", "-0.5", "-"]
    cell = openpyxl.load_workbook(io.BytesIO(write_table(table, "xlsx"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s")


def test_the_margin_around_a_table_is_dropped():
    rows = [[], [None, None, "Year 8"], [None, None, "", "response"], [None, None, "Ann", "a cat"]]
    for content in (workbook(rows), b",,Year 8\n,,,response,\n,,Ann,a cat,\n"):
        assert read_table(content, "class") == Table("class", ("", "response"), (("Ann", "a cat"),))


def test_a_workbooks_cells_keep_their_types():
    row = ("007", 3, datetime.datetime(2026, 5, 4), "a cat")
    table = read_table(workbook([["id", "age", "when", "response"], row]), "class.xlsx")
    assert read_table(write_table(table, "xlsx"), "again.xlsx").rows == (row,)


def test_a_users_own_column_is_never_overwritten():
    table = Table("t", ("Creativity", "note", "note"), ((4, "a", "b"),)).beside(["creativity"], [(0.5,)])
    assert json.loads(write_table(table, "json")) == [
        {"Creativity_input": 4, "note": "a", "note_2": "b", "creativity": 0.5}
    ]


@given(st.lists(st.text('ab ,;"\n\t|é', max_size=12).map("x{}".format), min_size=1, max_size=5))
def test_what_is_written_is_read_back(cells):
    table = Table("t", ("id", "response"), tuple((str(at), cell) for at, cell in enumerate(cells)))
    assert read_table(write_table(table, "csv"), "t") == table
