"""Reads the wordings under templates/questions, and a user's own."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgen.questions.lexicon import FOLDER, table

if TYPE_CHECKING:
    from jinja2 import Environment

STEPS = ("picture", "carry", "why", "life")
PARTS = (*STEPS, "hint", "listen_for")
TAG = re.compile(r"\{[{%].*?[}%]\}")
SLOT = re.compile(r"\b[A-Z][A-Z0-9_]+\b")
STARTS_SENTENCE = re.compile(r"(^|[.?!] )\{\{ *([A-Z0-9_]+) *\}\}")
PLAIN_SLOT = re.compile(r"\{\{ *([A-Z0-9_]+) *\}\}")


@dataclass(frozen=True, slots=True, eq=False)
class Wording:
    """A question, follow-up, hint or note, with what must be known before it can be used."""

    text: str
    slots: frozenset[str]
    needs: tuple[frozenset[str], ...]  # one fact of each
    bars: frozenset[str]
    task: str | None
    name: str  # a question's
    parts: Mapping[str, "Wording"]  # a question's own follow-ups, hint and note
    own: bool  # the user's

    def fits(self, slots: Collection[str], facts: frozenset[str]) -> bool:
        return self.bars.isdisjoint(facts) and self.slots.issubset(slots) and not any(map(facts.isdisjoint, self.needs))


Stock = Mapping[str, tuple[Wording, ...]]  # "question", then each of PARTS


def fill(text: str, slots: Mapping[str, object]) -> str:
    return " ".join(_compiled(text)(slots).split())


def message(name: str, **slots: object) -> str:
    """A notice or fixed phrase from messages.toml."""
    return fill(table("messages")[name], slots)


@cache
def sandbox() -> "Environment":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined, optimized=False)
    environment.globals.clear()
    environment.filters["sentence"] = _capitalised
    return environment


@lru_cache(maxsize=4096)
def _compiled(text: str) -> Callable[[Mapping[str, object]], str]:
    """Most wordings hold nothing but slots, and filling those in directly is twenty times as fast as Jinja."""
    pieces = PLAIN_SLOT.split(text)
    if any("{" in fixed for fixed in pieces[::2]):
        return sandbox().from_string(STARTS_SENTENCE.sub(r"\1{{ \2|sentence }}", text)).render

    def render(slots: Mapping[str, object]) -> str:
        said = pieces[0]
        for name, fixed in zip(pieces[1::2], pieces[2::2], strict=True):
            starts = not said or said.endswith((". ", "? ", "! "))
            said += (_capitalised(str(slots[name])) if starts else str(slots[name])) + fixed
        return said

    return render


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


@cache
def shipped() -> Stock:
    folder = FOLDER / "wordings"
    return stock_of({name_of(path, folder): tomllib.loads(path.read_text("utf-8")) for path in files_in(folder)})


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".toml" and path.name[0] != ".")


def name_of(path: Path, folder: Path) -> str:
    return path.relative_to(folder).with_suffix("").as_posix()


def stock_of(files: Mapping[str, dict[str, Any]], own: bool = False) -> Stock:
    stock: dict[str, list[Wording]] = {part: [] for part in ("question", *PARTS)}
    for name, content in files.items():
        for part, wording in _wordings(name, content, own):
            stock[part].append(wording)
    return {part: tuple(wordings) for part, wordings in stock.items()}


def slots_in(text: str) -> frozenset[str]:
    return frozenset(SLOT.findall("".join(TAG.findall(text))))


def _wordings(file: str, content: dict[str, Any], own: bool) -> Iterator[tuple[str, Wording]]:
    def wording(entry: str | dict[str, str], name: str = "") -> Wording:
        entry = {"text": entry} if isinstance(entry, str) else entry
        terms = f"{content.get('when', 'figure')} {entry.get('when', '')}".split()
        return Wording(
            text=entry["text"],
            slots=slots_in(entry["text"]),
            needs=tuple(frozenset(term.split("|")) for term in terms if term[0] != "!"),
            bars=frozenset(term[1:] for term in terms if term[0] == "!"),
            task=entry.get("task"),
            name=name,
            parts={part: wording(entry[part]) for part in PARTS if part in entry},
            own=own,
        )

    for name, entry in content.get("question", {}).items():
        yield "question", wording(entry, f"{file}/{name}")
    for part in PARTS:
        for entry in content.get(part, ()):
            yield part, wording(entry)
