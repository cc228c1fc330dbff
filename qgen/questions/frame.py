"""How a set opens and closes: the book's first line, the last one read, and the reader's own image."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.care import is_sensitive
from qgen.questions.cast import cast, lead
from qgen.questions.lines import last_line, last_words, line_of, shape, statements
from qgen.questions.memory import once_a_chapter
from qgen.questions.moments import Moment
from qgen.questions.passages import sentences_near
from qgen.questions.quoting import length
from qgen.questions.setting import Scene
from qgen.questions.speech import paragraph_of, telling_of
from qgen.questions.stakes import WEIGHTY, around, charge, earnest_charge, interest

NEAR_THE_END = 12  # sentences
LAST_LINES = 85  # words; a passage can reach the end from this far back
NOT_STORY = re.compile(r"\W*(?:\d|Footnote|Transcriber|Note\b|End of|Printed|Produced|Illustration)|\[", re.IGNORECASE)
SIGNS_OFF = re.compile(
    r"(?i:(?:humble|obedient|faithful) servant|\byours,? (?:ever|truly|sincerely|faithfully|affectionately))"
    r"|, [A-Z]{2,} [A-Z]{2,}\.$"
)
# The author's housekeeping, and an advertisement for the next book.
SIGNPOST = re.compile(
    r"\b(?:chapters?|volumes?|readers?|(?:my|our|this) (?:story|narrative|history)|I need not tell)\b", re.IGNORECASE
)
# People who only come, go or settle down.
BUSINESS = re.compile(
    r"^(?:Whereupon|Here|At which)\b|\b(?:went|walked|hurried|turned|returned|retired|proceeded|separated|departed"
    r"|drove|rode|set off|started|left the|said no more|dined|to bed|doze|repose)\b"
)
FRONT_MATTER = re.compile(
    r"preface|introduct|foreword|dedicat|note|epigraph|etymology|extracts|appendix", re.IGNORECASE
)


def openings(book: Book, chapters: Sequence[int]) -> Iterator[Moment]:
    """The book's first sentence, if it is among the chapters asked for and says enough."""
    text = book.text
    first = next((chapter for chapter in book.chapters if not FRONT_MATTER.search(chapter.title)), None)
    if first and first.number in chapters:
        for sentence in _sentences(book, first.number)[:1]:
            clean = next((line for line in statements(text, sentence) if line.start - sentence.start < 2), None)
            quote = clean or line_of(text, sentence, LONGEST_QUOTE)
            enough = length(text, quote) >= max(6, 0 if clean else length(text, sentence) / 2)
            if enough and _is_prose(text, sentence) and not text.startswith(" ", quote.end):
                strength = 1.4 + 0.1 * min(charge(sentence.of(text)), 3)
                facts = shape(text, sentence, quote) if clean else frozenset(["scrap"])
                yield Moment("opening", first.number, sentence, quote, strength, facts=facts)


def closing(book: Book, chapter: int) -> Iterator[Moment]:
    """The last sentences read, the later the better. The earlier ones serve if the very last are held back."""
    text = book.text
    kind = "ending" if chapter == len(book.chapters) else "pause"
    tales = chapter > 2 and all(_has_new_cast(book, number) for number in range(chapter - 2, chapter + 1))
    # A narrator's part is larger than any name's.
    hero = None if tales or telling_of(book, chapter).first_person else lead(book, chapter)
    near = _sentences(book, chapter)[-NEAR_THE_END:]
    last = [s for s in near if _is_prose(text, s)]
    # A last cry, such as "Ah, the sea!", is too short to quote but belongs to the ending.
    end = max((s.end for s in near if s in last or (last and s.start > last[-1].end and _is_cry(text, s))), default=0)
    for back, sentence in enumerate(reversed(last)):
        quote = last_line(text, sentence) or last_words(text, sentence)
        facts = _end_facts(text, sentence, quote) | {*["tales"] * tales}
        poor = (
            length(text, quote) < 4 or SIGNPOST.search(sentence.of(text)) or (kind == "pause" and "business" in facts)
        )
        strength = -0.3 * back - 0.7 * bool(poor)
        moment = Moment(kind, chapter, sentence, quote, strength, kind, facts=facts)
        shown = Span(min(hero[1].start, sentence.start) if hero else sentence.start, end)
        if back == 0 or (back < 4 and length(text, Span(sentence.start, shown.end)) <= LAST_LINES):
            yield replace(moment, named_at=shown, slots={"HERO": hero[0]} if hero else {}).plus(0, "final")
        else:
            yield moment.plus(-1)


def chapter_ends(book: Book, chapters: Sequence[int]) -> Iterator[Moment]:
    """The last sentence of each chapter but the last."""
    return (moment for chapter in chapters[:-1] if (moment := _chapter_end(book, chapter)))


@once_a_chapter
def _chapter_end(book: Book, chapter: int) -> Moment | None:
    text, end = book.text, book.chapters[chapter - 1].span.end
    for sentence in sentences_near(book, chapter, Span(end - 1, end))[-1:]:
        words = sentence.of(text)
        quote = last_line(text, sentence) if _is_prose(text, sentence) and not SIGNPOST.search(words) else None
        if quote and length(text, quote) >= 5 and sentence.end - quote.end < 5 and "?" not in words:
            facts, paragraph = _end_facts(text, sentence, quote), paragraph_of(text, quote)
            # After talk, a line of its own on who went where only clears the stage.
            if "business" in facts and paragraph == sentence:
                return None
            strength = 0.6 + 0.7 * interest(text, paragraph, quote) - 0.1 * ("business" in facts)
            return Moment("chapter_end", chapter, sentence, quote, strength, facts=facts)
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


def _end_facts(text: str, sentence: Span, quote: Span) -> frozenset[str]:
    own = earnest_charge(sentence.of(text))
    charged = own and earnest_charge(around(paragraph_of(text, quote), quote).of(text)) >= WEIGHTY
    business = own < 1 and BUSINESS.search(sentence.of(text))
    return shape(text, sentence, quote) | {
        *["weighty"] * bool(charged and not business),
        *["business"] * bool(business),
    }


def _is_prose(text: str, sentence: Span) -> bool:
    words = sentence.of(text)
    breaks_off = words[-1].isalpha() or (words.endswith("...") and paragraph_of(text, sentence) == sentence)
    breaks_off = breaks_off or words.endswith((",--", ",—", ":"))
    if breaks_off or SIGNS_OFF.search(words):
        return False
    lower = len(re.findall(r" [a-z]", words))
    return lower >= max(2, words.count(" ") / 4) and not NOT_STORY.match(text, paragraph_of(text, sentence).start)


def _is_cry(text: str, sentence: Span) -> bool:
    words = sentence.of(text)
    return "!" in words[-2:] and not words.isupper() and length(text, sentence) < 8


def _has_new_cast(book: Book, chapter: int) -> bool:
    """As each story of a collection has."""
    before = cast(book, chapter - 1)
    own = cast(book, chapter, chapter)
    return sum(times for name, times in own.items() if name not in before) >= max(3, 0.85 * own.total())
