"""Finds whole phrases in a parse. Tags are right more often than arcs, so the tags have the last word."""

from qgen.books.book import Span
from qgen.figures.figure import Parse, Word
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed
from qgen.questions.quoting import DROPPED_G, quotable

Phrase = tuple[Word, ...]
NOUNS = ("NOUN", "PROPN")
DETERMINERS = ("DT", "PDT", "PRP$", "WP$")
FINITE = ("VBD", "VBZ", "VBP", "MD")
PREMODIFIERS = ("amod", "compound", "nummod", "nmod:poss", "det", "flat", "nmod:desc")
# No phrase ends on one of these.
DANGLING = ("DT", "PDT", "PRP$", "WP$", "IN", "TO", "CC", "MD", "WDT", "WP", "WRB", "POS")


def noun_phrase(parse: Parse, head: Word) -> Phrase:
    """A noun with the words before it that belong to it, and the rest of its name."""
    words = parse.words
    if head.upos == "PRON":
        return (head,)
    own = {word.index for child in parse.children(head, *PREMODIFIERS) for word in parse.subtree(child)}
    first = last = head.index
    while first and words[first].xpos not in DETERMINERS:
        before = words[first - 1]
        by_tag = before.xpos in (*DETERMINERS, "POS", "JJ", "JJS", "CD", "HYPH") or words[first].xpos in ("POS", "HYPH")
        after_article = (
            before.xpos in ("VBN", "VBG", "NN") and first > 1 and words[first - 2].text in ("a", "an", "the")
        )
        joins = before.xpos in ("CC", ",") and first > 1 and words[first - 2].xpos == words[first].xpos == "JJ"
        if not (by_tag or joins or after_article or before.index in own or before.upos == head.upos == "PROPN"):
            break
        first -= 1
    while first < head.index and words[first].upos in ("PUNCT", "CCONJ", "ADP", "PART"):
        first += 1
    while last + 1 < len(words) and words[last + 1].upos == head.upos == "PROPN":
        last += 1
    return words[first : last + 1]


def next_noun(parse: Parse, start: int) -> Word | None:
    """The head of the noun phrase that starts at `start`."""
    head = None
    for word in parse.words[start : start + 9]:
        if head and word.text.endswith("ing") and not (sort_of(word.text) or is_listed(word.text, "scene")):
            break
        if word.text == "," and after(parse, word.index) in ("a", "an", "the"):
            break
        if head and _is_next_subject(parse, head, word):
            break
        if word.upos in NOUNS or (word.upos == "PRON" and word.xpos != "PRP$" and word.index == start):
            head = word
            if word.upos == "PRON":
                break
        elif word.xpos in ("POS", "HYPH") or (word.index == start and word.xpos == "VBD"):
            head = None
        elif head or not (word.xpos in (*DETERMINERS, "VBN", "VBG", "CD", ",", "CC") or word.upos in ("ADJ", "ADV")):
            break
    return head


def _is_next_subject(parse: Parse, noun: Word, word: Word) -> bool:
    """As Tom is in "the crumbs of comfort Tom had offered", but not in "the hat of the poet Keats was"."""
    complete = noun.upos == "NOUN" and noun.head is not None and noun.head < noun.index == word.index - 1
    acts = word.upos == "PROPN" and any(verb.xpos in FINITE for verb in parse.words[word.index + 1 :][:1])
    return complete and acts and sort_of(noun.text) != "person"


def drops_g(parse: Parse, word: Word) -> bool:
    """As "singin’" does. The tagger makes a noun of it, and a quotation mark of its apostrophe."""
    touching = [mark.text for mark in parse.words[word.index + 1 :][:1] if mark.span.start == word.span.end]
    return bool(DROPPED_G.search(word.text + "".join(touching)))


def with_of(parse: Parse, phrase: Phrase) -> Phrase:
    """A noun phrase with its "of" phrases, without which "a sort" or "a pillar" says little."""
    last = phrase[-1].index
    while after(parse, last) == "of" and (noun := next_noun(parse, last + 2)) and noun.xpos != "WP":
        last = noun.index
        joined = next_noun(parse, last + 2) if after(parse, last) in ("and", "or") else None
        if joined and joined.head == noun.index and after(parse, joined.index) != "of":
            last = joined.index
    return parse.words[phrase[0].index : last + 1]


def hangs(parse: Parse, word: Word) -> bool:
    """Whether a phrase that stopped at `word` would be cut short."""
    following = parse.words[word.index + 1] if word.index + 1 < len(parse.words) else None
    if word.xpos == "CC" or word.text.lower() in ("a", "an", "the") or drops_g(parse, word):
        return True
    if following is None or (following.upos == "PUNCT" and word.upos != "ADJ"):
        return False
    if word.xpos == "CD" and following.xpos in ("CC", "NN", "NNS"):
        return True
    if word.xpos in ("VBG", "VBN") and following.xpos in ("IN", "TO", "RP", "DT"):
        return True
    leans = (
        word.head is not None and word.head > word.index and word.relation in (*PREMODIFIERS, "aux", "aux:pass", "cop")
    )
    return word.xpos in DANGLING or leans or following.xpos == "POS"


def quoted(text: str, phrase: Phrase) -> str | None:
    return quotable(text, Span(phrase[0].span.start, phrase[-1].span.end)) if phrase else None


def is_mark(word: Word) -> bool:
    """By its text as well, since the tagger takes some dashes for words."""
    return word.upos == "PUNCT" or not any(map(str.isalnum, word.text))


def after(parse: Parse, index: int) -> str:
    """The next word, in lower case."""
    return parse.words[index + 1].text.lower() if -1 <= index < len(parse.words) - 1 else ""


def subject_of(parse: Parse, word: Word | None) -> Word | None:
    """Who or what a verb or adjective is said of, though that be named only in the clause above."""
    while word is not None:
        subjects = parse.children(word, "nsubj", "nsubj:pass")
        if subjects and subjects[0].xpos not in ("WDT", "WP"):
            return subjects[0]
        if word.relation in ("acl", "acl:relcl", "amod"):
            return parse.head(word)
        if word.relation not in ("conj", "xcomp", "advcl", "advmod"):
            return None
        word = parse.head(word)
    return None
