import tomllib

import pytest

from qgen.errors import QgenError
from qgen.questions.lexicon import FOLDER, table
from qgen.questions.own_wordings import check, read_folder
from qgen.questions.wordings import files_in, shipped

GROUPS = ["nsubj", "nsubj-pass", "obj", "csubj", "csubj-pass", "nmod", "appos", "amod", "advcl", "advmod", "compound"]
PAPER = {"GOV", "DEP", "WAS_WERE", "HE_SHE", "THE", "CLAUSE", "CLAUSE_PASS", "STRING", "PHRASE", "W1", "W2"}
MINE = """
[question.sketch]
when = "simile"
text = "Sketch “{{ SIMILE }}”. {{ SUBJECT }} looks how?"
why = "Would {{ AUTHOR }} like your sketch?"
"""


@pytest.mark.parametrize("path", files_in(FOLDER / "wordings"), ids=lambda path: path.stem)
def test_shipped_wordings_pass_the_checks_that_a_users_must(path):
    content = tomllib.loads(path.read_text("utf-8"))
    check(content)
    assert content["when"]


def test_each_relation_group_has_eleven_stems_with_varied_tasks():
    for group in GROUPS:
        stems = [wording for wording in shipped()["question"] if wording.name.startswith(f"relations/{group}/")]
        assert len({stem.text for stem in stems}) >= 11
        assert len({stem.task for stem in stems}) >= 6


def test_every_slot_of_the_paper_is_used():
    assert {slot for wording in shipped()["question"] for slot in wording.slots} >= PAPER


def test_the_manual_explains_every_slot_task_and_fact():
    manual = (FOLDER.parents[1] / "docs/templates.md").read_text("utf-8")
    assert [name for names in table("vocabulary").values() for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_own_wordings_come_first_however_the_file_was_saved(ask, similes, tmp_path, encoding):
    (tmp_path / "mine.toml").write_bytes(MINE.replace("\n", "\r\n").replace(" = ", "\xa0= ").encode(encoding))
    first, second = ask(*similes, n=2, about="figures", templates=str(tmp_path)).questions
    assert first.template == "mine/sketch"
    assert first.text == f"Sketch “like the {first.vehicle}”. The house looks how?"
    assert "Would Quill like your sketch?" in first.follow_ups
    assert second.template != first.template


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('[question.a]\ntext = "Why {{ QOUTE }}?"', "in question.a, there is no slot called 'QOUTE'. Write QUOTE"),
        ('[question.a]\ntext = "Why {{ quote }}?"', "Write QUOTE"),
        ('[question.a]\ntext = "Why {{ QUOTE }?"', "braces cannot be read"),
        ('[question.a]\ntext = "Why {QUOTE}?"', "double braces"),
        ('[question.a]\ntext = "Why “{{ DEP }} {{ GOV }}”?"', "could misquote"),
        ("[question.a]\ntext = 'Why \"{{ TOPIC }}\"?'", "could misquote"),
        ('[question.a]\ntext = "Why “{{ QUOTE }}?"', "no partner"),
        ('[question.a]\ntext = "Why?"\nwhen = "similie"', "Write simile"),
        ('[question.a]\ntxt = "Why?"', "Write text"),
        ('[question.a]\ntask = "judge"', "there is no text"),
        ("[question.a]\ntext = 3", "must be text"),
        ('[question]\ntext = "Why?"', "needs a name"),
        ("[question.a]\ntext = “Why?”", "line 2"),
        ('hint = "Think."', "must be a list"),
        ("", "holds no wording"),
        ('[question.a]\ntext = "{{ QUOTE.__class__ }}"', "only slots"),
        ('[question.a]\ntext = "{{ QUOTE * 999999999999 }}"', "only slots"),
        ('[question.a]\ntext = "{% for X in QUOTE %}x{% endfor %}"', "only slots"),
        ("[question.a]\ntext = \"{% include 'mine.toml' %}\"", "only slots"),
        pytest.param("# " + "x" * 300_000, "larger than", id="large"),
    ],
)
def test_a_faulty_file_gets_one_line_that_names_the_fault(tmp_path, content, said):
    (tmp_path / "mine.toml").write_text(content, "utf-8")
    with pytest.raises(QgenError, match=r"mine\.toml") as error:
        read_folder(tmp_path)
    assert said in str(error.value)
    assert "\n" not in str(error.value)


def test_a_missing_or_empty_folder_is_an_error(tmp_path):
    with pytest.raises(QgenError, match="is not a folder"):
        read_folder(tmp_path / "none")
    with pytest.raises(QgenError, match=r"holds 0 \.toml files"):
        read_folder(tmp_path)


def test_braces_in_a_book_stay_text(ask, make_book):
    book = make_book("The sign on the gate said {{ 7 * 7 }} and nothing more than that.", "Go.")
    assert any("{{ 7 * 7 }}" in ask(book, n=1, seed=seed, chapters=(1,)).questions[0].text for seed in range(20))
