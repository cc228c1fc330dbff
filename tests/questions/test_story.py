from dataclasses import replace

import pytest

from qgen.books.read import read_book
from qgen.questions.story import story_moments

CAST = "Nora looked at the sea. Nora sat down. “It is late,” said Nora.\n\n"
TOLD = "I walked home. My feet were sore, and nobody waited for me.\n\n"


@pytest.mark.parametrize(
    ("text", "kind", "topic"),
    [
        (CAST + "Nora resolved never to marry for money.", "decision", "Nora"),
        (TOLD + "I made up my mind to confess the whole truth.", "decision", "the narrator"),
        (CAST + "“I will never forgive him while I live,” said Nora.", "decision", "Nora"),
        (CAST + "Nora felt suddenly ashamed of her anger.", "turn", "Nora"),
        (TOLD + "For the first time in my life I felt real pity for him.", "turn", "the narrator"),
        (CAST + "Mr. Pell was a pompous, idle man of fifty.", "introduction", "Mr. Pell"),
        (CAST + "He was a pompous, idle man of fifty.", "introduction", "this character"),
        (CAST + "“He is a selfish, spiteful boy,” said Nora.", "verdict", None),
        (CAST + "“You have broken my heart, and you know it,” said Nora.", "remark", None),
        (CAST + "“Love without courage is only a kind of vanity.”", "claim", None),
    ],
)
def test_moments_are_found_by_rule(make_book, text, kind, topic):
    moment = max(story_moments(make_book(text), [1]), key=lambda moment: moment.strength)
    assert (moment.kind, moment.slots.get("TOPIC")) == (kind, topic)


@pytest.mark.parametrize(
    "sentence",
    [
        "Nora was not a bit frightened by the noise.",
        "Nora was proud of her brother, and proud of the farm.",
        "If he failed her, he was a brute and a coward.",
        "“We have already reached the top of the hill.”",
        "“He is dancing with the only handsome girl here.”",
        "“I am afraid that the kettle has boiled dry.”",
        "Nora was never afraid of a bit of a gamble.",
        "He was a married man, and without children.",
        "“When once married people begin to attack me with, ‘You will see,’ I go,” said Nora.",
        "Nora was never idle, but always generous and energetic.",
        "Nora resolved to have, for the sake of her love, both money and power.",
        "Having resolved to go at once, he rang the bell.",
        "London was a proud, cruel, careless place in those days.",
    ],
)
def test_look_alikes_are_not_moments(make_book, sentence):
    assert story_moments(make_book(CAST + sentence), [1]) == []


def test_main_characters_come_first(ask, make_book):
    book = make_book(
        f"“Yes,” said Tom.\n\n{CAST * 3}Tom resolved never to marry for money. Nora resolved never to marry for money."
    )
    assert ask(book, n=1, about="story").questions[0].topic == "Nora"


def test_a_link_shows_both_passages_and_never_a_later_one(ask, make_book):
    filler = "Carts went by. " * 250
    book = make_book(
        f"Go. Beyond the marsh burned a red lamp. {filler}Go.",
        f"Nora watched the red lamp. {filler}Go.",
        "At last the red lamp went out. The marsh was dark all night.",
    )
    [link] = [question for question in ask(book, about="story").questions if question.kind == "link"]
    assert (link.earlier.chapter, link.chapter) == (1, 3)
    assert "red lamp" in link.earlier.text[link.earlier.quote_start : link.earlier.quote_end]
    assert "“red lamp”" in link.text
    assert "link" not in [question.kind for question in ask(book, about="story", chapters=(1, 2)).questions]


@pytest.mark.parametrize("name", ["frankenstein", "great-gatsby", "pride-and-prejudice"])
def test_what_comes_later_changes_nothing(ask, data, name):
    book = read_book((data / f"books/{name}.txt").read_bytes(), name)
    read = book.chapters[2].span.end
    other = replace(book, text=book.text[:read] + book.text[read:].translate(str.maketrans("aeiouI“", "eiouaX‘")))
    first, second = (ask(each, chapters=(2, 3), about="story", n=20, your_turn=True) for each in (book, other))
    assert first.questions
    assert first == second


def test_a_denied_fault_is_no_criticism(make_book):
    [moment] = story_moments(make_book(CAST + "Nora was a clever girl, and never idle for long."), [1])
    assert "critical" not in moment.facts


@pytest.mark.parametrize("seed", range(8))
def test_nothing_playful_is_asked_in_a_chapter_full_of_cruelty(ask, make_book, seed):
    calm = "The mill stood by the river. " * 20
    book = make_book(f"{'Men were flogged. ' * 8}\n\n{calm}Mr. Pell was a proud, cunning man. {calm}")
    [question] = ask(book, n=1, about="story", seed=seed).questions
    assert (question.kind, question.sensitive) == ("introduction", True)
    assert "spend a day" not in question.text
    assert "life" not in question.follow_up_steps


@pytest.mark.parametrize("seed", range(8))
def test_the_tail_of_a_long_last_sentence_is_not_quoted_as_the_ending(ask, make_book, seed):
    book = make_book(f"The women sat, {'and they went on with their knitting, ' * 6}counting the hours as they fell.")
    assert "“" not in ask(book, seed=seed).questions[-1].text


def test_a_collection_does_not_close_as_if_it_were_one_story(ask, make_book):
    book = make_book(*(CAST.replace("Nora", name) + "The tide went out again." for name in ("Nora", "Tom", "Giles")))
    assert "stories" in ask(book).questions[-1].text


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Nora resolved never to marry for money.", "decision"),
        ("Nora decided to look, but nothing was there.", "metaphor"),
        ("“I am to be married in two weeks,” said Nora.", "metaphor"),
    ],
)
def test_only_a_strong_moment_displaces_a_likely_figure(ask, make_book, make_figure, line, kind):
    book = make_book(f"Go. {CAST}{line}\n\nHope is a kite.")
    figure = make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope", live=0.55)
    assert ask(book, [figure], n=1).questions[0].kind == kind
