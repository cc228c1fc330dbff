"""Whose words a quote is: the author's, a first-person narrator's or a character's."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from qgen.books.book import Book, Span
from qgen.questions.cast import NAMED, bare
from qgen.questions.lexicon import is_listed, listed
from qgen.questions.memory import once_a_chapter
from qgen.questions.quoting import length
from qgen.questions.speech import Telling, paragraph_of, telling_of
from qgen.questions.wordings import message

SAYS = (
    "(?:said|says|asked|cried|replied|answered|exclaimed|[ie]nquired|demanded|shouted|whispered|murmured|muttered|added"
    "|repeated|continued|returned|rejoined|retorted|gasped|screamed|roared|sighed|groaned|stammered|observed|remarked"
    "|suggested|protested|interrupted|insisted|pleaded|began|went on|broke in|put in|snapped|urged|declared|growled"
    "|resumed|responded|pursued|persisted|admitted|agreed|explained|faltered|sobbed|laughed|thought"
    "|blurted|mused|announced|drawled|grumbled|echoed|ventured|implored|begged|wailed|moaned|snarled|hissed|sneered"
    "|assented|argued|concluded|commented|complained|panted|yelled|burst out|interposed|expostulated|remonstrated"
    "|objected|ejaculated|queried)"
)
SPEAKER = rf"(I|{NAMED}['’]s [a-z]+|(?:[Tt]he )?{NAMED}|[Tt]he (?:(?:old|young|little) )?[a-z]+)(?![\w’'-])"
TAG_AFTER = re.compile(
    rf"[\s,—-]*(?:{SAYS} (?:(?:poor|old|little|young) (?=[A-Z]))?{SPEAKER}(?! of\b)|{SPEAKER} (?:\w+ly )?{SAYS}\b)"
)
TAG_BEFORE = re.compile(
    rf"(?:^\s*|(?<!Mr)(?<!Mrs)(?<!Dr)[.!?] |\b(?:and|but|when) ){SPEAKER} (?:\w+ly )?{SAYS}(?: \w+ly)?[,:] ?$",
    re.MULTILINE,
)
SPEAKS = re.compile(rf"\b(?:{SAYS}|say|saying|told|called|spoke)\b|[”\"’'] ")
NEXT_WORD = re.compile(r" ([a-z]+)")
NEW_SENTENCE = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.!?] \w")
CUE = re.compile(r"([A-Z]{2,}\.?(?: [A-Z]{2,}){0,2})[.:] (?=[A-Z\[(])")
DIRECTION = re.compile(r"[(\[][^()\[\]]*$")  # a bracket still open, as a stage direction's is
ADDRESSES = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?|[Tt]hou|[Tt]hy)\b")
NARRATOR = re.compile(r"\b(?:I|[Mm]y)\b")
SALUTATION = re.compile(r"\n(?i:(?:my )?dear(?:est)? )[^\n]{1,30}(?:[,:]|--|—)")
RECITED = re.compile(r"[^.\n]*[:—-]\n\n$")  # the sentence that leads into a quotation set apart
VERSE = re.compile(r"[a-z], (?:And|That|But|The|To|We|With|In|For|Of) ")  # its lines run together
WRITTEN = re.compile(r"\b(?:letters?|wrote|written|epistle|note|manuscript|paper|diary|journal|read|Dear|DEAR)\b")
CITES = re.compile(r"\b(?:(?:comes|taken) from|quot(?:e[ds]?|ing|ation)|proverb|motto|the poet)\b")
INWARD = re.compile(r"\b(?:thought|reflected|mused|wrote|to (?:him|her|my)self)\b")
CLOSES = {"“": "”", '"': '"', "‘": "’", "'": "'", "`": "'"}
TALE = 6_000  # characters
FAR = 900  # characters; a tag further than this from the quote cannot be shown with it


@dataclass(frozen=True, slots=True)
class Voice:
    role: Literal["author", "narrator", "character", "unknown"]
    name: str | None = None  # a character's, when a speech tag gives it; "I" if the tag is "said I"
    tag: Span | None = None
    framed: bool = False  # a narrator whose whole tale stands in quotation marks
    unspoken: bool = False  # thought, written or said to oneself, so that no one is listening

    @property
    def teller(self) -> str:
        """What to call a narrator."""
        return message("storyteller" if self.framed else "narrator")


def voice_at(book: Book, chapter: int, span: Span) -> Voice:
    text, telling = book.text, telling_of(book, chapter)
    paragraph = paragraph_of(text, span)
    near = Span(max(paragraph.start, span.start - FAR), min(paragraph.end, span.end + FAR))
    if (index := telling.speech_at(span.start)) is not None:
        framed = any(tale.holds(span) for tale in _tales(book, chapter))
        voice = _speaker(text, telling, index, span, near, framed)
        thoughts = INWARD.finditer(text, near.start, near.end)
        return replace(voice, unspoken=any(telling.speech_at(thought.start()) is None for thought in thoughts))
    if DIRECTION.search(text, near.start, span.start) and (
        text[paragraph.start] in "([" or CUE.match(text, paragraph.start)
    ):
        return Voice("unknown")
    cue = CUE.match(text, paragraph.start, paragraph.end)
    if cue and text.count(f"\n{cue[0]}", book.chapters[chapter - 1].span.start, paragraph.end) > 1:
        return Voice("character", cue[1].title(), Span(*cue.span())) if cue.end() > near.start else Voice("character")
    if cue or text.startswith(("—", "--"), paragraph.start):
        return Voice("unknown")
    if _is_narrated(book, chapter):
        return Voice("narrator")
    # In a third-person chapter, an "I" outside quotation marks may be a letter, a song or a thought.
    addresses = ADDRESSES.finditer(text, near.start, near.end)
    return Voice("unknown" if any(telling.speech_at(word.start()) is None for word in addresses) else "author")


@once_a_chapter
def _is_narrated(book: Book, chapter: int) -> bool:
    """Whether a chapter is in the first person all through, and does not merely hold a letter."""
    telling, span = telling_of(book, chapter), book.chapters[chapter - 1].span
    before = [telling_of(book, earlier).first_person for earlier in range(max(chapter - 5, 1), chapter)]
    if not telling.first_person or sum(before) > len(before) / 2:
        return telling.first_person
    if SALUTATION.search(book.text, span.start, span.end):
        return False
    if not before:
        return True
    places = (word.start() for word in NARRATOR.finditer(book.text, span.start, span.end))
    told = (at for at in places if telling.speech_at(at) is None)
    return len({6 * (at - span.start) // (span.end - span.start) for at in told}) == 6


@once_a_chapter
def _tales(book: Book, chapter: int) -> list[Span]:
    """Speeches that run on for so many paragraphs that they are the story. A letter is not one."""
    text, tales, run = book.text, [], []
    bounds, speeches = book.chapters[chapter - 1].span, telling_of(book, chapter).speeches
    for speech, following in zip_longest(speeches, speeches[1:]):
        run.append(speech)
        if following and following.start == speech.end + 2 and text[speech.end - 1] != CLOSES[text[speech.start]]:
            continue
        tale = Span(run[0].start if text[run[0].start - 1] != " " else run[0].end, speech.end)
        written = WRITTEN.search(text, max(tale.start - FAR // 2, 0), tale.start + 40)
        if len(run) > 2 and tale.end - tale.start >= TALE and (not written or tale.start == bounds.start):
            tales.append(tale)
        run = []
    return tales


def _speaker(text: str, telling: Telling, index: int, span: Span, near: Span, framed: bool) -> Voice:
    speech = telling.speeches[index]
    if _is_mention(text, speech):
        return Voice("unknown")
    nested = telling.inner.finditer(text, speech.start + 1, speech.end)
    if any(quoted.start() < span.start < quoted.end() for quoted in nested):
        return Voice("character")
    earlier = [other for other in telling.speeches[max(index - 1, 0) : index] if other.end >= near.start]
    before = Span(earlier[0].end if earlier else near.start, speech.start)
    tag = _tag_after(text, speech, near) or TAG_BEFORE.search(text, before.start, before.end)
    if tag is None and earlier and not NEW_SENTENCE.search(text, before.start, before.end):
        tag = _tag_after(text, earlier[0], near)
    name = tag and _name(tag[tag.lastindex or 0])
    # In "cried the Dutch sailor", the name is only half of who speaks.
    if tag and name and not ((noun := NEXT_WORD.match(text, tag.end())) and is_listed(noun[1], "people")):
        return Voice("character", name, Span(*tag.span(tag.lastindex or 0)))
    if framed:
        return Voice("narrator", framed=True)
    return Voice("unknown" if _is_cited(text, telling, speech, near) else "character")


def _is_cited(text: str, telling: Telling, speech: Span, near: Span) -> bool:
    """Whether words with no speech tag may come from a book, or be passed on by the writer of a letter."""
    if telling.first_person and SALUTATION.search(text, max(speech.start - TALE, 0), speech.start):
        return True
    return any(telling.speech_at(cue.start()) is None for cue in CITES.finditer(text, near.start, near.end))


def _is_mention(text: str, speech: Span) -> bool:
    """Whether the marks only set off a phrase or a quotation, which no one in the story need have said."""
    lead_in = text[max(speech.start - 60, 0) : speech.start].rpartition("\n")[2]
    introduced = RECITED.search(text, max(speech.start - 200, 0), speech.start)
    if introduced and not SPEAKS.search(introduced[0]) and VERSE.search(speech.of(text)):
        return True
    phrase = length(text, speech) < 8 and text[speech.end - 2].isalpha()
    return bool(lead_in and phrase) or bool(re.search(r"[a-z],? $", lead_in) and not SPEAKS.search(lead_in))


def _tag_after(text: str, speech: Span, near: Span) -> re.Match[str] | None:
    # After a full stop, "Lucy said" begins something new.
    closed = speech.of(text).rstrip("”\"’'_ ").endswith(".")
    return None if closed or speech.end >= near.end else TAG_AFTER.match(text, speech.end, near.end)


def _name(tagged: str) -> str | None:
    if tagged == "I":
        return tagged
    if tagged.lower().startswith("the "):
        noun = tagged.split()[-1]
        known = noun.lower() not in listed("not_names") and (noun[0].isupper() or is_listed(noun, "people"))
        return f"the {tagged[4:]}" if known else None
    owned = re.search("['’]s ([a-z]+)$", tagged)
    return None if owned and not is_listed(owned[1], "people") else bare(tagged)
