"""Pairs of related content words (Parde and Nielsen 2018, Table 1), in Universal Dependencies v2."""

from collections.abc import Iterator

from qgen.figures.figure import Pair, Parse, Word

# The paper's fifteen. Version 2 split `obl` from its `nmod`.
RELATIONS = (
    *("nsubj", "nsubj:pass", "obj", "iobj", "csubj", "csubj:pass", "xcomp", "nmod", "obl"),
    *("acl", "appos", "amod", "advcl", "dep", "advmod", "compound"),
)
CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
NAMING = ("PROPN", "PRON")


def content_pairs(parse: Parse) -> Iterator[Pair]:
    """Every related pair of content words. A pronoun or a name may be one half."""
    for word in parse.words:
        # "like mist and smoke": the second of two joined words is related as the first is.
        first = parse.head(word) if word.relation == "conj" else word
        if first and (governor := parse.head(first)) and (relation := paper_relation(first)):
            tags = {word.upos, governor.upos}
            if tags <= {*CONTENT, *NAMING} and tags - set(NAMING):
                yield Pair(relation, governor.index, word.index)


def paper_relation(word: Word) -> str | None:
    return next((name for name in (word.relation, word.relation.partition(":")[0]) if name in RELATIONS), None)


def pairs_of(parse: Parse, vehicle: int) -> list[Pair]:
    """The pairs that hold `vehicle`. Where the parse relates it to no content word, the nearest stands in by `dep`."""
    pairs = [pair for pair in content_pairs(parse) if vehicle in (pair.governor, pair.dependent)]
    others = [word for word in parse.words if word.index != vehicle and word.upos in CONTENT + NAMING]
    if pairs or not others:
        return pairs
    nearest = min(others, key=lambda word: (word.index != parse.words[vehicle].head, abs(word.index - vehicle)))
    relation = paper_relation(parse.words[vehicle]) if nearest.index == parse.words[vehicle].head else None
    return [Pair(relation or "dep", nearest.index, vehicle)]


def partner(pair: Pair, word: int) -> int:
    return pair.governor + pair.dependent - word
