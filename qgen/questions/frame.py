"""How a set opens and closes: the book's first line, the last one read, and the reader's own image."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.care import is_sensitive
from qgen.questions.cast import cast, lead
from qgen.questions.lines import line_of
from qgen.questions.memory import once_a_chapter
from qgen.questions.moments import Moment
from qgen.questions.passages import sentences_near
from qgen.questions.quoting import WORD, clauses, length, opening_words, quotable, trim
from qgen.questions.setting import Scene
from qgen.questions.speech import paragraph_of
from qgen.questions.stakes import charge, interest

NEAR_THE_END = 12  # sentences
NOT_STORY = re.compile(r"\W*(?:\d|Footnote|Transcriber|Note\b|End of|Printed|Produced|Illustration)|\[", re.IGNORECASE)
SIGNS_OFF = re.compile(
    r"(?i:(?:humble|obedient) servant|\byours,? (?:ever|truly|sincerely|faithfully|affectionately))"
    r"|, [A-Z]{2,} [A-Z]{2,}\.$"
)
NEW_CLAUSE = re.compile(r"(?:and|but|for|yet) (?:I|he|she|it|we|they|the|there|then|so|had|[a-z]+ed)\b")
FRONT_MATTER = re.compile(
    r"preface|introduct|foreword|dedicat|note|epigraph|etymology|extracts|appendix", re.IGNORECASE
)


def openings(book: Book, chapters: Sequence[int]) -> Iterator[Moment]:
    """The book's first sentence, if it is among the chapters asked for and says enough."""
    first = next((chapter for chapter in book.chapters if not FRONT_MATTER.search(chapter.title)), None)
    if first and first.number in chapters:
        for sentence in _sentences(book, first.number)[:1]:
            quote = line_of(book.text, sentence, LONGEST_QUOTE)
            whole = length(book.text, quote) >= max(6, length(book.text, sentence) / 2)
            if whole and _is_prose(book.text, sentence) and not book.text.startswith(" ", quote.end):
                strength = 1.1 + 0.1 * min(charge(sentence.of(book.text)), 3)
                begins = not WORD.search(book.text, sentence.start, quote.start)
                facts = frozenset(["whole"] * (begins and book.text.startswith((".", "!", "?", ";"), quote.end)))
                yield Moment("opening", first.number, sentence, quote, strength, facts=facts)


def closing(book: Book, chapter: int) -> Iterator[Moment]:
    """The last sentences read, the later the better. The earlier ones serve if the very last are held back."""
    text = book.text
    kind = "ending" if chapter == len(book.chapters) else "pause"
    tales = chapter > 2 and all(_has_new_cast(book, number) for number in range(chapter - 2, chapter + 1))
    hero = None if tales else lead(book, chapter, lately=kind == "pause")
    last = [s for s in _sentences(book, chapter)[-NEAR_THE_END:] if _is_prose(text, s)]
    for back, sentence in enumerate(reversed(last)):
        quote, strength = _last_words(text, sentence), -0.5 * back
        moment = Moment(kind, chapter, sentence, quote, strength, kind, facts=frozenset(["tales"] * tales))
        if back < 2:
            shown = Span(min(hero[1].start, sentence.start) if hero else sentence.start, last[-1].end)
            moment = replace(moment, named_at=shown, slots={"HERO": hero[0]} if hero else {}).plus(0, "final")
        yield moment.plus(-0.6 * (length(text, quote) < 4))


def chapter_ends(book: Book, chapters: Sequence[int]) -> Iterator[Moment]:
    """The last sentence of each chapter but the last."""
    return (moment for chapter in chapters[:-1] if (moment := _chapter_end(book, chapter)))


@once_a_chapter
def _chapter_end(book: Book, chapter: int) -> Moment | None:
    text, end = book.text, book.chapters[chapter - 1].span.end
    for sentence in sentences_near(book, chapter, Span(end - 1, end))[-1:]:
        quote = _last_words(text, sentence) if _is_prose(text, sentence) else None
        if quote and length(text, quote) >= 5 and sentence.end - quote.end < 5 and "?" not in sentence.of(text):
            whole = length(text, quote) >= length(text, sentence)
            strength = 0.6 + 0.7 * interest(text, paragraph_of(text, quote), quote)
            return Moment("chapter_end", chapter, sentence, quote, strength, facts=frozenset(["final"] * whole))
    return None


def your_turn(book: Book, scenes: Sequence[Scene]) -> Scene:
    """An invitation to make an image, on the passage of the set that gives the clearest thing to describe."""

    def clarity(scene: Scene) -> tuple[bool, ...]:
        facts, named = scene.moment.facts, "TOPIC" in scene.moment.slots
        calm = not is_sensitive(scene.shown(book.text))
        return calm, named and "about:pronoun" not in facts, "equated" in facts, "like" in facts, "figure" in facts

    scene = max(reversed(scenes), key=clarity)
    facts = scene.moment.facts & {"equated", "like"} | ({"after-figure"} if scene.moment.figure else set())
    return replace(scene, moment=replace(scene.moment, kind="your_turn", figure=None, facts=facts), earlier=None)


def _sentences(book: Book, chapter: int) -> list[Span]:
    return sentences(book, book.chapters[chapter - 1])


def _last_words(text: str, sentence: Span) -> Span:
    whole = line_of(text, sentence, length(text, sentence))
    starts = [c.start for c in clauses(text, whole) if length(text, Span(c.start, whole.end)) <= LONGEST_QUOTE]
    strong = [start for start in starts if start == whole.start or text[start - 2] in ";:"]
    joined = [start for start in starts if NEW_CLAUSE.match(text, start)]
    end = trim(text, Span((strong or joined or [whole.start])[0], whole.end))
    cut = text.startswith(" ", whole.end) and whole.end < sentence.end
    return end if (strong or joined) and quotable(text, end) and not cut else opening_words(text, whole, LONGEST_QUOTE)


def _is_prose(text: str, sentence: Span) -> bool:
    words = sentence.of(text)
    breaks_off = words[-1].isalpha() or (words.endswith("...") and paragraph_of(text, sentence) == sentence)
    if breaks_off or SIGNS_OFF.search(words):
        return False
    lower = len(re.findall(r" [a-z]", words))
    return lower >= max(2, words.count(" ") / 4) and not NOT_STORY.match(text, paragraph_of(text, sentence).start)


def _has_new_cast(book: Book, chapter: int) -> bool:
    """As each story of a collection has."""
    before = cast(book, chapter - 1)
    own = cast(book, chapter, chapter)
    return sum(times for name, times in own.items() if name not in before) >= max(3, 0.85 * own.total())
