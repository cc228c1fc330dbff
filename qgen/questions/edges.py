"""Where a run of words may start and stop, going by tags and marks, which are right more often than arcs."""

from qgen.figures.figure import Parse, Word
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, drops_g, hangs, is_mark, next_noun, noun_phrase

RELATIVES = ("which", "who", "whom", "whose", "that", "where")
SUBORDINATES = ("when", "while", "whilst", "till", "until", "because", "although", "though", "unless", "whereas")
MODIFIERS = ("JJ", "JJR", "VBN", "VBG")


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


def clause_end(parse: Parse, last: int) -> int:
    """The first word from `last` on at which a comparison is complete."""
    words, has_subject = parse.words, False
    # In a tale told in the past, "when they drink" can only belong to the comparison.
    habitual = any(word.xpos in ("VBZ", "VBP") for word in words[last + 1 : last + 8])
    while last < len(words) - 1 and not is_break(parse, following := words[last + 1]):
        has_subject |= following.text in RELATIVES or following.text in ("I", "he", "she", "we", "they", "you")
        goes_on = habitual and following.text == "when"
        has_subject |= goes_on
        starts_anew = following.text == "if" or (following.xpos in FINITE and not _is_participle(parse, following))
        starts_anew |= (following.text == "the" or following.xpos == "CD") and words[last].upos in NOUNS
        if (closes(parse, words[last]) and not goes_on) or (starts_anew and not has_subject):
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
