"""What a discussion is told, what it remembers, and what it says. All of it goes to and from JSON with msgspec."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from qgen.questions.question import Level, Question

LONGEST_REPLY = 10_000  # characters
YOUR_TURN = "your_turn"  # the kind of question that asks for an image of the reader's own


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

    def falls_short(self, questions: Sequence[Question]) -> bool:
        return sum(question.kind != YOUR_TURN for question in questions) < self.length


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
    """Where a discussion stands. Of what the reader said, it holds only the word that the last turn echoed."""

    questions: tuple[Question, ...]  # the one under discussion, then those to come
    visit: int = 1
    runs_out: bool = False  # the book has no more questions for this reader after these
    turn: int = 0
    stage: Literal["asking", "which_word", "paused", "alarmed", "over"] = "asking"
    asking: str = ""  # the question, hint or follow-up that waits for an answer
    aside: str = ""  # what the last turn asked in its place, such as "What makes you say so?"
    step: str = ""  # what that follow-up asks for; empty until there has been one
    follow_ups: tuple[int, ...] = ()  # the positions of those still to ask
    hinted: bool = False
    probed: bool = False  # the reader was asked to say more
    silences: int = 0  # running
    echoes: int = 0  # running
    echoed: str = ""
    slow: bool = False
    distress: bool = False
    offered: bool = False  # the last turn asked whether to stop, so that yes and no have a meaning
    phrased: dict[str, int] = field(default_factory=dict)  # how often each entry of talk.toml has been said
