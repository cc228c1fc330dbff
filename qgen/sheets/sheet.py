"""What a sheet shows, whatever its format."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from qgen.questions.question import Gloss, Question, QuestionSet
from qgen.sheets.runs import Paragraph, one_line, paragraphs, sentence

FOLDER = files("qgen.templates") / "sheets"
_BARE_NUMBER = re.compile(r"(?:^|(?<=, ))(?:\d{1,3}|[IVXLC]+)(?=[.:]| [-–—]|$)")


class Extract(NamedTuple):
    """A passage, with its figure marked."""

    caption: str  # tells a link's two passages apart; otherwise empty
    paragraphs: tuple[Paragraph, ...]


class Advice(NamedTuple):
    """A line of the teacher's guide."""

    name: str  # its label's key in the wording
    label: str
    text: Paragraph


class Item(NamedTuple):
    number: int
    heading: str  # such as "Chapter 5 (near the end)"
    extracts: tuple[Extract, ...]  # in reading order
    glosses: tuple[Gloss, ...]
    text: Paragraph
    follow_ups: tuple[Paragraph, ...]
    advice: tuple[Advice, ...]  # empty on a handout
    note: str  # empty on a handout
    question: Question


class Sheet(NamedTuple):
    title: str
    byline: str  # the author, after the book if the sheet has a title of its own
    purpose: str  # such as "Teacher's guide"
    introduction: str
    items: tuple[Item, ...]
    guide: bool
    large_print: bool

    @property
    def subtitle(self) -> str:
        return _joined(" · ", self.byline, self.purpose)


@cache
def wording() -> dict[str, str]:
    return tomllib.loads((FOLDER / "wording.toml").read_text(encoding="utf-8"))


def lay_out(
    questions: QuestionSet, *, guide: bool, large_print: bool, title: str | None, notes: Mapping[str, str]
) -> Sheet:
    words, book = wording(), questions.book
    title = one_line(title or "") or one_line(book.title or words["untitled"])
    copy = "guide" if guide else "handout"
    return Sheet(
        title=title,
        byline=_joined(", ", None if one_line(book.title or "") in title else book.title, book.author),
        purpose=words[f"{copy}_purpose"],
        introduction=words[f"{copy}_introduction" if questions.questions else "no_questions"],
        items=tuple(
            _item(number, question, guide, notes.get(question.id, "") if guide else "")
            for number, question in enumerate(questions.questions, 1)
        ),
        guide=guide,
        large_print=large_print,
    )


def chapter_name(title: str) -> str:
    """A chapter's title as it can stand in a sentence, which "IV" alone cannot."""
    named = _BARE_NUMBER.sub(lambda number: wording()["numbered_chapter"].format(number=number[0]), title, count=1)
    return one_line(named).rstrip(".")


def _item(number: int, question: Question, guide: bool, note: str) -> Item:
    chapter, place = chapter_name(question.chapter_title), question.place
    # A title may have commas of its own.
    source = f"{chapter} ({place})" if chapter and place else chapter or place
    # On a handout, naming the figure would do the pupil's work.
    kind = wording().get(f"kind_{question.kind}") if guide else None
    return Item(
        number=number,
        heading=_joined(" · ", source[:1].upper() + source[1:], kind),
        extracts=_extracts(question),
        glosses=tuple(Gloss(one_line(gloss.word), one_line(gloss.meaning)) for gloss in question.glosses),
        text=sentence(question.text),
        follow_ups=tuple(map(sentence, question.follow_ups)),
        advice=_advice(question, note) if guide else (),
        note=note,
        question=question,
    )


def _extracts(question: Question) -> tuple[Extract, ...]:
    words = wording()
    own = paragraphs(question.passage, question.quote_start, question.quote_start + len(question.quote))
    if not (earlier := question.earlier):
        return (Extract("", own),) if own else ()
    caption = words["earlier_in" if earlier.chapter_title else "earlier"]
    caption = caption.format(chapter=chapter_name(earlier.chapter_title))
    first = paragraphs(earlier.text, earlier.quote_start, earlier.quote_end)
    return Extract(caption, first), Extract(words["later"], own)


def _advice(question: Question, note: str) -> tuple[Advice, ...]:
    words = wording()
    lines = {
        "hint": question.hint,
        "listen_for": question.listen_for,
        "care": words["sensitive"] if question.sensitive else "",
        "note": note,
    }
    return tuple(Advice(name, words[name], sentence(text)) for name, text in lines.items() if text.strip())


def _joined(joint: str, *parts: str | None) -> str:
    return one_line(joint.join(filter(None, parts)))
