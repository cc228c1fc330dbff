"""What a discussion is told, what it remembers, and what it says. All of it goes to and from JSON with msgspec."""

from dataclasses import dataclass
from typing import Literal

from qgen.questions.question import Level, Question

LONGEST_REPLY = 10_000  # characters


@dataclass(frozen=True, slots=True, kw_only=True)
class Visit:
    """One sitting with one reader."""

    title: str | None  # the book's
    through: int  # the last chapter that the reader has read
    number: int = 1  # which visit this is, for this reader and book
    last_through: int | None = None  # the reader's place at the visit before
    last_question: Question | None = None  # the last that the reader was asked before this visit
    length: int = 5  # how many questions to plan for
    level: Level = "adult"
    your_turn: bool = False  # end by inviting the reader to make an image of their own


@dataclass(frozen=True, slots=True)
class Line:
    """A part of a turn, as it would be printed."""

    role: Literal["talk", "passage", "question"]
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """What to say next."""

    number: int  # from 1
    say: str  # plain text for a speech synthesiser
    ssml: str
    naoqi: str
    lines: tuple[Line, ...]  # the same for a screen, with the book's own spelling and punctuation
    question: Question | None  # the one under discussion
    done: bool
    distress: bool = False  # the reader seems upset, and a person should look in on them


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """Where a discussion stands. It holds nothing that the reader said."""

    questions: tuple[Question, ...]  # the one under discussion, then those to come
    turn: int = 0
