"""Finds what stands in quotation marks, and whether a chapter is told in the first person."""

import re
from bisect import bisect
from dataclasses import dataclass

from qgen.books.book import Book, Span
from qgen.questions.memory import once_a_chapter

SAYS = (
    "(?:said|says|asked|cried|replied|answered|exclaimed|[ie]nquired|demanded|shouted|whispered|murmured|muttered|added"
    "|repeated|continued|returned|rejoined|retorted|gasped|screamed|roared|sighed|groaned|stammered|observed|remarked"
    "|suggested|protested|interrupted|insisted|pleaded|began|went on|broke in|put in|snapped|urged|declared|growled"
    "|resumed|responded|pursued|persisted|admitted|agreed|explained|faltered|sobbed|laughed|thought"
    "|blurted|mused|announced|drawled|grumbled|echoed|ventured|implored|begged|wailed|moaned|snarled|hissed|sneered"
    "|assented|argued|concluded|commented|complained|panted|yelled|burst out|interposed|expostulated|remonstrated"
    "|objected|ejaculated|queried|called|cries|replies|answers|returns|asks|adds|continues|quoth|wrote|reflected|wondered"
    "|broke out|sang out|spoke up|cut in|struck in|chimed in|told (?:him|her|me|them|us|himself|herself|myself))"
)
CLOSES = {"“": "”", '"': '"', "‘": "’", "'": "'", "`": "'"}
# A speech that runs on into the next paragraph has no closing mark.
DOUBLE = re.compile(r"""(?:“|"(?=\S))[^“”"\n]*[”"]?""")
SINGLE = re.compile(
    r"""[‘'`](?<![^\s(\[—“"_-].)(?!(?:em|[Tt]is|[Tt]was|[Tt]will|[Tt]would|cause|bout)\b)(?=\S)"""
    r"""(?:[a-z][^‘’'.,;!?\n]{0,40}[’'](?!\w)|.*?(?:[.,;:!?—-]_? ?[’'](?!\w)|(?<!in)[’'](?=[;,.:)])|$))""",
    re.MULTILINE,
)
# Speech may also start with a dash or, in a play, with a name in capitals.
UNMARKED_SPEECH = re.compile(r"\n(?:—|--|[A-Z]{2,}\.).*")
# Lines of verse, run together, keep their capitals.
VERSE = re.compile(r"[a-z][,;]? (?:And|That|But|The|To|We|With|In|For|Of|As|Or|By|Through|When|Where) (?=[a-z])")
FIRST_PERSON = re.compile(r"\s(?:I|[Mm]y|me)\b")
NARRATES = 0.008  # the least share of "I", "my" and "me" among the words of a first-person narration


@dataclass(frozen=True, slots=True)
class Telling:
    """How a chapter is written."""

    speeches: tuple[Span, ...]  # with their marks
    inner: re.Pattern[str]  # for a quotation within a speech
    first_person: bool

    def speech_at(self, character: int) -> int | None:
        index = bisect(self.speeches, character, key=lambda speech: speech.start) - 1
        return index if index >= 0 and character < self.speeches[index].end else None

    def has_speech(self, paragraph: Span) -> bool:
        return any(paragraph.start <= speech.start < paragraph.end for speech in self.speeches)

    def runs_on(self, text: str, index: int) -> bool:
        """Whether a speech is left open at the end of its paragraph, and goes on in the next."""
        speech, following = self.speeches[index], self.speeches[index + 1 : index + 2]
        is_open = text[speech.end - 1] != CLOSES[text[speech.start]]
        return is_open and any(other.start == speech.end + 2 for other in following)


@once_a_chapter
def telling_of(book: Book, chapter: int) -> Telling:
    span = book.chapters[chapter - 1].span
    text = f"\n{span.of(book.text)}"
    singles, doubles = (sum(text.count(f"\n{mark}") for mark in marks) for marks in ("‘'`", '“"'))
    outer, inner = (SINGLE, DOUBLE) if singles > doubles or not re.search('[“"]', text) else (DOUBLE, SINGLE)
    speeches = tuple(Span(*speech.span()) for speech in outer.finditer(book.text, span.start, span.end))
    narration = UNMARKED_SPEECH.sub("", outer.sub("", text))
    return Telling(speeches, inner, len(FIRST_PERSON.findall(narration)) >= max(2, NARRATES * narration.count(" ")))


def paragraph_of(text: str, span: Span) -> Span:
    end = text.find("\n", span.end)
    return Span(text.rfind("\n", 0, span.start) + 1, len(text) if end < 0 else end)
