import pytest

from qgen.questions.authors import surname
from qgen.questions.slots import paper_slots


@pytest.fixture
def slots(make_book, make_figure):
    def fill(text, tree, dependent):
        book = make_book(text)
        figure = make_figure(book, tree, dependent, pair=dependent)
        return paper_slots(book.text, figure.parse, figure.pair)

    return fill


def test_string_runs_from_one_word_of_the_pair_to_the_other(slots):
    filled = slots(
        "She smelled a melody of appetizers.",
        "She/PRP/2/nsubj smelled/VBD/0/root a/DT/4/det melody/NN/2/obj of/IN/6/case appetizers/NNS/4/nmod",
        "appetizers",
    )
    assert filled["STRING"] == "melody of appetizers"
    assert filled["PHRASE"] == "a melody of appetizers"
    assert [filled[name] for name in ("GOV", "DEP", "W1", "W2")] == ["melody", "appetizers"] * 2
    assert (filled["WAS_WERE"], filled["THE"]) == ("were", "the")


def test_clause_marks_the_words_that_it_leaves_out(slots):
    filled = slots(
        "What he tasted on this dark and stormy night was a dream.",
        "What/WP/3/obj he/PRP/3/nsubj tasted/VBD/12/csubj on/IN/9/case this/DT/9/det dark/JJ/9/amod and/CC/8/cc "
        "stormy/JJ/6/conj night/NN/3/obl was/VBD/12/cop a/DT/12/det dream/NN/0/root",
        "tasted",
    )
    assert filled["CLAUSE"] == "What he tasted … was a dream"
    assert filled["CLAUSE_PASS"] == "What he tasted"
    assert (filled["W1"], filled["W2"], filled["WAS_WERE"]) == ("tasted", "dream", "was")


def test_clause_keeps_a_negation_and_neighbours_need_no_article(slots):
    filled = slots("Hope never sleeps.", "Hope/NN/3/nsubj never/RB/3/advmod sleeps/VBZ/0/root", "Hope")
    assert filled["CLAUSE"] == "Hope never sleeps"
    assert slots("Hope sleeps.", "Hope/NN/2/nsubj sleeps/VBZ/0/root", "Hope")["THE"] == ""


def test_a_slot_that_would_cross_a_quotation_mark_is_not_filled(slots):
    tree = "Hope/NN/6/nsubj ,/,/6/punct ”/''/6/punct she/PRP/6/parataxis “/``/6/punct sleeps/VBZ/0/root"
    assert slots("“Hope,” she said, “sleeps.”", tree, "Hope")["STRING"] is None


@pytest.mark.parametrize(
    ("author", "expected"),
    [
        ("Mary Wollstonecraft Shelley", "Shelley"),
        ("Shelley, Mary Wollstonecraft, 1797-1851", "Shelley"),
        ("E. M. Forster", "Forster"),
        ("A. A. Milne", "Milne"),
        ("Joseph Sheridan Le Fanu", "Le Fanu"),
        ("Horatio Alger, Jr.", "Alger"),
        ("Mark Twain (Samuel Clemens)", "Twain"),
        ("CHARLOTTE BRONTË", "Brontë"),
        ("Anonymous", None),
        ("Mark Twain and Charles Dudley Warner", None),
        (None, None),
    ],
)
def test_surnames(author, expected):
    assert surname(author) == expected
