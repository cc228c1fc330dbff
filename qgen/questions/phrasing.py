"""Chooses the wordings of a set, so that each suits its passage and none sounds like the one before."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from qgen.questions.wordings import STEPS, Stock, Wording, fill

# Any passage can fill these, so they do not make a wording particular to one.
COMMON = frozenset(
    {
        "QUOTE",
        "WORDS",
        "SPEAKER",
        "AUTHOR",
        "HE_SHE",
        "WHO",
        "WORD",
        "IT",
        "GOV",
        "DEP",
        "W1",
        "W2",
        "PHRASE",
        "THE",
        "WAS_WERE",
    }
)
NAMES = frozenset({"AUTHOR", "WHO", "SPEAKER"})  # a wording with no other slot could be about any passage
NAMES_AUTHOR = 0.4  # of a set's questions, at most
ASKS_OF_LIFE = 0.3
LONG_QUOTE = 12  # words; the passage is already on the page, so a question need not copy more
SAID_ONCE = 4  # words; a longer name or quote is not repeated in a follow-up
EASY = ("picture", "feel")
TRIED = 4  # wordings filled in, in search of a new opening


@dataclass(frozen=True, slots=True)
class Phrasing:
    template: str
    text: str
    follow_ups: dict[str, str]  # by step
    hint: str
    listen_for: str


class Phraser:
    """Words the questions of one set, in their order."""

    def __init__(self, stock: Stock, size: int) -> None:
        self.stock = stock
        self.size = size
        self.used: Counter[Wording] = Counter()
        self.tasks: list[str | None] = []
        self.openings: set[str] = set()
        self.named_author = 0
        self.asked_of_life = 0

    def phrase(self, slots: Mapping[str, str], facts: frozenset[str], random: Random) -> Phrasing:
        question, text = self._question(slots, facts, random)
        self.tasks.append(question.task)
        self.named_author += self._names_author(question, slots)
        self.asked_of_life += question.task == "remember"
        said = [question]
        parts: dict[str, str] = {}
        for part in (*self._steps(question, slots, facts, random), "hint", "listen_for"):
            if wording := self._part(part, said, " ".join((text, *parts.values())), slots, facts, random):
                said.append(wording)
                parts[part] = fill(wording.text, slots)
        self.used.update(said)
        self.asked_of_life += "life" in parts
        follow_ups = {step: parts[step] for step in STEPS if step in parts}
        return Phrasing(question.name, text, follow_ups, parts["hint"], parts["listen_for"])

    def _question(self, slots: Mapping[str, str], facts: frozenset[str], random: Random) -> tuple[Wording, str]:
        def merit(wording: Wording) -> float:
            return (
                self._merit(wording, random)
                + 1.5 * (not self.tasks and wording.task in EASY)
                + 3 * ("spoken" in facts and not wording.slots.isdisjoint(("WHO", "SPEAKER")))
                + 4 * any("last" in need for need in wording.needs)
                - 0.3 * max(_longest(wording, slots) - LONG_QUOTE, 0)
                - 1.5 * wording.slots.isdisjoint(slots.keys() - NAMES)
                - 5 * (self.tasks[-1:] == [wording.task])
                - 0.6 * self.tasks[-9:].count(wording.task)
                - 5 * (self._names_author(wording, slots) and self.named_author + 1 > max(1, NAMES_AUTHOR * self.size))
            )

        personal = self._may_ask_of_life(facts)
        fitting = [w for w in self.stock["question"] if w.fits(slots, facts) and (personal or w.task != "remember")]
        ranked = sorted(fitting, key=merit, reverse=True)
        for wording in ranked[:TRIED]:
            text = fill(wording.text, slots)
            opening = " ".join(text.lower().split()[:3])
            if wording.own or (opening not in self.openings and self.used[wording] <= self.used[ranked[0]]):
                self.openings.add(opening)
                return wording, text
        return ranked[0], fill(ranked[0].text, slots)

    def _steps(self, question: Wording, slots: Mapping[str, str], facts: frozenset[str], random: Random) -> list[str]:
        """The rungs of the ladder, less the one that the question itself stands on."""
        steps = [step for step in STEPS[:3] if step != question.task or step in question.parts]
        wanted = "life" in question.parts or len(steps) < 3 or random.random() < 0.4
        possible = "life" in question.parts or any(
            wording.fits(slots, facts) and not self.used[wording] and (wording.task or "life") != question.task
            for wording in self.stock["life"]
        )
        if wanted and possible and question.task != "remember" and self._may_ask_of_life(facts):
            return [*steps[:2], "life"]
        return steps

    def _part(
        self,
        part: str,
        said: list[Wording],
        heard: str,
        slots: Mapping[str, str],
        facts: frozenset[str],
        random: Random,
    ) -> Wording | None:
        own = said[0].parts.get(part)
        if own and own.fits(slots, facts):
            return own
        tasks = {wording.task for wording in said} - {None}
        dwelt_on = frozenset().union(*(wording.slots for wording in said)) & {"DETAIL", "GROUND", "FIELD", "AUTHOR"}

        def merit(wording: Wording) -> float:
            stale = part in STEPS and (wording.task in tasks or not dwelt_on.isdisjoint(wording.slots))
            echo = sum(_echo(slots[name], heard) for name in wording.slots) if part in STEPS else 0
            return self._merit(wording, random) - 30 * stale - echo

        return max((wording for wording in self.stock[part] if wording.fits(slots, facts)), key=merit, default=None)

    def _merit(self, wording: Wording, random: Random) -> float:
        """Higher for a wording that knows more about its passage, and has not been heard yet."""
        names_topic = not wording.slots.isdisjoint(("TOPIC", "SUBJECT"))
        knows = (
            min(len(wording.slots - COMMON), 2)
            + any("from:" in fact for need in wording.needs for fact in need)
            + min(len(wording.needs) - 1, 2)
            + names_topic
        )
        return 0.55 * knows + 1.2 * random.random() + 15 * wording.own - 20 * self.used[wording]

    def _may_ask_of_life(self, facts: frozenset[str]) -> bool:
        # The allowance grows as the set goes on, so that these are spread through it.
        return "sensitive" not in facts and self.asked_of_life < ASKS_OF_LIFE * max(len(self.tasks), 1)

    def _names_author(self, wording: Wording, slots: Mapping[str, str]) -> bool:
        return any(slots[name] == slots["AUTHOR"] for name in wording.slots)


def _longest(wording: Wording, slots: Mapping[str, str]) -> int:
    return max((len(slots[name].split()) for name in wording.slots), default=0)


def _echo(words: str, heard: str) -> float:
    """How much it would grate to say `words` again."""
    size, times = len(words.split()), heard.lower().count(words.lower()) if len(words) > 3 else 0
    return 30 if times and size > SAID_ONCE else 0.5 * size * times**2
