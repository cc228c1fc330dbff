"""Which words of a sentence a story question quotes."""

import re
from collections.abc import Iterator

from qgen.books.book import Span
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.quoting import QUOTATION_MARK, WORD, between_marks, clauses, length, opening_words, quotable, trim
from qgen.questions.speech import SAYS
from qgen.questions.stakes import earnest_charge

SHORTEST = 6  # words
PRONOUN = r"(?:I|[Ss]?[Hh]e|She|[Ii]t|[Ww]e|[Tt]hey|[Yy]ou|[Tt]here)\b"
FINITE = (
    "(?:is|are|was|were|ha[sd]|have|did|does|do|will|shall|would|should|can(?:not)?|could|may|might|must|[a-z]{2,}ed"
    "|became|began|broke|came|fell|felt|found|gave|grew|knew|lay|made|rose|sank|sat|saw|stood|thought|took|went|wept)"
    r"(?:n['’]t)?\b(?!-\w)"
)
NOUN = r"(?:[Tt]he(?:ir)?|[Hh](?:is|er)|[Mm]y|[Oo]ur|[Aa]n?|[Tt]his|(?!(?:If|When|Though|As|While|To)\b)[A-Z][\w.’']+)"
SUBJECT = rf"(?:{PRONOUN}|{NOUN} (?:(?!wh|that\b)[\w.’'-]+ ){{0,5}}?{FINITE}(?! (?:by|with)\b))"
LEAD_IN = r"(?i:(?:then|now|still|so|[a-z]+ly|(?:in|at|on|after|for|from)(?: (?!wh)\w+){1,4}?),? )?"
CLAUSE = re.compile(LEAD_IN + SUBJECT)
CONDITIONAL = re.compile(rf"(?:if|when|though|although|while) [^,;]+, {SUBJECT}")
JOINT = re.compile(rf"[;:] (?:(?:and yet|and|but|for|yet),? )?|, (?:and yet|and|but|for|yet) (?={CLAUSE.pattern})")
CONJUNCTION = re.compile(r"(?i:and yet|and|but(?! (?:for|that)\b)),? ")
CONTRAST = re.compile(r". (?:but|yet|and yet|though|or|nor)\b")
# A clause that holds one of these is waiting for its other half.
LEFT_OPEN = re.compile(r"\bnot (?:only|merely)\b|(?:\b(?:that|and|but|yet)|,) (?:if|when|(?:al)?though|as|while|who)\b")
BREAKS_OFF = re.compile(r"[,;:]?(?:-|—|…| ?\. ?\.)")
SUPPOSES = re.compile(r"(?:\w+ )?(?:[Ii]f|[Ww]hen|Whenever|Though|Although|As|Had|Suppose|Unless|Whether|That)\b")
HANGS = re.compile(rf"(?:That|Because|Which) {PRONOUN}.*|(?i:if|when|though|as if) [^,;]+")
TAG = re.compile(rf" (?:[\w.]+ ){{0,3}}{SAYS}\b")
GOES_BACK = re.compile(r"^(?:Then|So|Yet|For)\b|(?i:\b(?:it|this|these|those|they|them|such)\b)|--|—")


def statements(text: str, sentence: Span) -> Iterator[Span]:
    """The whole sentence, or whole independent clauses of it. The earliest and longest come first."""
    for run, opens, closes in _runs(text, sentence):
        joints = list(JOINT.finditer(text, run.start, run.end))
        conjunction = CONJUNCTION.match(text, run.start, run.end)
        starts = [conjunction.end() if conjunction else run.start] * opens
        starts += [j.end() for j in joints if CLAUSE.match(text, j.end()) or CONDITIONAL.match(text, j.end())]
        ends = [run.end] * closes + [j.start() for j in reversed(joints) if not CONTRAST.match(text, j.start())]
        for start in starts:
            for line in (trim(text, Span(start, end)) for end in ends if start < end):
                fits = length(text, line) <= LONGEST_QUOTE and quotable(text, line)
                if fits and (line.end == run.end or _may_stop(text, line)):
                    yield line


def cued_line(text: str, sentence: Span, cue: Span) -> Span | None:
    """The statement that a cue opens, or comes early in."""
    for line in _declared(text, sentence):
        early = line.start < cue.end <= line.end + 1 and text.count(" ", line.start, cue.start) <= 8
        if early and not SUPPOSES.match(text, line.start):
            return line
    return None


def weightiest_line(text: str, sentence: Span) -> Span | None:
    return max(_declared(text, sentence), key=lambda line: earnest_charge(line.of(text)), default=None)


def last_line(text: str, sentence: Span) -> Span | None:
    """The longest statement that runs to the end of the sentence, or of what is said in it."""
    return next((line for line in statements(text, sentence) if not JOINT.match(text, line.end)), None)


def last_words(text: str, sentence: Span) -> Span:
    """As many of a sentence's last clauses as can be quoted. An ending cut at its start is still an ending."""
    line = line_of(text, sentence, length(text, sentence))
    tails = (trim(text, Span(clause.start, line.end)) for clause in clauses(text, line)[-LONGEST_QUOTE:])
    fitting = (tail for tail in tails if tail.start < tail.end and length(text, tail) <= LONGEST_QUOTE)
    return next((tail for tail in fitting if quotable(text, tail)), None) or line_of(text, sentence, LONGEST_QUOTE)


def shape(text: str, sentence: Span, quote: Span) -> frozenset[str]:
    """`whole`, if the quote is all that its sentence says, and can be read apart from what came before."""
    # A quotation in a wording would lose its "!" or "?".
    ends = re.match(r"\.|,[”\"’']", text[quote.end : quote.end + 2])
    alone = not WORD.search(text, sentence.start, quote.start) and not GOES_BACK.search(quote.of(text))
    return frozenset(["whole"] if ends and alone else [])


def line_of(text: str, sentence: Span, most: int) -> Span:
    """The start of the longest part of a sentence that holds no quotation mark, and is no speech tag."""

    def size(part: Span) -> float:
        tag = part.start > sentence.start and TAG.match(text, part.start, part.end)
        return (part.end - part.start) / (20 if tag else 1)

    line = opening_words(text, trim(text, max(_parts(text, sentence), key=size)), most)
    line = between_marks(text, line, Span(line.start, line.start + 1))
    return line if line.start < line.end else sentence


def _declared(text: str, sentence: Span) -> Iterator[Span]:
    """The statements that say enough, ask nothing and have a main clause."""
    lines = () if "?" in sentence.of(text) else statements(text, sentence)
    return (line for line in lines if length(text, line) >= SHORTEST and not HANGS.fullmatch(line.of(text)))


def _parts(text: str, sentence: Span) -> list[Span]:
    """What lies between quotation marks."""
    marks = [mark.start() for mark in QUOTATION_MARK.finditer(text, sentence.start, sentence.end)]
    return [Span(a + 1, b) for a, b in zip([sentence.start - 1, *marks], [*marks, sentence.end], strict=True)]


def _runs(text: str, sentence: Span) -> Iterator[tuple[Span, bool, bool]]:
    """Each part that has words, and whether it starts, and ends, as a sentence does. A speech tag does not start so."""
    parts = [part for part in _parts(text, sentence) if WORD.search(text, part.start, part.end)]
    for order, part in enumerate(parts):
        run, later = trim(text, part), len(parts) - order - 1
        spoken = part.start > sentence.start and text[part.start] != " "
        introduced = spoken and text.endswith((", ", ": "), 0, part.start - 1) and text[run.start].isupper()
        opens = (order == 0 and not text[run.start].islower()) or (order == 1 and introduced)
        tagged = later == 1 and text[part.end - 1] in ",.!?"
        yield run, opens, (not later or tagged) and not BREAKS_OFF.match(text, run.end)


def _may_stop(text: str, line: Span) -> bool:
    """Whether words that their sentence goes on from are a clause by themselves."""
    if LEFT_OPEN.search(text, line.start, line.end) or len(re.findall("--|—", line.of(text))) % 2:
        return False
    return bool(CLAUSE.match(text, line.start, line.end)) and not re.search(rf"\b{SAYS}$", line.of(text))
