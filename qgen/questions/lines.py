"""Which words of a sentence a story question quotes."""

import re

from qgen.books.book import Span
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.quoting import QUOTATION_MARK, between_marks, length, opening_words, quotable, trim, whole_thought
from qgen.questions.speech import SAYS
from qgen.questions.stakes import charge

SHORTEST = 6  # words
CONJUNCTION = re.compile("(?:and|but|yet|for(?! the first)) ")
SUPPOSES = re.compile(r"(?:\w+ )?(?:[Ii]f|When|Whenever|Though|Although|As|Had|Suppose|Unless|Whether|That)\b")
DEPENDS = re.compile(r"(?:[a-z]+ )?(?:that|which|who|said|[Ww]hen|[Ii]f|[Tt]hough|[Aa]s)\b")
MAY_STOP = re.compile(r"[^ ,?]|,[”\"’']|, (?:and|but|for|as|which|who|though|so|while|when|[a-z]+ing) |$")
TAG = re.compile(rf" (?:[\w.]+ ){{0,3}}{SAYS}\b")
GOES_BACK = re.compile(r"^(?:And|But|Then|So|Yet|For)\b|(?i:\b(?:it|this|these|those|they|them|such)\b)|--|—")
STATEMENT = re.compile(r"[^;:]+")


def cued_line(text: str, sentence: Span, cue: Span) -> Span | None:
    """From the start of the sentence if that is near enough, or else of the cue's clause, to the end of a thought."""
    whole = between_marks(text, sentence, Span(cue.start, cue.start + 1))
    stop = text[whole.end : whole.end + 2].lstrip("_")[:1]
    if "?" in text[cue.start : whole.end + 2] or stop not in tuple(".,;:!") or _is_parted(text, sentence, whole):
        return None
    if SUPPOSES.match(text, whole.start):
        return None
    conjunction = CONJUNCTION.match(text, cue.start)
    start = conjunction.end() if conjunction else cue.start
    near = text.count(" ", whole.start, start) <= 8 and not re.search("[;:]", text[whole.start : start])
    for opening in [whole.start] * near + [start] * bool(conjunction or text[start - 2] in ";:"):
        quote = whole_thought(text, Span(opening, whole.end), LONGEST_QUOTE)
        if quote and length(text, quote) >= SHORTEST and quote.end >= cue.end and quotable(text, quote):
            return quote
    return None


def weightiest_line(text: str, sentence: Span) -> Span | None:
    """The part of a sentence, between its semicolons, with most at stake."""
    parts = (Span(*part.span()) for part in STATEMENT.finditer(text, sentence.start, sentence.end))
    lines = [line_of(text, part, LONGEST_QUOTE) for part in parts if length(text, part) >= SHORTEST]
    whole = [
        line
        for line in lines
        if length(text, line) >= SHORTEST and MAY_STOP.match(text, line.end) and quotable(text, line)
        if not DEPENDS.match(text, line.start) and not _is_parted(text, sentence, line)
    ]
    return max(whole, key=lambda line: charge(line.of(text)), default=None)


def is_whole(text: str, sentence: Span, quote: Span) -> bool:
    """Whether the quote is all that its sentence says, and can be read apart from what came before."""
    ends = re.match(r"[.!]|,[”\"’']", text[quote.end : quote.end + 2]) and not _is_parted(text, sentence, quote)
    return bool(ends) and quote.start - sentence.start < 2 and not GOES_BACK.search(quote.of(text))


def line_of(text: str, sentence: Span, most: int) -> Span:
    """The start of the longest part of a sentence that holds no quotation mark, and is no speech tag."""
    marks = [mark.start() for mark in QUOTATION_MARK.finditer(text, sentence.start, sentence.end)]
    parts = [
        Span(start + 1, end) for start, end in zip([sentence.start - 1, *marks], [*marks, sentence.end], strict=True)
    ]

    def size(part: Span) -> float:
        tag = part.start > sentence.start and TAG.match(text, part.start, part.end)
        return (part.end - part.start) / (20 if tag else 1)

    line = opening_words(text, trim(text, max(parts, key=size)), most)
    line = between_marks(text, line, Span(line.start, line.start + 1))
    return line if line.start < line.end else sentence


def _is_parted(text: str, sentence: Span, words: Span) -> bool:
    """Whether a speech tag cuts the words off from the rest of their sentence."""
    before, after = Span(sentence.start, words.start), Span(words.end, sentence.end)
    goes_on = text.startswith(",", words.end) and len(QUOTATION_MARK.findall(after.of(text))) > 1
    return goes_on or bool(QUOTATION_MARK.search(before.of(text)) and text[words.start].islower())
