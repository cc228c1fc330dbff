"""Where a run of words may start and stop, going by tags and marks, which are right more often than arcs."""

from itertools import takewhile

from qgen.figures.figure import Parse, Word
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, drops_g, hangs, is_mark, next_noun, noun_phrase

RELATIVES = ("which", "who", "whom", "whose", "that", "where")
SUBORDINATES = ("when", "while", "whilst", "till", "until", "because", "although", "though", "unless", "whereas")
MODIFIERS = ("JJ", "JJR", "VBN", "VBG")
CARRIES_ON = (*RELATIVES, "with", "or", "and")
JOINS = ("and", "but", "for", "yet", "while", "so", "till", "until", "though", "whereas")
STOPS = frozenset(".!?;:—")
SPEECH_MARKS = frozenset("“”\"‘’'")


def is_break(parse: Parse, word: Word) -> bool:
    """A mark at which the sentence breathes, as it does not in "slow, white serpents"."""
    words, at = parse.words, word.index
    inner = 0 < at < len(words) - 1
    if inner and word.text in "'’" and words[at - 1].text.endswith("s"):
        return words[at + 1].upos not in ("NOUN", "ADJ")
    if inner and drops_g(parse, words[at - 1]):
        return is_mark(words[at + 1])
    if word.text != "," or not inner:
        return is_mark(word) and word.xpos != "HYPH"
    noun = next_noun(parse, at + 1) if words[at + 1].xpos in MODIFIERS else None
    if noun is None or any(each.xpos in ("DT", "PRP$") for each in words[at : noun.index]):
        return True
    counted = words[at - 2].xpos == "CD" and words[at - 1].xpos != "NNS"
    counted |= words[at - 2].xpos in ("DT", "PRP$") and words[at - 1].upos not in NOUNS
    after_article = (counted or after(parse, at - 3) in ("a", "an")) and words[at + 1].xpos == "JJ"
    return not (words[at - 1].upos == "ADJ" or words[at - 1].head == noun.index or after_article)


def opens(parse: Parse, word: Word) -> bool:
    """Whether a quote may start at `word`."""
    if is_mark(word) or word.xpos in ("CC", "POS") or _leads_on(parse, word) or word.xpos in ("WDT", "WP", "WP$"):
        return False
    if word.index == 0 or is_break(parse, before := parse.words[word.index - 1]):
        return True
    if _joins_clauses(parse, before) or _leads_on(parse, before):
        return True
    return _starts_subject(parse, word)


def closes(parse: Parse, word: Word) -> bool:
    """Whether a quote may stop at `word`."""
    if is_mark(word) or word.xpos == "CC" or word.text in ("a", "an", "the"):
        return False
    if word.index == len(parse.words) - 1 or is_break(parse, following := parse.words[word.index + 1]):
        start = unfinished(parse.words[max(word.index - 4, 0) : word.index + 1])
        cut = start is not None and start.text in RELATIVES and word.index < len(parse.words) - 2
        return not (cut or word.text in (*SUBORDINATES, "if", "as") or word.relation in ("nsubj", "aux", "cop"))
    return (_joins_clauses(parse, following) or following.text in SUBORDINATES) and not hangs(parse, word)


def is_complete(parse: Parse, phrase: Phrase) -> bool:
    """Whether what follows a phrase is surely no part of its thought. A reader who finds it cut short is misled."""
    rest = parse.words[phrase[-1].index + 1 :]
    marks = "".join(word.text for word in takewhile(is_mark, rest)).replace("--", "—")
    following = [word for word in rest if not is_mark(word)]
    if not following or not STOPS.isdisjoint(marks):
        return not (following and marks == "—" and phrase[-1].text in ("had", "have", "was", "were", "is", "are"))
    if marks[:1] == "," and marks[1:2] in SPEECH_MARKS:
        return sum(word.text in SPEECH_MARKS for word in rest) == 1  # or else the speech goes on after its tag
    if marks not in ("", ",") or following[0].span.start == phrase[-1].span.end:  # as in "o'ercharg'd"
        return False
    if following[0].text in ("if", "because"):
        return True
    own_verb = any(word.xpos in FINITE for word in phrase)
    if following[0].text in JOINS and following[1:]:
        resumes = following[1].xpos == "VBD" and not own_verb
        return resumes or (bool(marks) and is_subject(parse, following[1]))
    resumes = following[0].xpos in FINITE and not own_verb and not _is_participle(parse, following[0])
    set_off = bool(marks) and (phrase[0].index == 0 or is_mark(parse.words[phrase[0].index - 1]))
    return resumes or (set_off and (is_subject(parse, following[0]) or not (own_verb or goes_on(parse, phrase))))


def goes_on(parse: Parse, phrase: Phrase) -> bool:
    """Whether the words after an image may be its point, as in "like ghosts, with their hands in their pockets"."""
    rest = parse.words[phrase[-1].index + 1 :]
    if len(rest) < 3:
        return False
    if not is_break(parse, rest[0]):
        return rest[0].xpos not in FINITE
    leads_on = rest[1].xpos in ("VBG", "VBN", "JJ") or rest[1].text in CARRIES_ON or rest[2].text in RELATIVES
    return rest[0].text == "," and leads_on


def is_subject(parse: Parse, first: Word) -> bool:
    """Whether a clause's subject starts at `first`."""
    noun = next_noun(parse, first.index)
    return first.text == "there" or bool(noun and noun.relation.startswith("nsubj") and noun.text not in RELATIVES)


def clause_end(parse: Parse, last: int) -> int:
    """The first word from `last` on at which a comparison is complete."""
    words, has_subject = parse.words, False
    # In a tale told in the past, "when they drink" can only belong to the comparison.
    habitual = any(word.xpos in ("VBZ", "VBP") for word in words[last + 1 : last + 8])
    while last < len(words) - 1 and not is_break(parse, following := words[last + 1]):
        has_subject |= following.text in RELATIVES or following.text in ("I", "he", "she", "we", "they", "you")
        continues = habitual and following.text == "when"
        has_subject |= continues
        starts_anew = following.text == "if" or (following.xpos in FINITE and not _is_participle(parse, following))
        starts_anew |= (following.text == "the" or following.xpos == "CD") and words[last].upos in NOUNS
        if (closes(parse, words[last]) and not continues) or (starts_anew and not has_subject):
            break
        last += 1
    return last


def unfinished(words: Phrase) -> Word | None:
    """The start of a clause that has not reached its verb by the end of `words`."""
    for word in reversed(words):
        if word.upos in ("VERB", "AUX"):
            break
        if word.xpos in ("WDT", "WP", "WP$", "WRB") or word.upos == "SCONJ":
            return word
    return None


def _is_participle(parse: Parse, verb: Word) -> bool:
    """The tagger often takes "crouched" for a main verb in "sat like cats crouched for a spring"."""
    leads_on = verb.text.endswith("ed") and any(word.upos == "ADP" for word in parse.words[verb.index + 1 :][:1])
    return leads_on and any(word.xpos in FINITE for word in parse.words[max(verb.index - 12, 0) : verb.index])


def _leads_on(parse: Parse, word: Word) -> bool:
    """Whether it only ties a clause to the last, as "when" does, and "so that", and the "in which" before a subject."""
    before, following = after(parse, word.index - 2), after(parse, word.index)
    if word.text == "that":
        return word.relation == "mark" or following == "it" or before == "so"
    if word.text in ("for", "so", "where", "which") and following != "that":
        noun = next_noun(parse, word.index + 1)
        tied = before in (",", ";") or (word.text == "which" and before == "in")
        return tied and noun is not None and noun.relation.startswith("nsubj")
    starts_pair = (word.text, following) in (("so", "that"), ("in", "which"))
    return starts_pair or (word.text in SUBORDINATES and before != "as")


def _starts_subject(parse: Parse, word: Word) -> bool:
    noun = next_noun(parse, word.index)
    if noun is None or not noun.relation.startswith("nsubj") or noun.xpos in ("WDT", "WP"):
        return False
    verb, before = parse.head(noun), parse.words[word.index - 1]
    free = verb is not None and verb.relation != "acl:relcl" and verb.index > noun.index
    bound = before.upos in ("ADP", "SCONJ", "AUX", "DET", "ADJ") or before.text in ("though", "very", "not", "'", "’")
    bound = bound or word.text.endswith(("self", "selves"))
    return free and not bound and noun_phrase(parse, noun)[0] == word


def _joins_clauses(parse: Parse, word: Word) -> bool:
    """As "and" does, but not in "bread and salt" or "cold and grey"."""
    if word.xpos != "CC" or not 0 < word.index < len(parse.words) - 1:
        return word.xpos == "CC"
    before, following = parse.words[word.index - 1], parse.words[word.index + 1]
    if is_mark(before) or word.text == "but":
        return before.text not in ("nothing", "anything", "all")
    if before.upos in NOUNS and after(parse, following.index) in ("", ".", ",", ";"):
        return following.xpos in FINITE
    if before.upos not in NOUNS:
        return before.upos != following.upos and not (before.xpos in MODIFIERS and following.xpos in MODIFIERS)
    noun = next_noun(parse, following.index) if following.upos != "VERB" else None
    return noun is None or noun.upos == "PRON" or noun.relation.startswith("nsubj")
