"""What each chapter is called, and what to type for it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from qgen.books.headings import NUMBERED, Role
from qgen.books.structure.body import Heading
from qgen.books.structure.sections import Section

LABEL_WORDS = 4


@dataclass(frozen=True, slots=True)
class Name:
    title: str
    label: str
    part: str


def chapter_names(sections: list[Section]) -> list[Name]:
    main = [section for section in sections if is_main(section)]
    if not main:
        return [
            Name(section.heading.text, str(place), short_name(section.part))
            for place, section in enumerate(sections, 1)
        ]
    seen: Counter[str] = Counter()
    names = []
    for name in numbered_names(sections, part_numbers(main)):
        seen[name.label] += 1
        repeat = seen[name.label]
        names.append(name if repeat == 1 else Name(name.title, f"{name.label} ({repeat})", name.part))
    return names


def is_main(section: Section) -> bool:
    return section.role is Role.CHAPTER and not section.heading.word


def part_numbers(main: list[Section]) -> dict[int, int]:
    """The number of each chapter's part, by the chapter's start. It is empty unless the numbering starts again."""
    restarts = [
        at > 0 and section.heading.number == 1 and main[at - 1].heading.number != 0 for at, section in enumerate(main)
    ]
    if not any(restarts):
        return {}
    runs = list(accumulate(restarts, initial=1))[1:]
    printed = [
        section.part.number if section.part else None for at, section in enumerate(main) if at == 0 or restarts[at]
    ]
    own = printed if all(printed) and len(set(printed)) == len(printed) else []
    return {section.heading.start: (own and own[run - 1]) or run for section, run in zip(main, runs, strict=True)}


def numbered_names(sections: list[Section], parts: dict[int, int]) -> Iterator[Name]:
    for section in sections:
        heading, part = section.heading, short_name(section.part)
        if section.role is not Role.CHAPTER:
            yield Name(heading.text, word_label(heading) or "Untitled", "")
        elif heading.word or not parts:
            yield Name(heading.text, f"{heading.word} {heading.number}".strip(), part)
        else:
            part = part or f"Part {parts[heading.start]}"
            chapter = heading.text if " " in heading.text.strip("—–-[]() ") else f"Chapter {heading.text}"
            yield Name(f"{part}, {chapter}", f"{parts[heading.start]}.{heading.number}", part)


def word_label(heading: Heading) -> str:
    """The first words of an unnumbered heading, without punctuation."""
    name = heading.text if heading.role is Role.TITLE else re.split(r"[.:] |—|--", heading.text)[0]
    return " ".join(word.capitalize() for word in re.findall(r"[^\W_]+(?:['’]\w+)?", name)[:LABEL_WORDS])


def short_name(part: Heading | None) -> str:
    """A part's heading without its title: "Book the First"."""
    if part is None:
        return ""
    found = NUMBERED.fullmatch(part.text)
    return (part.text[: found.start("mark")] if found and not found["bare"] else part.text).strip(".—–- ")
