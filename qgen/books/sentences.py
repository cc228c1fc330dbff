"""Splitting a chapter into sentences, with an ear for dialogue."""

import re

from qgen.books.book import Book, Chapter, Span

# The end of a paragraph, or a stop that a capital follows. Each alternative starts with one character, which is fast.
BOUNDARY = re.compile(
    r"""[\n.!?…—-](?:(?<=\n)\n|(?:(?<=[.!?…])["'”’»«)\]]{0,4}(?:\[\w{1,3}\]|\{\d{1,3}\}|\*)?|(?<=[—-])["'”’]{1,3})[ ]"""
    r"""(?=["'`“‘«»(\[—-]{0,4}[A-ZÀ-ÖØ-Þ0-9]))"""
)
TITLES = frozenset(
    "mr mrs ms messrs dr prof rev revd hon capt col gen lieut lt maj sgt serg adm gov sen pres supt insp "
    "mme mlle mdlle mons mm fr sig mt ft viz vs cf e.g i.e".split()
)
# These end a sentence only before a word that commonly starts one.
ABBREVIATIONS = frozenset("st ste jr sr jun esq co bros etc &c inst ult ave wm geo chas thos jas".split())
BEFORE_NUMBERS = frozenset("no nos vol ch chap p pp art fig jan feb mar apr aug sep sept oct nov dec".split())
INTERJECTIONS = frozenset("oh o ah alas lo ha eh ay".split())
INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-HJ-Z]")
LAST_WORD = re.compile(r"[\w&]+(?:\.\w+)*$")
OPENER = re.compile(
    r"[\"'`“‘]|(?:The|An?|I|He|She|It|We|They|You|His|Her|My|Our|Their|This|That|These|There|Then|But|And|So|Yet|If|In"
    r"|On|At|As|For|When|What|Who|Why|How|Now|No|Not|After|All|To|With)\b(?!\.)"
)
SPEECH_TAG = re.compile(
    r"(?:I|(?:[A-Z][\w’'-]*\.? ){0,3}[A-Z][\w’'-]*)(?: \w+ly| had| would)? "
    r"(?:said|says?|ask(?:ed|s)?|cried|cries|replied|answered|exclaimed|[ie]nquired|demanded|shouted|called|whispered"
    r"|murmured|muttered|added|repeated|continued|returned|rejoined|retorted|thought|gasped|screamed|roared|yelled"
    r"|echoed|sighed|groaned|stammered|observed|remarked|suggested|protested|interrupted|insisted|pleaded|began"
    r"|went on|broke in|burst out|put in|queried|wondered|snapped|urged)"
    r"(?=[,.;:—]|--| (?:\w+ly|again|aloud|at last|in|with|to (?:him|her|my)self|as|him|her|me|them)\b)"
)


def sentences(book: Book, chapter: Chapter) -> list[Span]:
    """The chapter's sentences, in order. None crosses a paragraph."""
    text, start = book.text, chapter.span.start
    spans = []
    for boundary in BOUNDARY.finditer(text, start, chapter.span.end):
        if boundary[0] == "\n\n":
            spans.append(Span(start, boundary.start()))
        elif ends_sentence(text, start, boundary):
            spans.append(Span(start, boundary.end() - 1))
        else:
            continue
        start = boundary.end()
    return [*spans, Span(start, chapter.span.end)]


def ends_sentence(text: str, start: int, boundary: re.Match[str]) -> bool:
    stop, following = boundary.span()
    mark = boundary[0].rstrip()
    if len(mark) > 1:
        return not SPEECH_TAG.match(text, following, following + 100)
    before = text[max(start, stop - 12) : stop]
    last = LAST_WORD.search(before.rpartition(" ")[2])
    if last is None:
        return stop - start > 4
    word = last[0].lower()
    if mark != ".":
        return word not in INTERJECTIONS or text[following] in "\"“‘'"
    if word in TITLES or (word in BEFORE_NUMBERS and text[following].isdigit()):
        return False
    if word in ABBREVIATIONS or INITIALS.fullmatch(last[0]):
        return bool(OPENER.match(text, following))
    # The number of an item in a list is not a sentence.
    return not (word.isdigit() and before == word)
