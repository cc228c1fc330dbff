"""The novelty network's input: Parde and Nielsen's families of features, and the transformers' views of a pair."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from math import log1p

import numpy as np

from qgen.figures import heads
from qgen.figures.figure import Pair, Parse
from qgen.figures.judge import View
from qgen.figures.lexicon import UNKNOWN, lexicon
from qgen.figures.pairs import CONTENT, NAMING, RELATIONS, pairs_of, partner
from qgen.figures.quotes import quote_words

FAMILIES = ("judge", "scanner", "context", "paper")
VEHICLES = 3  # the likeliest words of a sentence are tried as its vehicle
FIELDS = 10  # groups of WordNet's lexicographer files, with 0 for none
EMBEDDING = 8  # leading dimensions given whole; the cosine uses them all
MEMORY = 12_000  # characters of the chapter before the sentence
COMPARING = frozenset({"like", "as", "than", "if", "though"})


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of a shortlisted sentence."""

    parse: Parse
    scanner: View
    judge: View
    before: str  # up to MEMORY characters of its chapter, in lower case


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take a sentence: this pair is the figure, and this half of it the vehicle."""

    pair: Pair
    vehicle: int
    quote: range


def readings(evidence: Evidence) -> Iterator[Reading]:
    parse, view = evidence.parse, evidence.judge
    words = [word.index for word in parse.words if word.text[0].isalpha()]
    for vehicle in sorted(words, key=lambda index: -view.grades[index, 1])[:VEHICLES]:
        quote = quote_words(parse, view, vehicle)
        yield from (Reading(pair, vehicle, quote) for pair in pairs_of(parse, vehicle))


def features(evidence: Evidence, reading: Reading) -> dict[str, list[float]]:
    """The network's input, family by family."""
    return {
        "judge": [*view_features(evidence.judge, reading), *figure_features(evidence.judge, reading)],
        "scanner": view_features(evidence.scanner, reading),
        "context": context_features(evidence, reading),
        "paper": [*word_features(evidence.parse, reading), *syntax_features(evidence.parse, reading)],
    }


def matrix(rows: Iterable[dict[str, list[float]]], families: Collection[str] = FAMILIES) -> np.ndarray:
    return np.array([[value for name in row if name in families for value in row[name]] for row in rows], np.float32)


def view_features(view: View, reading: Reading) -> list[float]:
    whole, quoted = heads.pooled(view.grades), heads.pooled(view.grades[reading.quote.start : reading.quote.stop])
    vehicle, other = view.grades[reading.vehicle], view.grades[partner(reading.pair, reading.vehicle)]
    behind_the_best = vehicle[1] - view.grades[:, 1].max()
    return np.clip([*quoted, *whole, *vehicle, *other, behind_the_best, behind_the_best == 0], -10, 10).tolist()


def figure_features(view: View, reading: Reading) -> list[float]:
    topics = view.point(reading.vehicle, heads.TOPIC)
    return [*view.kinds(reading.vehicle), topics[partner(reading.pair, reading.vehicle)], topics[-1], topics.max()]


def context_features(evidence: Evidence, reading: Reading) -> list[float]:
    """A word that the chapter keeps using is likely to be literal in it, or a nickname."""
    words = evidence.parse.words
    vehicle = words[reading.vehicle].text
    stem = vehicle.lower().removesuffix("s")
    return [
        log1p(evidence.before.count(f" {stem}")),
        log1p(sum(word.text.lower().startswith(stem) for word in words)),
        vehicle[0].isupper() and reading.vehicle > 1,
        any(word.text in '"“”' for word in words),
        log1p(len(words)),
        log1p(len(reading.quote)),
    ]


def word_features(parse: Parse, reading: Reading) -> list[float]:
    known = lexicon()
    rows = [known.row(parse.words[index].text) for index in (reading.vehicle, partner(reading.pair, reading.vehicle))]
    norms, vectors, ancestors = known.norms[rows].astype(float), known.vectors[rows] / 127, known.ancestors[rows]
    frequencies, together = np.log1p(known.counts[rows]), log1p(known.together(*rows))
    return [
        *norms.ravel(),
        *abs(norms[0] - norms[1]),
        *np.log1p(known.senses[rows].astype(float)),
        *frequencies,
        *(row == UNKNOWN for row in rows),
        together,
        together - frequencies.sum(),  # pointwise mutual information, but for a constant
        *vectors[:, :EMBEDDING].ravel(),
        vectors[0] @ vectors[1],
        *np.eye(FIELDS)[known.fields[rows]].ravel(),
        known.fields[rows[0]] == known.fields[rows[1]],
        *(ancestors > 0).sum(1),
        ((ancestors[0] == ancestors[1]) & (ancestors[0] > 0)).sum(),
    ]


def syntax_features(parse: Parse, reading: Reading) -> list[float]:
    pair, vehicle = reading.pair, parse.words[reading.vehicle]
    other = parse.words[partner(pair, reading.vehicle)]
    return [
        *(pair.relation == relation for relation in RELATIONS),
        *(word.upos == tag for word in (vehicle, other) for tag in CONTENT + NAMING),
        pair.governor == vehicle.index,
        log1p(abs(vehicle.index - other.index)),
        any(child.text.lower() in COMPARING for child in parse.children(vehicle, "case", "mark")),
        bool(parse.children(vehicle, "cop")),
        log1p(len(parse.subtree(vehicle))),
    ]
