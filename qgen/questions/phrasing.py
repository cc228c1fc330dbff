"""Chooses the wordings of a set, so that each suits its passage and none sounds like the one before."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from qgen.questions.wordings import STEPS, Stock, Wording, fill

# Any passage can fill these, so they do not make a wording particular to one.
COMMON = frozenset({"QUOTE", "WORDS", "SPEAKER", "AUTHOR", "HE_SHE", "WHO", "TELLER", "WORD", "IT"})
NAMES = frozenset({"AUTHOR", "WHO", "SPEAKER", "TELLER"})  # a wording with no other slot could be about any passage
NAMES_AUTHOR = 0.4  # of a set's questions, at most
ASKS_OF_LIFE = 0.3
LONG_QUOTE = 12  # words; the passage is already on the page, so a question need not copy more
SAID_ONCE = 5  # words; a longer name or quote is not repeated in a follow-up
EASY = ("picture", "feel")
TOPICS = ("TOPIC", "SUBJECT", "FOCUS")
IMAGES = ("THING", "IMAGE", "SIMILE", "AS_IF")
NAMES_BOTH = 1.2  # in merit
TRIED = 6  # wordings filled in, in search of a new opening
WORTH_A_NEW_OPENING = 4  # in merit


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
        self.endings: set[str] = set()  # of follow-ups; many end on "call to mind", which a set should say once
        self.named_author = 0
        self.asked_of_life = 0

    def phrase(self, slots: Mapping[str, str], facts: frozenset[str], random: Random) -> Phrasing:
        question, text = self._question(slots, facts, random)
        self.tasks.append(question.task)
        self.asked_of_life += question.task == "remember"
        said = [question]
        parts: dict[str, str] = {}
        for part in (*self._steps(question, slots, facts, random), "hint", "listen_for"):
            if wording := self._part(part, said, " ".join((text, *parts.values())), slots, facts, random):
                said.append(wording)
                parts[part] = fill(wording.text, slots)
        self.used.update(said)
        self.endings.update(_ending(wording.text) for wording in said[1:])
        self.asked_of_life += "life" in parts
        follow_ups = {step: parts[step] for step in STEPS if step in parts}
        return Phrasing(question.name, text, follow_ups, parts["hint"], parts["listen_for"])

    def _question(self, slots: Mapping[str, str], facts: frozenset[str], random: Random) -> tuple[Wording, str]:
        recent = Counter(self.tasks[-9:])
        recent.update(self.tasks[-1:] * 8)
        author_enough = self.named_author + 1 > max(1, NAMES_AUTHOR * self.size)
        excess = {name: words.count(" ") + 1 - LONG_QUOTE for name, words in slots.items()}
        long = {name for name, words in excess.items() if words > 0}
        authors = {name for name, words in slots.items() if words == slots["AUTHOR"]}
        topic = slots.get("TOPIC", "").lower() if "figure" in facts else ""
        circular = {name for name in ("WORDS", "QUOTE", *IMAGES) if topic and topic in slots.get(name, "").lower()}

        def merit(wording: Wording, aptness: float) -> float:
            return (
                self._merit(wording, aptness, random)
                + 1.5 * (not self.tasks and wording.task in EASY)
                - 0.6 * sum(excess[name] for name in long & wording.slots)
                - 4 * (not circular.isdisjoint(wording.slots) and not wording.slots.isdisjoint(TOPICS))
                - 0.6 * recent.get(wording.task, 0)
                - 5 * (author_enough and not authors.isdisjoint(wording.slots))
            )

        personal = self._may_ask_of_life(facts)
        fitting = self._fitting("question", slots, facts)
        merits = {w: merit(w, aptness) for w, aptness in fitting.items() if personal or w.task != "remember"}
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        chosen = ranked[0]
        for wording in ranked[:TRIED]:
            new = _opening(fill(wording.text, slots)) not in self.openings
            if wording.own or (new and merits[wording] > merits[ranked[0]] - WORTH_A_NEW_OPENING):
                chosen = wording
                break
        text = fill(chosen.text, slots)
        self.openings.add(_opening(text))
        self.named_author += not authors.isdisjoint(chosen.slots)
        return chosen, text

    def _steps(self, question: Wording, slots: Mapping[str, str], facts: frozenset[str], random: Random) -> list[str]:
        """The rungs of the ladder, less the one that the question itself stands on."""
        steps = [step for step in STEPS[:3] if step != question.task or step in question.parts]
        if "figure" in facts and len(own := [step for step in steps if step in question.parts]) > 1:
            steps = own
        full = {"figure", "last"} <= facts or (question.own and "why" in question.parts)
        offered = not full and any(
            wording not in self.used and (wording.task or "life") != question.task
            for wording in self._fitting("life", slots, facts)
        )
        wanted = "life" in question.parts or (offered and random.random() < 0.6)
        if wanted and question.task != "remember" and self._may_ask_of_life(facts):
            # Once an image has been carried over to its topic, the reader's life takes the author's place.
            return [*(["carry"] if "figure" in facts and steps == ["carry", "why"] else steps[:2]), "life"]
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
        own = own if own and own.fits(slots, facts) else None
        if own and self._is_fresh(own, part):
            return own
        fitting = self._fitting(part, slots, facts)
        fresh = [wording for wording in fitting if self._is_fresh(wording, part)]
        if own and not fresh:
            return own
        tasks = {wording.task for wording in said} - {None}
        dwelt_on = frozenset().union(*(wording.slots for wording in said)) & {"DETAIL", "GROUND", "FIELD", "AUTHOR"}

        def merit(wording: Wording) -> float:
            # A hint or a note that names the passage's own words can bear repeating.
            wear = 1 if part not in STEPS and wording.slots - NAMES and not wording.own else 20
            merit = self._merit(wording, fitting[wording], random, wear) - 30 * (wording.task in tasks)
            if part in STEPS:
                merit -= 30 * len(dwelt_on & wording.slots) + sum(_echo(slots[name], heard) for name in wording.slots)
            return merit

        return max(fresh or fitting, key=merit, default=None)

    def _is_fresh(self, wording: Wording, part: str) -> bool:
        return part not in STEPS or wording.own or _ending(wording.text) not in self.endings

    def _fitting(self, part: str, slots: Mapping[str, str], facts: frozenset[str]) -> Mapping[Wording, float]:
        return _apt(self.stock[part], frozenset(slots), facts)

    def _merit(self, wording: Wording, aptness: float, random: Random, wear: float = 20) -> float:
        return aptness + 1.6 * random.random() - wear * self.used.get(wording, 0)

    def _may_ask_of_life(self, facts: frozenset[str]) -> bool:
        # The allowance grows as the set goes on, so that these are spread through it.
        return "sensitive" not in facts and self.asked_of_life < ASKS_OF_LIFE * max(len(self.tasks), 1)


@lru_cache(maxsize=8192)
def _apt(wordings: tuple[Wording, ...], slots: frozenset[str], facts: frozenset[str]) -> Mapping[Wording, float]:
    """Those that fit, each with a score that is higher the more it knows about its passage."""

    def aptness(wording: Wording) -> float:
        knows = min(len(wording.slots - COMMON), 2) + min(len(wording.needs) - 1, 2)
        knows += not wording.slots.isdisjoint(("TOPIC", "SUBJECT", "THING", "FOCUS"))
        knows += any("from:" in fact for need in wording.needs for fact in need)
        general = wording.slots <= NAMES
        borrows = sum(not part.fits(slots, facts) for part in wording.parts.values())
        if not wording.name:
            return 0.55 * knows + 15 * wording.own - (general and "figure" in facts)
        return (
            0.55 * knows
            + 15 * wording.own
            - 0.8 * borrows
            + 8 * ("spoken" in facts and not wording.slots.isdisjoint(("WHO", "SPEAKER")))
            + NAMES_BOTH * (not wording.slots.isdisjoint(TOPICS) and not wording.slots.isdisjoint(IMAGES))
            + 4 * any("last" in need for need in wording.needs)
            - (3.5 if "figure" in facts else 1.5) * general
        )

    return {wording: aptness(wording) for wording in wordings if wording.fits(slots, facts)}


@lru_cache(maxsize=4096)
def _opening(text: str) -> str:
    return " ".join(text.lower().split()[:3])


@lru_cache(maxsize=4096)
def _ending(text: str) -> str:
    return " ".join(text.removesuffix(" for you?").rstrip("?").split()[-3:])


def _echo(words: str, heard: str) -> float:
    """How much it would grate to say `words` again."""
    size, times = len(words.split()), heard.lower().count(words.lower()) if len(words) > 3 else 0
    return 30 if times and size > SAID_ONCE else 0.3 * size * times**3
