"""Writes out the chosen scenes as questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from qgen.books.book import Book
from qgen.questions.authors import author_slots
from qgen.questions.glossary import gloss, glosses, hard_words
from qgen.questions.memory import remembered
from qgen.questions.passages import place_in, short_passage
from qgen.questions.phrasing import Phraser
from qgen.questions.question import Level, Passage, Question, Request
from qgen.questions.setting import SCENES, Scene, facts_of, slots_of
from qgen.questions.wordings import Stock, shipped


def write(book: Book, scenes: Sequence[Scene], request: Request) -> tuple[Question, ...]:
    phraser = Phraser(_stock(request), len(scenes))
    author = author_slots(book, request)
    asked = [scene for scene in scenes if scene.moment.kind != "your_turn"]
    questions = []
    for scene in scenes:
        facts = facts_of(book, scene) | {request.level, *["finished"] * (len(book.chapters) in request.chapters)}
        if len(asked) > 4 and scene is asked[-1]:
            facts |= {"last"}
        unworded, slots = _unworded(book, scene, request.level, *author.items())
        phrasing = phraser.phrase(slots, facts, Random(f"{request.seed} {unworded.id}"))
        questions.append(
            replace(
                unworded,
                text=phrasing.text,
                template=phrasing.template,
                follow_ups=tuple(phrasing.follow_ups.values()),
                follow_up_steps=tuple(phrasing.follow_ups),
                hint=phrasing.hint,
                listen_for=phrasing.listen_for,
            )
        )
    return tuple(questions)


def _stock(request: Request) -> Stock:
    if request.templates is None:
        return shipped()
    from qgen.questions.own_wordings import stock_for

    return stock_for(request.templates)


@remembered(SCENES)
def _unworded(book: Book, scene: Scene, level: Level, *author: tuple[str, str]) -> tuple[Question, Mapping[str, str]]:
    """All of a question that no seed changes, and the slots for the rest."""
    slots = slots_of(book.text, scene, dict(author))
    # A face or a voice tells of its owner, who may be unknown.
    if "TOPIC" in slots and scene.moment.facts.isdisjoint(("about:face", "about:voice")):
        slots.setdefault("FOCUS", slots["TOPIC"])
    if hard_words(slots.get("WORD", ""), level) and (meaning := gloss(slots["WORD"])):
        slots["MEANING"] = meaning
    text, moment, figure = book.text, scene.moment, scene.moment.figure
    chapter = book.chapters[moment.chapter - 1]
    question = Question(
        id=moment.id(book),
        text="",
        chapter=moment.chapter,
        chapter_title=chapter.title,
        place=place_in(chapter.span, moment.sentence),
        quote=moment.quote.of(text),
        sentence=moment.sentence.of(text),
        passage=scene.passage.of(text),
        quote_start=moment.quote.start - scene.passage.start,
        short_passage=short_passage(text, moment.sentence, moment.quote).of(text),
        kind=moment.kind,
        relation=figure.pair.relation if figure else None,
        governor=figure.parse.words[figure.pair.governor].text if figure else None,
        dependent=figure.parse.words[figure.pair.dependent].text if figure else None,
        vehicle=figure.parse.words[figure.vehicle].text if figure else slots.get("WORD"),
        topic=slots.get("TOPIC"),
        novelty=round(figure.novelty, 3) if figure else None,
        template="",
        follow_ups=(),
        follow_up_steps=(),
        hint="",
        listen_for="",
        glosses=glosses(moment.quote.of(text), scene.shown(text), level),
        earlier=_passage(book, scene.earlier) if scene.earlier else None,
        sensitive="sensitive" in facts_of(book, scene),
    )
    return question, slots


def _passage(book: Book, scene: Scene) -> Passage:
    moment, start = scene.moment, scene.passage.start
    title = book.chapters[moment.chapter - 1].title
    return Passage(
        moment.chapter, title, scene.passage.of(book.text), moment.quote.start - start, moment.quote.end - start
    )
