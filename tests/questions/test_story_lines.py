"""What a story question marks, whom it asks about, and what it takes for granted."""

import pytest

from qgen.books.book import Span
from qgen.questions.frame import chapter_ends, closing, openings
from qgen.questions.images import figure_moment
from qgen.questions.lines import statements
from qgen.questions.links import links
from qgen.questions.story import story_moments

CAST = "Nora looked at the sea. Nora sat down. “It is late,” said Nora.\n\n"
LONG = "past the mill and the forge and the pond and the church and the school and the last of the little grey farms"


@pytest.mark.parametrize(
    ("sentence", "lines"),
    [
        ("But the gate was shut.", ["the gate was shut"]),
        (f"The cart rolled {LONG}; and the gate was shut.", ["the gate was shut"]),
        (f"The gate was shut, and she walked {LONG} again.", ["The gate was shut"]),
        (f"The gate was shut; but she walked {LONG} again.", []),
        (f"The carter, who had driven {LONG}, was asleep.", []),
        (f"The cart rolled {LONG}; which was a long way.", []),
        ("“Who left it open?” Nora asked herself in dismay.", ["Who left it open"]),
        ("The carter stood up and said, “This is the end.”", ["This is the end"]),
        ("“I have the key,” she said, “but not the lamp.”", []),
    ],
)
def test_only_a_sentence_or_an_independent_clause_is_marked(sentence, lines):
    assert [line.of(sentence) for line in statements(sentence, Span(0, len(sentence)))] == lines


def test_a_close_marks_an_earlier_sentence_rather_than_half_of_the_last(ask, make_book):
    close = ask(make_book(f"The ship had sailed at last. The carter, who had driven {LONG}, slept.")).questions[-1]
    assert close.quote == "The ship had sailed at last"
    assert close.passage.endswith("slept.")


def test_a_close_does_not_ask_about_the_second_largest_part(make_book):
    book = make_book(
        f"{CAST * 5}{'The carts went by all day. ' * 30}\n\n{CAST.replace('Nora', 'Tom') * 4}It grew dark."
    )
    assert next(closing(book, 1)).slots == {}


def test_a_question_is_not_quoted_without_its_mark(make_book):
    [opening] = openings(make_book("Have you ever seen a mill town in the rain? Nobody came."), [1])
    assert "whole" not in opening.facts


@pytest.mark.parametrize("last", ["But that must wait for another chapter.", "The two men went back to their carts."])
def test_a_chapter_that_ends_on_housekeeping_is_passed_over(make_book, last):
    assert not list(chapter_ends(make_book(f"“It is late.”\n\n{last}", "It rained."), (1, 2)))


@pytest.mark.parametrize("seed", range(8))
def test_a_thought_has_no_listener(ask, make_book, seed):
    book = make_book(f"Go. {CAST}“You have betrayed us all, to your shame,” thought Nora.")
    [question] = ask(book, n=1, about="story", seed=seed).questions
    assert not any(word in " ".join((question.text, *question.follow_ups)) for word in ("listen", "says", "said"))


def test_an_unsigned_letter_has_no_speaker(make_book):
    book = make_book(f"{CAST}The letter ran thus:\n\n“You have betrayed us all, to your shame and disgrace.”")
    assert story_moments(book, [1]) == []


@pytest.mark.parametrize(
    "text",
    [
        "The thought of failing Mrs. Pell filled the girl with shame and grief. She wept in her despair.",
        "Mrs. Pell was full of joy and pride. He saw it with shame, and he hid his face, and his grief was his own.",
        "Mrs. Pell was anxious to hear the song, for all her grief and shame.",
    ],
)
def test_a_turn_is_the_persons_own_state_of_mind(make_book, text):
    moments = story_moments(make_book(f"Mrs. Pell spoke.\n\n“No.”\n\n{text}"), [1])
    assert not [m for m in moments if (m.kind == "turn" and "weighty" not in m.facts) or "failing" in text]


@pytest.mark.parametrize(("second", "linked"), [("house", True), ("barn", False)])
def test_one_image_for_two_different_things_is_no_link(make_book, make_figure, second, linked):
    book = make_book(
        f"The house stood like the kettle. {'Carts went by. ' * 250}", f"The {second} stood like the kettle."
    )
    tree = "The/DT/2/det {}/NN/3/nsubj stood/VBD/0/root like/IN/6/case the/DT/6/det kettle/NN/3/obl"
    images = [
        figure_moment(make_figure(book, tree.format(topic), "kettle", topic, start=chapter.span.start))
        for topic, chapter in zip(("house", second), book.chapters, strict=True)
    ]
    assert bool(list(links(book, (1, 2), images))) == linked


def test_a_sentence_with_no_main_clause_is_not_a_moment(make_book):
    text = "I walked home. My feet were sore.\n\nThat I felt shame and grief at my own cruelty to my friend."
    assert story_moments(make_book(text), [1]) == []


def test_a_calm_portrait_is_searched_before_a_paragraph_with_a_little_more_at_stake(make_book):
    book = make_book("It was all grief and shame and ruin.\n\nMr. Pell spoke. Mr. Pell was a pompous, stout man.")
    assert [moment.kind for moment in story_moments(book, [1], most=1)] == ["introduction"]
