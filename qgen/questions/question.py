"""What is asked for, and what is asked."""

from dataclasses import dataclass
from typing import Literal

from qgen.books.book import Pronoun

About = Literal["all", "figures", "story"]
Level = Literal["child", "teen", "adult"]
MOST_QUESTIONS = 1_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """Which questions are wanted."""

    chapters: tuple[int, ...]  # positions, ascending; nothing after the last of them may show in any way
    n: int = 10
    per_chapter: int | None = None  # replaces `n`
    about: About = "all"
    seed: int = 0
    level: Level = "adult"
    pronoun: Pronoun | None = None  # the author's
    include_slurs: bool = False
    your_turn: bool = False  # end by inviting the reader to make an image of their own
    templates: str | None = None  # a folder of the user's own templates
    exclude: frozenset[str] = frozenset()  # ids of questions not to ask again


@dataclass(frozen=True, slots=True)
class Gloss:
    """A hard word of a passage, and what it means there."""

    word: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Passage:
    """A true run of the book, with the quote that it is shown for."""

    chapter: int
    chapter_title: str
    text: str
    quote_start: int  # where the quote lies in `text`
    quote_end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A question, with all that is needed to print it, speak it and follow it up."""

    id: str  # the same for the same book, place and kind, whatever the seed, wording or request
    text: str
    chapter: int
    chapter_title: str
    place: str  # in the chapter, such as "near the end"
    quote: str
    sentence: str
    passage: str  # paragraphs are parted by a blank line
    quote_start: int  # where the quote lies in `passage`
    short_passage: str  # for speech; also a true run
    kind: str
    relation: str | None = None
    governor: str | None = None
    dependent: str | None = None
    vehicle: str | None = None
    topic: str | None = None
    novelty: float | None = None
    template: str
    follow_ups: tuple[str, ...]
    follow_up_steps: tuple[str, ...]  # what each asks for: "picture", "carry", "why" or "life"
    hint: str
    listen_for: str  # for the teacher's guide
    glosses: tuple[Gloss, ...] = ()
    earlier: Passage | None = None  # a link's first passage
    sensitive: bool = False  # the passage is about death or cruelty


@dataclass(frozen=True, slots=True)
class Notice:
    """Something the user should know about a result, such as a shortfall."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class BookFacts:
    title: str | None
    author: str | None
    words: int
    chapters: int


@dataclass(frozen=True, slots=True)
class QuestionSet:
    """A whole result. Its JSON form is that of `qgen BOOK --format json`."""

    book: BookFacts
    questions: tuple[Question, ...]
    notices: tuple[Notice, ...] = ()
