"""How much of the book is shown around a quote."""

import re
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.questions.care import awkward_words
from qgen.questions.lexicon import table
from qgen.questions.persons import nameless, names_anyone, strangers
from qgen.questions.quoting import clauses, length
from qgen.questions.speech import SAYS, VERSE, Telling, telling_of

ENOUGH = 45  # words; a shorter passage had better take in its neighbours
LEAD_UP = 40  # words before the quote's sentence that help to place it
ROOM = 80  # words; a longer passage needs a reason
STRETCH = 105  # words; a longer one needs a good reason
PLENTY = 130  # words; past this a passage grows only to name its speaker
SPOKEN = 40  # words; what a listener can hold
REACH = 1_000  # characters
SCENE_BREAK = re.compile(r"\n[^a-z“\"‘']+\n| [A-Z][A-Z .]{3,}\n")
# A flaw of 1.5 is about one in the log-odds that a model grader found a passage short of context. The weights
# follow a logistic regression on 2,600 graded passages, raised for signs that the passages had been chosen to avoid.
OPENINGS = {
    r"[a-z]|(?:And|But|Or) [a-z]+(?<!e)ed ": 2.5,  # a fragment
    rf"(?:[\w.]+ ){{1,3}}{SAYS}(?: \w+ly| to [\w. ]+)?\.": 1.5,  # a tag without its speech
    r"\W*(?:Yes|No|Nay|Ay|Oh|Ah|Well|Why|Indeed|Certainly|Of course|Very \w+|Because|Not at all)[,.!;?—-]": 1.4,
    r"\W*(?:This|These|Those|Such|That|The (?:latter|former|other)|Second|Here|Thither|Thence|Both|Neither)\b": 1.1,
    r"\W*(?:They|Their|Its|It(?! (?:was|is) (?:an? |now |\w+ o['’]clock|late|nearly|not until)))\b": 1.0,
    r"\W*(?:But|And|Yet|So|For|Nor|Or|Then|Thus|However|Besides|Still|Instead|Nevertheless|Again)\b": 0.5,
    r"\W*(?:\w+ ){1,3}(?:this|these|those|such|them|which)\b": 0.7,
    r".*\s(?:this|these|such|the (?:latter|former|same))\b": 0.2,
    r"(?:(?!\w\w+s\b).)*\b(?:they|them|their)\b": 0.6,  # with no plural before it
    r".*\b(?:I|[Hh]e|[Ss]he|[Ww]e|[Yy]ou) \w+ (?:it|them)\b": 0.5,
    r"(?:\S+ ){0,6}\S+$": 0.4,  # too short to set a scene
    rf".*{VERSE.pattern}|.*(?:[\[\]*]|\(\d)": 0.9,  # an epigraph or a note
}
OPENS = [(re.compile(pattern), flaw) for pattern, flaw in OPENINGS.items()]
AWKWARD = 1.2  # for each awkward word that a cut could leave out
UNKNOWN = (1.0, 0.7)  # for one "he" or "she" who comes before anyone they could be, and for a second
PRONOUN = re.compile(r"\b(?:[Hh]e|him|[Ss]he|her|[Ii]t|[Tt]hey|them|[Tt]his)\b")
GOES_ON = re.compile(r" (?:But|Yet|And yet|For|Or|Only|Because)\b")
LEADS_ON = re.compile(r"(?:[:,;—-]|\?[”\"’'])$")


def passage_around(book: Book, chapter: int, sentence: Span, naming: Span | None) -> tuple[Span, float]:
    """The whole sentences that best stand alone, with `sentence` and the name that it needs, and their flaws."""
    text, telling = book.text, telling_of(book, chapter)
    needed = Span(min(sentence.start, (naming or sentence).start), max(sentence.end, (naming or sentence).end))
    near = sentences_near(book, chapter, needed)
    first = min((s for s in (sentence, *near) if s.end > needed.start), key=lambda s: s.start)
    last = max(s.end for s in (sentence, *near) if s.start < needed.end)
    openers = [s for s in near if s.start < first.start and length(text, Span(s.start, last)) <= PLENTY]
    ends = [s.end for s in near if s.end > last and length(text, Span(first.start, s.end)) <= PLENTY]
    opening = {s.start: _opening_flaws(book, chapter, s, sentence, last) for s in (first, *reversed(openers))}
    close = {end: _closing_flaws(text, telling, end, sentence) for end in (last, *ends)}

    def flaws(passage: Span) -> float:
        return opening[passage.start] + close[passage.end] + _size_flaws(length(text, passage))

    awkward = awkward_words(text, Span(min(opening), max(close)))
    cuts = (Span(start, end) for start in opening for end in close)
    best = min(cuts, key=lambda cut: flaws(cut) + AWKWARD * sum(map(cut.holds, awkward)))
    return best, flaws(best) + _vagueness(text, best)


def _size_flaws(size: int) -> float:
    too_long = 0.012 * max(size - ROOM, 0) + 0.025 * min(max(size - STRETCH, 0), PLENTY - STRETCH)
    return min(0.07 * max(ENOUGH - size, 0), 1.2) + too_long


def _vagueness(text: str, passage: Span) -> float:
    """A passage thick with pronouns leans on the rest of the book, wherever it is cut."""
    return 5 * len(PRONOUN.findall(text, passage.start, passage.end)) / length(text, passage)


def _opening_flaws(book: Book, chapter: int, opener: Span, sentence: Span, end: int) -> float:
    text, telling, start = book.text, telling_of(book, chapter), opener.start
    shown, speech = Span(start, end), telling.speech_at(start)
    paragraphs = text.count("\n\n", start, sentence.start)
    # Talk seldom explains the narration that follows it, but it is what a speech answers.
    stray_talk = paragraphs > 0 and speech is not None and telling.speech_at(sentence.end - 2) is None
    lead_up = length(text, Span(start, sentence.start)) - 1
    abrupt = 0.5 * (lead_up == 0) + 0.008 * max(LEAD_UP - lead_up, 0)
    wording = sum(flaw for pattern, flaw in OPENS if pattern.match(text, start, min(opener.end, start + REACH)))
    return (
        wording
        + sum(UNKNOWN[: strangers(book, chapter, Span(start, sentence.end))])
        + 0.8 * nameless(book, chapter, shown)
        + 0.4 * (not names_anyone(book, chapter, shown))
        + 0.8 * (text[start - 1 : start] == " ")
        + 1.2 * (speech is not None and telling.speeches[speech].start < start)
        + 0.3 * stray_talk
        + 0.25 * paragraphs
        + abrupt * (start != book.chapters[chapter - 1].span.start)
    )


def _closing_flaws(text: str, telling: Telling, end: int, sentence: Span) -> float:
    speech, moves_on = telling.speech_at(end - 1), "\n" in text[sentence.end : end]
    return (
        (0.25 + 0.4 * moves_on + 0.3 * (end == sentence.end)) * text.startswith(" ", end)
        + 0.3 * bool(GOES_ON.match(text, end))
        + 0.7 * (speech is not None and telling.speeches[speech].end > end)
        + 1.2 * bool(LEADS_ON.search(text, end - 2, end))
        + 0.7 * text.count("\n\n", sentence.end, end)
    )


def sentences_near(book: Book, chapter: int, span: Span) -> list[Span]:
    whole = book.chapters[chapter - 1]
    start = book.text.rfind("\n", whole.span.start, max(span.start - REACH, whole.span.start)) + 1
    end = book.text.find("\n\n", min(span.end + REACH // 3, whole.span.end), whole.span.end)
    # The bounds keep the work small in a book that has no paragraph breaks.
    around = Span(
        max(start, whole.span.start, span.start - 4 * REACH),
        min(whole.span.end if end < 0 else end, span.end + 4 * REACH),
    )
    found = sentences(book, replace(whole, span=around))
    # A row of stars, a section's number or the name under an epigraph ends a scene.
    breaks = [
        s for s in found if not s.holds(span) and SCENE_BREAK.fullmatch(book.text, max(s.start - 1, 0), s.end + 1)
    ]
    start = max((s.end for s in breaks if s.end <= span.start), default=0)
    end = min((s.start for s in breaks if s.start >= span.end), default=whole.span.end)
    return [s for s in found if start <= s.start and s.end <= end]


def short_passage(text: str, sentence: Span, quote: Span) -> Span:
    """The sentence or, if it is too long to listen to, the clauses around the quote."""
    if length(text, sentence) <= SPOKEN:
        return sentence
    start, end = quote.start, quote.end
    parts = clauses(text, sentence)
    for part in parts:
        if part.start < quote.end <= part.end and length(text, Span(start, part.end)) <= SPOKEN:
            end = part.end
    for part in reversed(parts):
        if part.start < start and length(text, Span(part.start, end)) <= SPOKEN:
            start = part.start
            if text[start - 2 : start - 1] in (";", ":") and length(text, Span(start, end)) >= SPOKEN // 3:
                break
    for part in parts:
        if part.end > end and text[end] not in ";:" and length(text, Span(start, part.end)) <= SPOKEN:
            end = part.end
    return Span(start, end)


def place_in(chapter: Span, sentence: Span) -> str:
    places: list[str] = table("messages")["places"]
    return places[len(places) * (sentence.start - chapter.start) // (chapter.end - chapter.start)]
