"""The turns of phrase that mark a decision, a change of heart, a portrait, a verdict or a general truth."""

import re
from functools import cache

from qgen.questions.cast import NAMED
from qgen.questions.lexicon import listed

LEAD = (
    r"_?(?:(?:[Bb]ut|[Aa]nd|[Yy]et|[Ff]or|Then|Now|So|Still|Oh|No|Suddenly|At last|At length|For the first time),? )*"
)
CLAUSE = rf"""(?:[.!?;:,][”"’']? |\n|—|--| (?=[“"‘']))[“"‘']?(?P<clause>{LEAD})"""
SUBJECT = rf"(?P<who>I|[Hh]e|[Ss]he|[Yy]ou|{NAMED})"
ADVERBS = (
    r"(?:(?:\w+ly|now|then|at last|at once|at length|therefore|still|almost|quite|so|very|too|most|rather|more) )*"
)
POSSESSIVE = "(?:his|her|my)"
DECIDES = (
    rf"(?:was |had |am |have )?{ADVERBS}(?:resolved|determined|decided|vowed|swore|made up {POSSESSIVE} mind),? "
    rf"{ADVERBS}(?P<choice>(?:not |never )?to (?!(?:him|her|my|the|an?|it|this) )"
    r"|(?=that (?:I|he|she) (?:would|must|should)))"
)
VOWS = r"(?:will|shall|won['’]t|cannot|can never|never (?:will|shall)|refuse to|mean to|would rather) "
KNOWS = "(?:knew|saw|felt|understood)"
FEELS = rf"{ADVERBS}(?:felt|feel|was|am|grew|became|began to|could not bear|hated?|loved?|longed|dreaded|wept)\b"
REALISES = (
    rf"(?:{ADVERBS}(?:reali[sz]ed|began to (?:see|understand|suspect|doubt|fear|hope|believe|feel|comprehend))"
    rf"|(?:now|suddenly|at last) {KNOWS}|{KNOWS} (?:now|then|suddenly|at last))"
    r"(?: \w+ly| now)? (?:that|how|what|why) "
)
CHANGES = r"(?:had never (?:before )?(?:felt|been|known|loved|hated)|(?:could |was |felt )?no longer) "
PORTRAYS = r"was (?:\w+ly )?(?:so \w+ )?(?:an?|one of (?:those|the)) "
TURNING_POINT = re.compile(
    rf"[Ff](?:or the first time(?: in (?:all )?{POSSESSIVE} life)?|rom that (?:moment|hour|day|time)(?: on| forth)?),? "
    rf"(?=I |he |she |a (?:feeling|sense)|{NAMED} )"
)
PARTICULAR = re.compile(
    r"\b(?:I|me|my|mine|[Yy]ou|your|yours|thou|thy|thee|she|her|he|him|his|this|these|here|now|was|were|had|did|said"
    r"|would|could|to-?day|to-?night|to-?morrow|(?<=\w )it|sir|just|yet|such|going|got)\b|(?<=[a-z,;] )[A-Z]|\d"
)


def any_of(name: str) -> str:
    return f"(?:{'|'.join(sorted(listed(name)))})"


@cache
def personal() -> re.Pattern[str]:
    """A clause about one person. The group that matched last names the cue."""
    cues = {
        "decides": DECIDES,
        "vows": VOWS,
        "realises": REALISES,
        "changes": CHANGES,
        "portrays": PORTRAYS,
        "judges": r"(?:is|are) ",
        "feels": FEELS,
    }
    return re.compile(rf"{CLAUSE}{SUBJECT} (?:{'|'.join(f'(?P<{name}>{cue})' for name, cue in cues.items())})")


@cache
def general() -> re.Pattern[str]:
    """The start of a sentence that lays down how things are."""
    nouns = f"(?i:{any_of('general')})"
    subject = rf"(?:(?:An?|Every|No|All|Most|Few|Half the) (?:[a-z]+ )?)?{nouns}(?:['’]s [a-z]+| and [a-z]+)?"
    qualified = r"(?:,? (?:in|of|who|that|which|without|like) (?:[a-z]+,? ){0,5}?[a-z]+,?)?"
    verb = r"(?:is|are|never|always|must|can|cannot|seldom|ought|should|will (?:never|always)|makes?|do(?:es)? not)"
    others = (
        r"(?:We|One) (?:are all|all|never|always|seldom|can never|must all)|Nothing is (?:so|more)"
        r"|There is no(?:thing)? (?:[a-z]+ ){0,4}?(?:so|like|more|as)"
        r"|It is (?:always|never|better to|easier to|a truth)"
    )
    return re.compile(
        rf"""(?:[.!?][”"’']? |\n)[“"‘']?(?P<clause>(?:But |And |For )?)(?:{subject}{qualified} {verb}|{others}) """
    )
