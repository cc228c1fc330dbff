"""The slots of Parde and Nielsen's templates (2018, section 4.2), filled so that each is true to the text."""

from collections.abc import Iterable
from itertools import groupby

from qgen.books.book import Span
from qgen.figures.figure import Pair, Parse, Word
from qgen.questions.quoting import quotable

LONGEST = 14  # words
# The words that say who did what. The paper's example keeps these and drops "on this dark and stormy night".
CORE = ("nsubj", "csubj", "obj", "iobj", "cop", "aux", "det", "amod", "compound", "flat", "nummod", "expl", "xcomp")
NEGATIONS = frozenset({"not", "n't", "n’t", "never", "no", "nor", "neither", "hardly", "scarcely"})


def paper_slots(text: str, parse: Parse, pair: Pair) -> dict[str, str | None]:
    """All but HE_SHE, which is the author's. A slot is None where it would be too long or hold a quotation mark."""
    governor, dependent = parse.words[pair.governor], parse.words[pair.dependent]
    first, second = sorted((governor, dependent), key=lambda word: word.index)
    related = [child for word in (first, second) for child in parse.children(word) if child.upos != "PUNCT"]
    reach = [word.index for word in (first, second, *related) if word.relation not in ("cc", "mark", "parataxis")]
    plural = any(word.xpos in ("NNS", "NNPS") or word.text.lower() in ("we", "you", "they") for word in (first, second))
    return {
        "GOV": quotable(text, governor.span),
        "DEP": quotable(text, dependent.span),
        "W1": quotable(text, first.span),
        "W2": quotable(text, second.span),
        "WAS_WERE": "were" if plural else "was",
        "THE": "" if second.index - first.index == 1 else "the",
        "STRING": excerpt(text, parse.words[first.index : second.index + 1]),
        "PHRASE": excerpt(text, parse.words[min(first.index, *reach) : max(second.index, *reach) + 1]),
        "CLAUSE": excerpt(text, _core(parse, governor) | _core(parse, dependent)),
        "CLAUSE_PASS": excerpt(text, _core(parse, dependent)),
    }


def excerpt(text: str, words: Iterable[Word]) -> str | None:
    """The words as the book has them, with "…" wherever some are left out."""
    ordered = sorted(words, key=lambda word: word.index)
    runs = [[word for _, word in run] for _, run in groupby(enumerate(ordered), lambda at: at[1].index - at[0])]
    quoted = [quotable(text, Span(run[0].span.start, run[-1].span.end)) for run in runs]
    return " … ".join(filter(None, quoted)) if all(quoted) and len(ordered) <= LONGEST else None


def _core(parse: Parse, word: Word) -> set[Word]:
    kept = {word}
    for child in parse.children(word):
        needed = child.relation.split(":")[0] in CORE or child.relation == "nmod:poss" or child.xpos in ("TO", "POS")
        if needed or child.text.lower() in NEGATIONS:
            kept |= _core(parse, child)
    return kept
