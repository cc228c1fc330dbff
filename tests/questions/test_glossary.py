import pytest

from qgen.questions.glossary import gloss, glosses, hard_words, meanings, sort_of
from qgen.settings import WEIGHTS


def test_a_clear_sense_is_given_for_any_form_of_the_word():
    assert gloss("sepulchre") == gloss("Sepulchres")
    assert "tomb" in gloss("sepulchre")


def test_no_meaning_is_given_for_a_common_or_unknown_word():
    assert [gloss(word) for word in ("house", "zzzz", "", "\t", "\ud800")] == [None] * 5


def test_a_reader_who_asks_gets_the_commonest_senses():
    assert gloss("bolt") is None
    assert meanings("bolts") == meanings("bolt") is not None


def test_dialect_and_foreign_words_are_hard_though_they_have_no_gloss():
    assert hard_words("She said that the maunna and the attendrissement weren't hers.", "adult") == [
        "maunna",
        "attendrissement",
    ]


def test_concrete_nouns_have_a_sort():
    assert [sort_of(word) for word in ("wind", "brothers", "suppose")] == ["weather", "person", None]


def test_the_table_is_small_and_sorted():
    table = (WEIGHTS / "glossary/glossary.tsv").read_bytes()
    assert len(table) < 5_000_000
    assert table.splitlines() == sorted(table.splitlines())


@pytest.mark.parametrize(
    ("word", "sense"), [("phaeton", "carriage"), ("cistern", "tank"), ("coffer", "chest"), ("livery", "uniform")]
)
def test_a_word_has_the_sense_that_older_books_give_it(word, sense):
    assert sense in gloss(word)


def test_a_word_that_only_wordnet_explains_is_glossed_if_it_has_one_everyday_sense():
    assert gloss("velour") == "heavy fabric that resembles velvet"
    assert (gloss("ectoplasm"), bool(meanings("ectoplasm"))) == (None, True)


def test_the_words_of_the_quote_are_glossed_more_readily_than_the_rest():
    passage = "The citadel was irresolute."
    assert [each.word for each in glosses("was irresolute", passage, "teen")] == ["irresolute"]
    assert [each.word for each in glosses("The citadel", passage, "teen")] == ["citadel", "irresolute"]


def test_a_word_is_glossed_once_though_it_is_half_of_another_or_comes_in_two_forms():
    assert [each.word for each in glosses("", "A sea-phaeton led the phaetons.", "adult")] == ["phaeton"]


def test_a_form_that_can_only_be_a_verb_is_not_given_the_nouns_sense():
    assert (gloss("gambol"), gloss("gambolled")) == (
        "a playful leap; to leap about playfully",
        "to leap about playfully",
    )


def test_the_word_before_tells_a_verb_from_a_noun():
    meant = [glosses("", passage, "child")[0].meaning for passage in ("They would gambol about.", "It was a gambol.")]
    assert meant == ["to leap about playfully", "a playful leap"]


def test_neither_half_an_adjective_nor_a_common_verb_is_taken_for_a_hard_word():
    assert glosses("ill-tempered men dined", "The ill-tempered men dined, as one does.", "child") == ()


def test_a_word_is_not_glossed_if_its_parts_explain_it():
    assert glosses("the housemaid", "Mice chased the housemaid from the schoolroom.", "child") == ()
