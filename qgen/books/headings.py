"""What a few words look like on their own: a numbered heading, a title, a named section or prose."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from qgen.books import numerals
from qgen.books.numerals import NUMERAL

# The words that number a book's divisions, by the kind of division. Those of kind "" count as a bare numeral does.
DIVISIONS = {
    "chapter": "chapter chap ch stave kapitel chapitre capítulo capitulo capitolo hoofdstuk luku rozdział глава caput",
    "act": "act actus acte akt aufzug acto atto",
    "canto": "canto fit fytte runo rune chant gesang",
    "letter": "letter epistle lettre",
    "scene": "scene",
    "part": "part book volume vol phase period epoch narrative epilogue teil buch partie livre tome parte libro часть",
    "": "adventure story tale fable section sect episode lecture essay sonnet poem night day lesson sketch case §",
}
KINDS = {word: kind for kind, words in DIVISIONS.items() for word in words.split()}
DIVISION = "|".join(sorted(KINDS, key=len, reverse=True))
NUMBERED = re.compile(
    rf"[-—–\[(*=~#• ]{{0,6}}(?=[\w§])(?:(?:\w{{3,12}}: (?=canto))?"
    rf"(?P<word>{DIVISION})(?:[.:]?[ \n](?:the |no\.? |#)?|\.|(?=\d))(?P<number>{NUMERAL})"
    rf"|(?:the )?(?P<ordinal>{NUMERAL})\.? (?P<noun>{DIVISION})\b(?! \w)|(?P<bare>{NUMERAL}))"
    r"(?P<mark>[-—–\]).:,*=~#•\s]*)(?P<title>.*)",
    re.IGNORECASE | re.DOTALL,
)
LONGEST_HEADING = 400  # characters
LONGEST_TITLE = 16  # words, where no number vouches for it
MINOR_WORDS = frozenset(
    "a an the and but or nor for of in on at to by with from into upon over under as is are was it its "
    "his her their my our your that who which out up off not be has had about after before through "
    "without between against de la le du von van etc".split()
)
FINISHED = re.compile(r"""[.!?…:—-]["'”’»«)\]*]{0,4}$""")
MONTH = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b\.?"
DATE = re.compile(rf"{MONTH} \d{{1,2}}(?!\d)|\b\d{{1,2}}(?:st|nd|rd|th)? (?:of )?{MONTH}")
WORD, NUMBER = re.compile(r"[^\W\d_][\w'’-]*"), re.compile(r"\d\w*")
QUOTES = "\"'“‘`«»"


@dataclass(frozen=True, slots=True)
class Numbering:
    kind: str  # a key of DIVISIONS
    word: str  # as written; empty for a bare numeral
    number: int
    style: str
    title: str


class Role(Enum):
    CHAPTER = auto()  # one of the book's numbered series
    PART = auto()  # groups chapters
    TITLE = auto()  # a story or poem, or something unknown
    FRAME = auto()  # story outside the numbering: a prologue or an epilogue
    LISTING = auto()  # contents, illustrations or cast
    PREFACE = auto()
    NOTES = auto()  # and all else that follows a story


APPARATUS = (Role.LISTING, Role.PREFACE, Role.NOTES)
SUBTITLE = r"(?:\s*[-—–.:(\n].*)?"
NAMED = {
    Role.LISTING: r"(?:table of |list of )?(?:contents|illustrations|plates|chapters)(?: of .*)?"
    r"|inhalt|table des matières"
    r"|dramatis person(?:ae|æ)|(?:cast of |list of )?characters(?: (?:in|of) the play)?"
    r"|(?:persons|scenes|people) (?:represented|(?:in|of) the play)",
    Role.PREFACE: r"(?:\S+['’]s?|(?:general|original|critical|historical|biographical|editorial))? ?"
    r"(?:preface|foreword|introduction|dedication|vorwort|préface)(?: (?:to|by|of|for) .*)?"
    r"|(?:\S+['’]s?|(?:prefatory|introductory|preliminary|biographical|bibliographical|editorial)) "
    r"(?:note|notice|remarks|sketch|essay|memoir)(?: (?:to|by|of|on) .*)?"
    r"|to the reader|advertisement|epigraph|etymology|extracts|title ?page|cover|half ?title|imprint|chronology",
    Role.NOTES: r"(?:\S+['’]s? |(?:explanatory|textual) )?(?:foot|end)?notes(?: to .*)?|(?:foot|end)note(?: 1)?"
    r"|notes? (?:on|about) the (?:text|author|type|translation)|appendix(?: \w{1,4})?|appendices|glossary"
    r"|index(?: (?:of|to) .*)?"
    r"|(?:select(?:ed)? )?bibliography|afterword|acknowledge?ments?|errata|colophon|(?:un)?copyright(?: page)?"
    r"|about (?:the|this) (?:author|publisher|translator|book|edition)|further reading|advertisements"
    r"|(?:other |more )?(?:books |works |novels )?by the same author|(?:also|other books) by .*"
    r"|(?:discussion|study) questions|reading group guide"
    r"|(?:original )?transcriber.{0,2} (?:notes?|changes|corrections)",
    Role.FRAME: r"prolog(?:ue)?|prelude|proem|induction|introductory(?: chapter)?|epilog(?:ue)?|conclusion|finale"
    r"|postscript|(?:l['’] ?)?envo[iy]|interlude|sequel|coda|(?:concluding|closing) chapter",
}
NAMES = {
    role: re.compile(rf"\W{{0,3}}(?:the |an? )?(?:{names}){SUBTITLE}", re.IGNORECASE | re.DOTALL)
    for role, names in NAMED.items()
}


def numbering(text: str) -> Numbering | None:
    """How a block is numbered, if it could be a numbered heading."""
    found = NUMBERED.fullmatch(text) if len(text) <= LONGEST_HEADING else None
    if not found:
        return None
    word, title = found["word"] or found["noun"] or "", found["title"]
    numeral = found["number"] or found["ordinal"] or found["bare"]
    kind, style, marked = KINDS.get(word.lower(), ""), numerals.style(numeral), bool(found["mark"].strip(" "))
    if not title:
        fits = True
    elif kind:
        fits = is_titled(title) or title[0] in "[(" or (marked and (not title[0].islower() or text.islower()))
    elif style == "spelled" and not word:
        fits = marked and found["mark"] not in ("-", ", ") and is_titled(title)
    else:
        fits = bool(found["mark"]) and (is_titled(title) or (marked and len(title) < 90 and title[0].isupper()))
    return Numbering(kind, word, numerals.value(numeral), style, title) if fits else None


def named_role(text: str) -> Role | None:
    """What a heading such as "Preface" or "Epilogue" announces."""
    if len(text) > 120 or (is_finished(text) and len(text.split()) > 2 and not is_titled(text)):
        return None
    return next((role for role, names in NAMES.items() if names.fullmatch(text)), None)


def is_titled(text: str) -> bool:
    """Whether the words are in capitals or title case."""
    if len(text) > LONGEST_HEADING or text.endswith((",", ";")):
        return False
    words = WORD.findall(NUMBER.sub("", text))
    if not words or words[0][0].islower():
        return False
    lower = sum(word[0].islower() and word not in MINOR_WORDS for word in words)
    return lower <= len(words) // 8


def is_title(text: str) -> bool:
    """Whether a block could head a story or a poem."""
    if len(text) > 120 or len(text.split()) > LONGEST_TITLE or text.count("\n") > 2 or text.endswith(":"):
        return False
    is_speech = text[0] in "—–-" or (text[0] in QUOTES and is_finished(text) and not text.isupper())
    return is_titled(text) and not is_speech


def is_date(text: str) -> bool:
    """Whether the words date a letter or an entry in a diary."""
    return not text.isupper() and bool(DATE.search(text))


def is_finished(text: str) -> bool:
    """Whether the words end as a sentence does."""
    return bool(FINISHED.search(text[-6:]))


def is_prose(text: str) -> bool:
    """Whether a block is running text rather than a heading or a list."""
    if text.isupper():
        return is_finished(text) and len(text) > max(200, 50 * text.count("\n"))
    return (len(text) > 200 or is_finished(text)) and not is_titled(text[:LONGEST_HEADING].rstrip(",;"))


def is_verse(text: str) -> bool:
    lines = text.split("\n")
    return len(lines) > 1 and all(len(line) < 62 and not line[0].islower() for line in lines) and not is_titled(text)


def letters(text: str) -> str:
    """The text without case, spacing or punctuation, for comparing."""
    return re.sub(r"[\W_]", "", text.casefold())
