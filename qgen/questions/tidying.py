"""Moves the edges of a figure's quote to where a reader would put them."""

from qgen.books.book import Span
from qgen.figures.figure import LONGEST_QUOTE, Figure, Parse, Word
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, hangs, noun_phrase, with_of
from qgen.questions.quoting import between_marks, length
from qgen.questions.shapes import Shape
from qgen.questions.slots import NEGATIONS

# A few more words are a small price for a quote that starts and stops where the sentence breathes.
NEAR = 3  # words
FAR = 8  # words, where the quote would otherwise be cut in the middle of a phrase
SUBORDINATES = ("WDT", "WP", "WP$", "WRB")


def tidy_quote(text: str, figure: Figure, shape: Shape) -> Span:
    """The finder's quote, moved to the edges of phrases and kept to one side of any quotation mark."""
    parse = figure.parse
    words, vehicle = parse.words, parse.words[figure.vehicle]
    inside = [w.index for w in words if figure.quote.start < w.span.end and w.span.start < figure.quote.end]
    first, last = min(vehicle.index, *inside), max(vehicle.index, *inside)
    needed = max([vehicle.index, *(phrase[-1].index for phrase in shape.phrases.values())])

    def widen(start: int, end: int) -> None:
        nonlocal first, last
        start, end = min(start, first), max(end, last)
        if length(text, Span(words[start].span.start, words[end].span.end)) <= LONGEST_QUOTE:
            first, last = start, end

    for phrase in shape.phrases.values():
        widen(phrase[0].index, phrase[-1].index)
    widen(_phrase_start(parse, first), last)
    marks = [-1, *(word.index for word in words if word.upos == "PUNCT" and word.xpos != "HYPH"), len(words)]
    opening, close = max(at for at in marks if at <= first) + 1, min(at for at in marks if at >= last) - 1
    midway = words[first - 1].upos in ("DET", "ADJ", "ADV", "NUM", "NOUN") or words[first].xpos in FINITE
    if first - opening <= (FAR if midway or last - first < 5 or after(parse, first - 2) == "of" else NEAR):
        widen(opening, last)
    unfinished = _unfinished(words[needed + 1 : last + 1])
    if close - last <= (FAR if unfinished is not None or last - first < 5 else NEAR):
        widen(first, close)
    if words[last].upos in NOUNS:
        widen(first, with_of(parse, (words[last],))[-1].index)
    if (unfinished := _unfinished(words[needed + 1 : last + 1])) is not None:
        last = unfinished - 1
    quote = between_marks(text, Span(words[first].span.start, words[last].span.end), vehicle.span)
    inside = [vehicle.index, *(word.index for word in words if quote.holds(word.span))]
    first, last = _trimmed(parse, min(inside), max(inside), vehicle.index)
    quote = between_marks(text, Span(words[first].span.start, words[last].span.end), vehicle.span)
    return quote if quote.start < quote.end and length(text, quote) <= LONGEST_QUOTE else vehicle.span


def is_statement(parse: Parse, quote: Span) -> bool:
    """Whether someone could be said to "say" the quote: it has a subject and verb, and leans on nothing before it."""
    words = [word for word in parse.words if quote.holds(word.span)]
    verbs = [parse.head(word) for word in words[:6] if word.relation in ("nsubj", "nsubj:pass", "expl")]
    main = any(verb in words and verb.relation in ("root", "conj", "parataxis", "ccomp") for verb in verbs if verb)
    return main and words[0].xpos not in (*SUBORDINATES, "IN", "VBG", "VBN") and any(w.xpos in FINITE for w in words)


def _phrase_start(parse: Parse, first: int) -> int:
    """Back to the start of the noun phrase that `first` is in, and to any "not" just before."""
    nouns = [word for word in parse.words[first : first + 4] if word.upos in NOUNS]
    start = min([first, *(noun_phrase(parse, noun)[0].index for noun in nouns)])
    for word in reversed(parse.words[max(start - 4, 0) : start]):
        if word.upos == "PUNCT":
            break
        if word.text.lower() in NEGATIONS:
            return word.index
    return start


def _unfinished(tail: Phrase) -> int | None:
    """Where a clause starts in `tail` that never reaches its verb."""
    opens = [word for word in tail if word.xpos in SUBORDINATES or word.upos == "SCONJ"]
    finished = not opens or any(word.upos in ("VERB", "AUX") for word in tail if word.index > opens[-1].index)
    return None if finished else opens[-1].index


def _only_joins(word: Word) -> bool:
    leads = word.relation in ("mark", "fixed", "cc", "advmod") and word.text in ("while", "that", "so", "for", "then")
    return word.upos in ("CCONJ", "PUNCT") or word.xpos in ("WDT", "POS") or (leads and word.head != word.index + 1)


def _trimmed(parse: Parse, first: int, last: int, vehicle: int) -> tuple[int, int]:
    words = parse.words
    while last > vehicle and (hangs(parse, words[last]) or words[last].upos == "PUNCT"):
        last -= 1
    while first < vehicle and _only_joins(words[first]):
        first += 1
    # "Don't" is two words to the parser.
    while first and words[first - 1].span.end == words[first].span.start and words[first - 1].upos != "PUNCT":
        first -= 1
    return first, last + (after(parse, last) in ("n't", "n’t"))
