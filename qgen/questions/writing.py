"""Writes out the chosen scenes as questions."""

from collections.abc import Sequence
from random import Random

from qgen.books.book import Book
from qgen.questions.authors import author_slots
from qgen.questions.glossary import gloss, glosses, hard_words
from qgen.questions.passages import place_in, short_passage
from qgen.questions.phrasing import Phraser, Phrasing
from qgen.questions.question import Passage, Question, Request
from qgen.questions.setting import Scene, facts_of, slots_of
from qgen.questions.wordings import Stock, shipped


def write(book: Book, scenes: Sequence[Scene], request: Request) -> tuple[Question, ...]:
    phraser = Phraser(_stock(request), len(scenes))
    author = author_slots(book, request)
    asked = [scene for scene in scenes if scene.moment.kind != "your_turn"]
    questions = []
    for scene in scenes:
        slots = slots_of(book.text, scene, author)
        facts = facts_of(book, scene) | {request.level}
        if len(asked) > 4 and scene is asked[-1]:
            facts |= {"last"}
        if hard_words(slots.get("WORD", ""), request.level) and (meaning := gloss(slots["WORD"])):
            slots["MEANING"] = meaning
        random = Random(f"{request.seed} {scene.moment.id(book)}")
        questions.append(_question(book, scene, phraser.phrase(slots, facts, random), slots, facts, request))
    return tuple(questions)


def _stock(request: Request) -> Stock:
    if request.templates is None:
        return shipped()
    from qgen.questions.own_wordings import stock_for

    return stock_for(request.templates)


def _question(
    book: Book, scene: Scene, phrasing: Phrasing, slots: dict[str, str], facts: frozenset[str], request: Request
) -> Question:
    text, moment, figure = book.text, scene.moment, scene.moment.figure
    chapter = book.chapters[moment.chapter - 1]
    return Question(
        id=moment.id(book),
        text=phrasing.text,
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
        template=phrasing.template,
        follow_ups=tuple(phrasing.follow_ups.values()),
        follow_up_steps=tuple(phrasing.follow_ups),
        hint=phrasing.hint,
        listen_for=phrasing.listen_for,
        glosses=glosses(moment.quote.of(text), scene.shown(text), request.level),
        earlier=_passage(book, scene.earlier) if scene.earlier else None,
        sensitive="sensitive" in facts,
    )


def _passage(book: Book, scene: Scene) -> Passage:
    moment, start = scene.moment, scene.passage.start
    title = book.chapters[moment.chapter - 1].title
    return Passage(
        moment.chapter, title, scene.passage.of(book.text), moment.quote.start - start, moment.quote.end - start
    )
