"""Putting one turn into words."""

import re
from dataclasses import replace
from typing import Literal

from qgen.discussion.speech import voice
from qgen.discussion.visit import Line, State, Turn
from qgen.discussion.wording import wording
from qgen.questions.question import Question


class Script:
    """The lines of a turn, as they are added, and the state that they leave."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.state = replace(state, turn=state.turn + 1, phrased=dict(state.phrased))
        self.note(aside="", echoed="", distress=False, offered=False)  # these last for one turn
        self.shown: list[Line] = []
        self.said: list[Line] = []

    @property
    def question(self) -> Question:
        return self.state.questions[0]

    def note(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)  # type: ignore[arg-type]

    def phrase(self, key: str, **slots: str) -> str:
        """The next of the wordings under `key`."""
        wordings, used = wording("talk")[key], self.state.phrased.get(key, 0)
        self.state.phrased[key] = used + 1
        capitalised = {name.capitalize(): value[:1].upper() + value[1:] for name, value in slots.items()}
        text = wordings[(used + self.state.visit - 1) % len(wordings)].format(**slots, **capitalised)
        return re.sub(r"([.?!]”?)\.$", r"\1", text)

    def say(self, key: str, **slots: str) -> None:
        self._add("talk", self.phrase(key, **slots))

    def ask(self, text: str) -> None:
        self._add("question", re.sub(r"\b([Tt])he marked words", r"\1hose words", text))  # the ear sees no marks
        self.note(asking=text)

    def ask_again(self) -> None:
        self.ask(self.state.asking)

    def ask_aside(self, text: str) -> None:
        """Ask something that does not replace the question in hand."""
        self._add("question", text)
        self.note(aside=text)

    def read(self, whole: bool = False) -> None:
        """Read the question's passage aloud, after the earlier one that it is linked to."""
        question = self.question
        if question.earlier:
            self.say("earlier")
            self._add("passage", question.earlier.text)
            self.say("later")
        if passage := question.passage if whole else question.short_passage:
            self._add("passage", passage)
            # The eye sees where a quotation ends, but the ear must be told.
            self.said.append(Line("talk", self.phrase("end_of_passage")))

    def finish(self) -> tuple[State, Turn]:
        state = self.state
        speech = voice(self.said, state.slow)
        return state, Turn(
            number=state.turn,
            say=speech.say,
            ssml=speech.ssml,
            naoqi=speech.naoqi,
            lines=tuple(self.shown),
            question=self.question if state.stage in ("asking", "which_word") else None,
            done=state.stage == "over",
            distress=state.distress,
        )

    def _add(self, role: Literal["talk", "passage", "question"], text: str) -> None:
        self.said.append(Line(role, text))
        if role == "talk" and self.shown and self.shown[-1].role == "talk":
            text = f"{self.shown.pop().text} {text}"
        self.shown.append(Line(role, text))
