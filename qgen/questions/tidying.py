"""Moves the edges of a figure's quote to where a reader would put them."""

from itertools import product, takewhile

from qgen.books.book import Span
from qgen.figures.figure import LONGEST_QUOTE, Figure, Parse, Word
from qgen.questions.edges import SPEECH_MARKS, STOPS, closes, is_break, is_subject, opens, unfinished
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, hangs, is_mark, noun_phrase, with_of
from qgen.questions.quoting import between_marks, length
from qgen.questions.shapes import ends_well
from qgen.questions.slots import NEGATIONS
from qgen.questions.vehicles import Shape, lead_up

ROUGH = 9  # words that are worth adding, so as not to cut a clause
UNSURE = 16  # words that are worth adding, so as to finish a thought
ALONE = 8  # and so as to quote a comparison with what it describes
LEANS_BACK = ("so", "than", "that", "which", "or", "nor")
SHORT = 5  # words; a shorter quote seldom makes sense
FEW = 12  # words that may sit in the middle of a question


def tidy_quote(text: str, figure: Figure, shape: Shape) -> Span:
    """The finder's quote, moved to the nearest edges of clauses and kept to one side of any quotation mark."""
    parse, vehicle = figure.parse, figure.parse.words[figure.vehicle]
    side = between_marks(text, figure.sentence, vehicle.span)
    free = [word for word in parse.words if side.holds(word.span) and abs(word.index - vehicle.index) < LONGEST_QUOTE]
    found = [vehicle, *(word for word in free if figure.quote.holds(word.span) and not is_mark(word))]
    first, last = min(word.index for word in found), max(word.index for word in found)
    start, end = _core(figure, shape)
    marker = _marker(figure, shape, start)
    if figure.topic is not None and first <= figure.topic <= last and abs(figure.topic - vehicle.index) < FEW:
        start, end = min(start, figure.topic), max(end, figure.topic)
    # Words are more safely added than dropped.
    starts = {
        w.index: max(first - w.index, 2 * (w.index - first)) + UNSURE // 2 * (not _starts_clause(parse, w))
        for w in free
        if w.index <= start and opens(parse, w)
    }
    if marker and marker in free:
        starts[marker.index] = min(starts.get(marker.index, ALONE), ALONE)
    ends = {w.index: max(w.index - last, 2 * (last - w.index)) for w in free if w.index >= end and closes(parse, w)}
    starts.setdefault(_phrase_start(parse, min(first, start)), ROUGH)
    ends.setdefault(_phrase_end(parse, max(last, end), vehicle.index), ROUGH)

    def cost(edges: tuple[int, int]) -> int:
        unsure = UNSURE * (not ends_well(figure, parse.words[edges[0] : edges[1] + 1]))
        return starts[edges[0]] + ends[edges[1]] + unsure + 3 * max(SHORT - 1 - edges[1] + edges[0], 0)

    for start, end in (*sorted(product(starts, ends), key=cost), _core(figure, shape)):
        quote = between_marks(text, Span(parse.words[start].span.start, parse.words[end].span.end), vehicle.span)
        if quote.start < quote.end and length(text, quote) <= LONGEST_QUOTE:
            return quote
    return vehicle.span


def few_words(figure: Figure, shape: Shape, quote: Span) -> Phrase:
    """The least of the quote that holds the figure and makes sense alone, if that is short."""
    parse, inside = figure.parse, _words_in(figure.parse, quote)
    start, end = _core(figure, shape)
    first = max((word.index for word in inside if word.index <= start and _starts_clause(parse, word)), default=0)
    last = min((word.index for word in inside if word.index >= end and closes(parse, word)), default=len(parse.words))
    runs = [*[inside] * (len(inside) < FEW - 2), parse.words[first : last + 1]]
    runs = [run for run in runs if _starts_well(run) and is_clean(figure, Span(run[0].span.start, run[-1].span.end))]
    runs += [shape.phrases[name] for name in ("SIMILE", "AS_IF", "DESCRIBED", "IMAGE") if name in shape.phrases]
    if shape.name == "noun":
        named = with_of(parse, noun_phrase(parse, parse.words[figure.vehicle]))
        kinds = {word.upos for word in named}
        runs += [named] * (not kinds.isdisjoint(("ADJ", "ADP")) and kinds.isdisjoint(("PUNCT", "CCONJ")))
    whole = [run for run in runs if quote.holds(run[0].span) and quote.holds(run[-1].span) and 2 < len(run) <= FEW]
    return next((run for run in whole if not any(is_break(parse, word) for word in run)), ())


def is_clean(figure: Figure, quote: Span) -> bool:
    """Whether a quote can be copied into a question: it starts a clause or a comparison, and finishes its thought."""
    words = _words_in(figure.parse, quote)
    if not words or words[0].text.lower() in LEANS_BACK:
        return False
    starts = _starts_clause(figure.parse, words[0]) or words[0].text.lower() in ("like", "as")
    return starts and ends_well(figure, words)


def is_statement(figure: Figure, quote: Span) -> bool:
    """Whether someone could be said to "say" a clean quote: it has a subject and verb, and leans on nothing else."""
    words = _words_in(figure.parse, quote)
    verbs = [figure.parse.head(word) for word in words[:6] if word.relation in ("nsubj", "nsubj:pass", "expl")]
    main = any(verb in words and verb.relation in ("root", "conj", "parataxis", "ccomp") for verb in verbs if verb)
    leans = not main or words[0].xpos in ("WDT", "WP", "WP$", "WRB", "IN", "VBG", "VBN", *FINITE)
    return not leans and any(word.xpos in FINITE for word in words)


def _words_in(parse: Parse, quote: Span) -> Phrase:
    return tuple(word for word in parse.words if quote.holds(word.span))


def _starts_clause(parse: Parse, word: Word) -> bool:
    """A comma alone is no sign of one, since it may only part an aside from what it interrupts."""
    before = [each for each in parse.words[: word.index] if each.text not in SPEECH_MARKS]
    clause = list(takewhile(lambda each: each.text not in (*STOPS, "--"), reversed(before)))
    # In "shame, remorse, and love will follow", the "and" only ends a list.
    listing = len(clause) > 1 and clause[0].xpos == "CC" and not any(each.xpos in FINITE for each in clause)
    return not clause or (opens(parse, word) and is_subject(parse, word) and not listing)


def _marker(figure: Figure, shape: Shape, start: int) -> Word | None:
    """The "like" or "as" at which a comparison starts."""
    words = figure.parse.words
    if shape.name not in ("like", "as-if") or shape.negated:
        return None
    if not shape.phrases.keys().isdisjoint(("SIMILE", "AS_IF")):
        return words[start]
    return next((word for word in lead_up(figure.parse, words[start]) if word.text.lower() in ("like", "as")), None)


def _starts_well(run: Phrase) -> bool:
    return bool(run) and run[0].upos not in ("AUX", "ADP", "SCONJ", "ADV") and run[0].xpos not in ("VB", "VBN")


def _core(figure: Figure, shape: Shape) -> tuple[int, int]:
    """The first and last words that no quote can do without."""
    needed = [figure.vehicle, *(word.index for phrase in shape.phrases.values() for word in phrase)]
    before = figure.parse.words[max(min(needed) - 7, 0) : min(needed)] if shape.negated else ()
    return min(needed + [word.index for word in before if word.text.lower() in NEGATIONS]), max(needed)


def _phrase_start(parse: Parse, first: int) -> int:
    """Back to the start of the noun phrase that `first` is in, or of "don't", which is two words to the parser."""
    nouns = [word for word in parse.words[first : first + 4] if word.upos in NOUNS]
    first = min([first, *(noun_phrase(parse, noun)[0].index for noun in nouns)])
    return first - (parse.words[first].text[:2] in ("n'", "n’") or parse.words[first].text[0] in "'’")


def _phrase_end(parse: Parse, last: int, vehicle: int) -> int:
    """Back from `last` to the end of a phrase, and out of any clause that has not reached its verb."""
    words = parse.words
    if start := unfinished(words[vehicle + 1 : last + 1]):
        last = start.index - 1
    while last > vehicle and (hangs(parse, words[last]) or is_mark(words[last])):
        last -= 1
    if words[last].upos in NOUNS:
        return with_of(parse, (words[last],))[-1].index
    return last + (after(parse, last) in ("n't", "n’t"))
