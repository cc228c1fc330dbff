"""What a sheet shows, whatever its format. A handout's items hold nothing that is meant for the teacher alone."""

import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from qgen import templates
from qgen.questions.question import Gloss, Question, QuestionSet
from qgen.sheets.runs import Paragraph, paragraphs, printable

FOLDER = os.path.join(os.path.dirname(templates.__file__), "sheets")


class Extract(NamedTuple):
    """A passage, with its figure marked."""

    source: str  # such as "Chapter 5, near the end"
    paragraphs: tuple[Paragraph, ...]


class Advice(NamedTuple):
    """A line of the teacher's guide."""

    label: str
    text: str


class Item(NamedTuple):
    number: int
    question: Question
    text: Paragraph
    extracts: tuple[Extract, ...]  # in reading order: a link has two
    glosses: tuple[Gloss, ...]
    follow_ups: tuple[Paragraph, ...]
    kind: str  # empty on a handout, where naming the figure would do the pupil's work
    advice: tuple[Advice, ...]  # empty on a handout


class Sheet(NamedTuple):
    title: str
    byline: str  # the author, and the book if the sheet has a title of its own
    purpose: str  # such as "Teacher's guide"
    scope: str  # the first and last chapters
    introduction: str
    items: tuple[Item, ...]
    guide: bool
    large_print: bool


@cache
def wording() -> dict[str, str]:
    with open(os.path.join(FOLDER, "wording.toml"), "rb") as file:
        return tomllib.load(file)


def lay_out(
    questions: QuestionSet, *, guide: bool, large_print: bool, title: str | None, notes: Mapping[str, str]
) -> Sheet:
    words, book = wording(), questions.book
    title = _line(title or "")
    credits = [book.title if title and title != book.title else None, book.author]
    copy = "guide" if guide else "handout"
    return Sheet(
        title=title or _line(book.title or words["untitled"]),
        byline=_line(", ".join(filter(None, credits))),
        purpose=words[f"{copy}_purpose"],
        scope=_scope(questions.questions),
        introduction=words[f"{copy}_introduction" if questions.questions else "no_questions"],
        items=tuple(
            _item(number, question, guide, notes.get(question.id, ""))
            for number, question in enumerate(questions.questions, 1)
        ),
        guide=guide,
        large_print=large_print,
    )


def _item(number: int, question: Question, guide: bool, note: str) -> Item:
    return Item(
        number=number,
        question=question,
        text=_sentence(question.text),
        extracts=_extracts(question),
        glosses=tuple(Gloss(_line(gloss.word), _line(gloss.meaning)) for gloss in question.glosses),
        follow_ups=tuple(map(_sentence, question.follow_ups)),
        kind=wording().get(f"kind_{question.kind}", "") if guide else "",
        advice=_advice(question, note) if guide else (),
    )


def _extracts(question: Question) -> tuple[Extract, ...]:
    source = _line(", ".join(filter(None, [question.chapter_title, question.place])))
    marked = paragraphs(question.passage, question.quote_start, question.quote_start + len(question.quote))
    own = Extract(source[:1].upper() + source[1:], marked)
    if not (earlier := question.earlier):
        return (own,)
    source = wording()["earlier_in"].format(chapter=earlier.chapter_title)
    return Extract(
        _line(source) if earlier.chapter_title else wording()["earlier"],
        paragraphs(earlier.text, earlier.quote_start, earlier.quote_end),
    ), own


def _advice(question: Question, note: str) -> tuple[Advice, ...]:
    words = wording()
    lines = {
        "hint": question.hint,
        "listen_for": question.listen_for,
        "care": words["sensitive"] if question.sensitive else "",
        "note": note,
    }
    return tuple(Advice(words[key], _line(text)) for key, text in lines.items() if text.strip())


def _scope(questions: tuple[Question, ...]) -> str:
    titles = [title for _, title in sorted({(q.chapter, q.chapter_title) for q in questions}) if title]
    if len(titles) > 1:
        return _line(wording()["scope"].format(first=titles[0], last=titles[-1]))
    return _line("".join(titles))


def _sentence(text: str) -> Paragraph:
    return tuple(run for paragraph in paragraphs(_line(text)) for run in paragraph)


def _line(text: str) -> str:
    return re.sub(r"\s+", " ", printable(text)).strip()
