"""Builds the glossary: WordNet's meanings for the words whose sense is clear, with how common each word is."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log10
from pathlib import Path
from typing import NamedTuple

from qgen.errors import QgenError
from qgen.questions.care import has_slur

COMMON = 4.5  # on the Zipf scale; no one needs a word this common explained
RAREST = 1.2
DOMINANT = 0.75  # of a word's uses in WordNet's tagged texts
LONGEST = 17  # words in a meaning
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # with their numbers in a sense key
# By the number of WordNet's lexicographer file.
SORTS = {5: "animal", 6: "artifact", 8: "body", 12: "feeling", 13: "food", 17: "object", 18: "person", 19: "weather"}
SORTS |= {20: "plant", 27: "substance"}
INFLECTIONS = {
    "noun": "s: es: ies:y men:man",
    "verb": "s: es: ies:y ed: ed:e ing: ing:e",
    "adj": "er: er:e est: est:e",
    "adv": "",
}
# A reader who knows "kind" knows "unkindly".
SUFFIXES = "ly: ily:y ly:le ally: ness: iness:y less: ful: ish: ish:e like: er: er:e ment: able: able:e y:"
SUFFIXES += " ed: ed:e ied:y ing: ing:e s: ous: ously:"
PREFIXES = ("un", "re", "over", "non")
RESPELLINGS = (("our", "or"), ("ise", "ize"), ("tre", "ter"), ("ll", "l"))
# Senses that an old book cannot mean, or that a teacher would not want on a sheet.
UNFIT = re.compile(
    r"\b(?:offensive|slur|obscene|vulgar|slang|derogatory|disparaging|ethnic|trade ?(?:name|mark)|comput|television|"
    r"electronic|aircraft|baseball|football|sexual|genital|penis|homosexual|Black|retard|United States|genus|genera)"
)


class Sense(NamedTuple):
    part: str
    file: int
    definition: str


Senses = Counter[Sense]  # how often each is met in WordNet's tagged texts


def build_glossary(weights: Path) -> None:
    """Write a sorted line a word: the word, its frequency, its sort of noun, and its meaning or ">base form"."""
    from wordfreq import get_frequency_dict

    folder = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    if not (folder / "cntlist.rev").exists():
        raise QgenError(f"{folder} does not hold WordNet 3.0. Install wordnet-base, or set WNSEARCHDIR.")
    shares = get_frequency_dict("en", "large")
    frequencies = {word: log10(share) + 9 for word, share in shares.items() if re.fullmatch("[a-z]{3,}", word)}
    dictionary, irregular = read_senses(folder), read_irregular(folder)
    entries = {}
    for word in dictionary.keys() | frequencies.keys():
        bases = {(base, part) for base, part in base_forms(word, irregular) if base in dictionary}
        senses = Counter({s: n for base, part in sorted(bases) for s, n in dictionary[base].items() if s.part == part})
        if senses and (frequency := familiarity(word, {base for base, _ in bases}, frequencies)) >= RAREST:
            explained = frequency < COMMON and not has_slur(word)
            entries[word] = (f"{frequency:.1f}", sort_of(senses), meaning(word, senses) if explained else "")
    lines = [
        f"{word}\t" + "\t".join(shortened(word, entries, irregular)) + "\n"
        for word, (frequency, sort, sense) in entries.items()
        if sort or sense or (float(frequency) < COMMON and word in dictionary)
    ]
    target = weights / "glossary/glossary.tsv"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes("".join(sorted(lines)).encode())


def read_senses(folder: Path) -> dict[str, Senses]:
    """Each common word's senses, the usual one first. The format is in WordNet's wndb(5) and cntlist(5)."""
    counts: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in map(str.split, (folder / "cntlist.rev").read_text().splitlines()):
        word, _, place = key.partition("%")
        counts[word, next(part for part, digits in PARTS.items() if place[0] in digits), int(rank)] = int(count)
    dictionary: dict[str, Senses] = defaultdict(Counter)
    for part in PARTS:
        synsets = {line[:8]: line for line in (folder / f"data.{part}").read_text().splitlines()}
        for fields in map(str.split, (folder / f"index.{part}").read_text().splitlines()):
            if not re.fullmatch("[a-z]{3,}", word := fields[0]):
                continue
            for number, offset in enumerate(fields[-int(fields[2]) :], 1):
                members, _, definition = synsets[offset].partition(" | ")
                if f" {word} " in members or f" {word}(" in members:  # not a name that is spelled the same
                    dictionary[word][Sense(part, int(members[9:11]), definition)] = counts[word, part, number]
    return dict(dictionary)


def read_irregular(folder: Path) -> dict[tuple[str, str], str]:
    lines = ((part, line.split()) for part in PARTS for line in (folder / f"{part}.exc").read_text().splitlines())
    return {(forms[0], part): forms[1] for part, forms in lines}


def base_forms(word: str, irregular: dict[tuple[str, str], str]) -> Iterator[tuple[str, str]]:
    for part, endings in INFLECTIONS.items():
        yield word, part
        if (word, part) in irregular:
            yield irregular[word, part], part
        elif not word.endswith("ss"):
            yield from ((base, part) for base in without(word, endings))


def without(word: str, endings: str) -> Iterator[str]:
    for ending, restored in (rule.split(":") for rule in endings.split()):
        if word.endswith(ending):
            yield word.removesuffix(ending) + restored


def familiarity(word: str, bases: set[str], frequencies: dict[str, float], depth: int = 3) -> float:
    """The frequency of a word's commonest form, or a little less than that of a word it is plainly made from."""
    forms = [form for base in bases for form in (base, f"{base}s", f"{base.removesuffix('e')}ed")]
    roots = [*without(word, SUFFIXES), *(word.removeprefix(prefix) for prefix in PREFIXES)]
    roots += [word.replace(old, new) for old, new in RESPELLINGS]
    known = {root for root in roots if root != word and len(root) > 3 and root in frequencies and depth}
    own = max(frequencies.get(form, 0) for form in (word, *forms))
    return max([own, *(familiarity(root, {root}, frequencies, depth - 1) - 0.2 for root in known)])


def sort_of(senses: Senses) -> str:
    """What sort of thing a word names, if it is mostly a noun for something that can be seen or felt."""
    usual = senses.most_common(1)[0][0]
    as_noun = sum(count + 0.5 for sense, count in senses.items() if sense.part == "noun")
    return SORTS.get(usual.file, "") if as_noun >= 0.6 * (senses.total() + 0.5 * len(senses)) else ""


def meaning(word: str, senses: Senses) -> str:
    """The one sense that is likely, or both of two. Failing that, "?" and the commonest two that can be given."""
    ranked = [sense for sense, _ in senses.most_common()]
    # A definition that starts "(microbiology)" or "(of water)" is for a special use.
    ranked = [sense for sense in ranked if not sense.definition.startswith("(")] or ranked
    likely = ranked[:1] if len(ranked) > 2 and senses[ranked[0]] >= max(4, DOMINANT * senses.total()) else ranked
    usable = [definition for sense in likely if (definition := for_readers(word, sense))]
    joined = "; or ".join(dict.fromkeys(usable[:2]))
    if len(usable) == len(likely) <= 2 and len(joined.split()) <= LONGEST:
        return joined
    return f"?{joined if len(joined.split()) <= LONGEST else usable[0]}" if usable else ""


def for_readers(word: str, sense: Sense) -> str:
    """A sense's definition, unless it is unfit, long or circular."""
    if UNFIT.search(sense.definition.partition('"')[0]) or has_slur(sense.definition):
        return ""
    definition = plain(sense.definition)
    if not definition or word[: max(5, len(word) - 3)] in definition or len(definition.split()) > LONGEST:
        return ""
    return f"to {definition.removeprefix('to ')}" if sense.part == "verb" else definition


def plain(definition: str) -> str:
    """A definition's first part, without its asides and examples."""
    first = " ".join(re.split("[;:]", re.sub(r"\([^()]*\)", "", definition))[0].split())
    if len(first.split()) > 9:
        first = re.sub(r",? (?:especially|usually|typically|often|e\.g\.|such as|as in)\b.*", "", first)
    return "" if re.search(r"[`\"()]|\B'| [,.]|\.|\b(?:or|and|an?|the)$", first) else first.strip(" ,")


def shortened(
    word: str, entries: dict[str, tuple[str, str, str]], irregular: dict[tuple[str, str], str]
) -> tuple[str, str, str]:
    """An entry, with a pointer in place of a meaning that its base form has too."""
    frequency, sort, sense = entries[word]
    bases = (base for base, _ in base_forms(word, irregular) if len(base) < len(word) and base in entries)
    return frequency, sort, next((f">{base}" for base in bases if sense and entries[base][2] == sense), sense)
