import pytest

from qgen.books.book import Span
from qgen.questions.care import awkward_words, has_slur, is_sensitive


@pytest.mark.parametrize(
    ("passage", "sensitive"),
    [
        ("There was a dead silence.", False),
        ("Meg was dying to know.", False),
        ("The music died away.", False),
        ("She buried her face in the towel.", False),
        ("He looked grave.", False),
        ("It was a cruel wind.", False),
        ("He lay beaten and bleeding.", True),
        ("In dead silence they buried the boy.", True),
        ("She stood by the grave.", True),
        ("Meg was dying.", True),
    ],
)
def test_only_death_and_cruelty_themselves_are_sensitive(passage, sensitive):
    assert is_sensitive(passage) == sensitive


@pytest.mark.parametrize(
    ("passage", "awkward"),
    [
        ("“Bother!” ejaculated Tom.", True),
        ("It was a comfort to meet a white man.", True),
        ("Like most of his race, he sang.", True),
        ("The black kettle sang in the Indian summer.", False),
        ("A weathercock topped the grass bank.", False),
    ],
)
def test_words_that_need_a_teachers_framing_are_found(passage, awkward):
    assert bool(awkward_words(passage, Span(0, len(passage)))) == awkward


@pytest.mark.parametrize("passage", ["“STOP, GREASER!”", "He dreamt of a howling savage."])
def test_a_slur_is_found_in_capitals_and_in_a_phrase(passage):
    assert has_slur(passage)


def test_one_word_of_abuse_is_enough_to_call_for_care():
    assert is_sensitive("The child had been abused for years.")
