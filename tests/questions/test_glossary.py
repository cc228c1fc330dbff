import pytest

from qgen.questions.glossary import define, gloss, glosses, meanings, sort_of
from qgen.settings import WEIGHTS


def test_a_clear_sense_is_given_for_any_form_of_the_word():
    assert define("sepulchre") == define("Sepulchres") == "a chamber that is used as a grave"


def test_no_meaning_is_given_for_a_common_unclear_or_unknown_word():
    assert [define(word) for word in ("house", "sledge", "zzzz", "", "\t", "\ud800")] == [None] * 6


def test_a_reader_who_asks_gets_the_commonest_senses():
    assert define("lament") is None
    assert "grief" in meanings("laments")


def test_concrete_nouns_have_a_sort():
    assert [sort_of(word) for word in ("wind", "brothers", "suppose")] == ["weather", "person", None]


def test_the_table_is_small_and_sorted():
    table = (WEIGHTS / "glossary/glossary.tsv").read_bytes()
    assert len(table) < 4_000_000
    assert table.splitlines() == sorted(table.splitlines())


@pytest.mark.parametrize("word", ["nought", "ectoplasm", "corkscrew", "toyshop", "dimly", "nosegay", "loitered"])
def test_a_technical_double_circular_or_modern_sense_is_not_printed(word):
    assert define(word)
    assert gloss(word) is None


@pytest.mark.parametrize("word", ["flaxen", "nosegay", "phaeton", "loath", "proffered", "phosphorescence"])
def test_half_a_meaning_or_the_wrong_one_is_not_printed(word):
    assert gloss(word) is None


def test_outside_the_quote_only_things_are_glossed():
    passage = "She baulked at the verandah, and was irresolute."
    assert [each.word for each in glosses("was irresolute", passage, "teen")] == ["verandah", "irresolute"]


def test_a_word_is_not_glossed_by_its_own_root_or_if_its_parts_explain_it():
    assert glosses("terrify the schoolroom", "Mice terrify the schoolroom.", "child") == ()
