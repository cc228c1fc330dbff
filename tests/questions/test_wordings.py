"""Every wording, filled from real parses and real story moments, must be well formed and true to the text."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen import api
from qgen.books.read import read_book
from qgen.figures.figure import LONGEST_QUOTE
from qgen.figures.finder import Finder
from qgen.figures.shortlist import shortlist
from qgen.questions.authors import author_slots
from qgen.questions.frame import chapter_ends, closing, openings, your_turn
from qgen.questions.images import figure_moment
from qgen.questions.links import links
from qgen.questions.question import Request
from qgen.questions.setting import facts_of, scene_of, slots_of
from qgen.questions.story import story_moments
from qgen.questions.wordings import fill, shipped

BOOKS = """alice-1994 christmas-carol christmas-carol-illustrated dubliners frankenstein frankenstein-old great-gatsby
importance-of-being-earnest little-women moby-dick pride-and-prejudice songs-of-innocence-and-experience
tale-of-two-cities time-machine treasure-island war-and-peace yellow-wallpaper"""
# What is left of a question once each quotation is replaced by “Q”.
FAULTS = {
    "an empty slot": r"“”|\bNone\b|[{}]|  |\s[,.?;:]",
    "doubled punctuation": r"(?<!Mr)(?<!Mrs)[,.?!;:]{2}",
    "a stray quotation mark": r"“(?!Q”)|(?<!“Q)”|\"",
    "a or an": r"\b[Aa] (?!one|eu|u[bnrst][aeiou])[aeiou]\w|\b[Aa]n (?!h)[^aeiou\W]\w",
    "two articles": r"\b(?:the|an?) (?:the|an?|his|her|their)\b",
    "agreement": r"\b(?:[Tt]hey|[Tt]hem) (?:is|was|does|has)\b|\b(?:to|of|about|for|with) (?:he|she|they)\b",
    "the wrong case": r"\b(?:[Ii]f|[Ss]uppose|might|could|can) (?:him|them)\b",
    "the book's own first person": r"\b(?:I|my)\b",
    "a small first letter": r"^[a-z]|[?] [a-z]",
}


def faults(text, passage):
    found = [name for name, fault in FAULTS.items() if re.search(fault, re.sub("“[^“”]+”", "“Q”", text))]
    for quoted in re.findall("“([^“”]+)”", text):
        runs = ".*".join(map(re.escape, quoted.split(" … ")))
        if not re.search(runs, passage.replace("_", ""), re.DOTALL):
            found.append("a misquote")
        if re.search(r"^\W|[,;:]$", quoted):
            found.append("a ragged quote")
    return found


def check(book, question):
    chapter = book.chapters[question.chapter - 1].span.of(book.text)
    assert question.quote in question.short_passage
    assert question.short_passage in question.sentence in question.passage in chapter
    assert question.passage.startswith(question.quote, question.quote_start)
    assert 0 < len(question.quote.split()) <= LONGEST_QUOTE
    assert 2 <= len(question.follow_ups) <= 3
    assert question.hint.endswith("?")
    for text in (question.text, *question.follow_ups, question.hint, question.listen_for):
        assert faults(text, question.passage) == [], text


@pytest.fixture(scope="module")
def real(data):
    """Scenes from the first chapters of three books, with every figure that the shipped models find there."""
    scenes = []
    for name, through in (("christmas-carol", 2), ("great-gatsby", 2), ("frankenstein", 6)):
        book, chapters = api.load_book(data / f"books/{name}.txt"), tuple(range(1, through + 1))
        finder = Finder(book, api.model_cache(True))
        figures = finder.figures(shortlist(book, finder.candidates(chapters), chapters, 9, each_chapter=False))
        images = [figure_moment(figure) for figure in figures]
        whole = range(1, len(book.chapters) + 1)
        moments = [*images, *story_moments(book, whole), *links(book, whole, images), *chapter_ends(book, whole)]
        moments += [*openings(book, whole), *closing(book, through), *closing(book, len(book.chapters))]
        found = [scene_of(book, moment) for moment in moments]
        scenes += [(book, scene) for scene in (*found, *(your_turn(book, [scene]) for scene in found[:20]))]
    return scenes


def test_every_wording_that_fits_a_real_passage_is_well_formed(real):
    wordings = [w for part in shipped().values() for each in part for w in (each, *each.parts.values())]
    tried = Counter()
    for order, (book, scene) in enumerate(real):
        author = author_slots(book, Request(chapters=(), pronoun=(None, "they")[order % 2]))
        slots, facts = slots_of(book.text, scene, author), facts_of(book, scene) | {"last"}
        for wording in wordings:
            if any(wording.fits(slots, facts | {level}) for level in ("child", "teen", "adult")):
                tried[wording] += 1
                if wording.slots or tried[wording] == 1:
                    text = fill(wording.text, slots)
                    assert faults(text, scene.shown(book.text)) == [], text
    assert sum(scene.moment.figure is not None for _, scene in real) > 120
    assert len(tried) > 0.75 * len(wordings)


def test_wordings_that_few_passages_reach_are_well_formed_too():
    slots = {"THE": "the", "WAS_WERE": "was", "HE_SHE": "they", "IT": "them", "SUBJECT": "she", "TOPIC": "him"}
    for part in shipped().values():
        for wording in part:
            text = fill(wording.text, dict.fromkeys(wording.slots, "owls") | slots)
            assert faults(text, "owls") == [], text
            assert text.endswith(("?", "."))


@pytest.mark.parametrize("name", BOOKS.split())
def test_story_questions_quote_truly_in_every_book(ask, data, name):
    book = read_book((data / f"books/{name}.txt").read_bytes(), name)
    questions = ask(book, about="story", n=40).questions
    assert questions
    for question in questions:
        check(book, question)


@pytest.mark.parametrize("name", BOOKS.split())
def test_figure_questions_quote_truly_in_every_book(data, name):
    book = api.load_book(data / f"books/{name}.txt")
    short = [chapter.number for chapter in book.chapters if chapter.words < 7_000][:30] or [len(book.chapters)]
    chapters = short if name.startswith("songs") else short[len(short) // 2 :][:1]
    for question in api.ask_book(book, Request(chapters=tuple(chapters), n=4)).questions:
        check(book, question)


def test_a_plain_spoken_book_gives_five_questions_mostly_on_its_story(data):
    questions = api.ask(data / "books/pride-and-prejudice.txt", 5, through=3).questions
    assert len(questions) == 5
    assert sum(question.novelty is None for question in questions) >= 3


PIECES = [
    *"“”‘’\"'(),;.!?—_",
    "\n\n",
    " ",
    " ",
    "Nora said",
    "I resolved never to marry him",
    "He was a proud, idle man",
]


@given(st.lists(st.sampled_from([*PIECES, "the road ran on and on"]), min_size=1, max_size=40), st.integers(0, 9))
def test_any_punctuation_gives_balanced_true_quotes(ask, make_book, pieces, seed):
    text = "\n\n".join(filter(None, (" ".join(line.split()) for line in f"Go {' '.join(pieces)}".split("\n"))))
    book = replace(make_book(text, text), author=None)
    for question in ask(book, seed=seed, your_turn=True).questions:
        check(book, question)


def test_a_question_does_not_speak_of_him_or_her_without_quoting_the_book():
    facts = frozenset({"figure", "like", "copula", "equated", "concrete", "about:person", "about:pronoun", "told"})
    for level in ("adult", "child"):
        for question in shipped()["question"]:
            if question.fits(question.slots, facts | {level}) and "TOPIC" in question.slots:
                assert "“" in question.text


def test_a_ladder_does_not_ask_again_what_its_question_asked():
    for question in shipped()["question"]:
        if question.name.startswith("figures/"):
            steps = question.parts.keys() & {"picture", "carry", "why"}
            assert len(steps) >= 2, question.name
            assert question.task not in steps, question.name


def test_a_characters_image_is_not_put_down_to_the_author():
    facts = frozenset({"figure", "like", "copula", "equated", "concrete", "statement", "spoken", "adult"})
    spoken = [q for q in shipped()["question"] if q.fits(q.slots, facts) and q.slots & {"WHO", "SPEAKER"}]
    assert len(spoken) >= 10
    assert not [q.name for q in spoken if any("AUTHOR" in each.slots for each in (q, *q.parts.values()))]
