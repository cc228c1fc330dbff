"""Names what a figure describes, in the voice of the one who asks: "my heart" is not the asker's."""

import re

from qgen.books.book import Book, Span
from qgen.figures.figure import Figure, Parse, Word
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed, listed
from qgen.questions.persons import PRONOUNS, antecedent
from qgen.questions.phrases import Phrase, after, noun_phrase, quoted, with_of
from qgen.questions.voices import Voice
from qgen.questions.wordings import message

LONGEST = 7  # words
LOOK_BACK = 30_000  # characters in which "Mutiny" is seen to be no name
SORTS = ("feeling", "mind", "face", "voice", "scene", "idea")
SELF = ("i", "me", "myself")
NAME = r"((?:Mrs?\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
WHOSE = re.compile(rf"^{NAME}['’]s | of {NAME}$")
PERSONAL = re.compile(
    r"\b(?:I|me|my|mine|myself|we|us|our|you|your|thou|thee|thy|thine|ye|him|his|her|its|them|their)\b", re.IGNORECASE
)


def topic_slots(text: str, figure: Figure, topic: Word, voice: Voice, person: str | None) -> dict[str, str]:
    """TOPIC, SUBJECT, IT and, for a face, FOCUS. For a narrator's self, OWNER and OWNED, which make those.

    A question never says "him" or "her smile": it has the name of that `person`, or leaves the topic out.
    """
    word = topic.text.lower()
    if word in PRONOUNS:
        return dict.fromkeys(("TOPIC", "SUBJECT", "IT"), person) if person else {}
    if word in SELF and voice.role == "narrator":
        return {"OWNER": "I"}
    named = _name(text, figure, topic)
    if named is None:
        return {}
    owner, _, owned = named.partition(" ")
    if person and owner in PRONOUNS:
        named = message("owned", owner=person, what=owned)
    elif owner in ("his", "her") and _needs_no_owner(figure.parse, topic):
        named = f"the {owned}"
    several = topic.xpos in ("NNS", "NNPS") or " and " in named
    it = "them" if several else named if topic.upos == "PROPN" or _is_person(topic) else "it"
    if owner == "my" and voice.role == "narrator" and not PERSONAL.search(owned):
        return {"OWNER": "my", "OWNED": owned, "IT": it}
    if PERSONAL.search(named) or owner in ("a", "an") or _is_label(topic, owner):
        return {}
    if named.startswith("the ") and topic.upos == "NOUN" and not (sort_of(topic.text) or sorts_of(figure.parse, topic)):
        return {}  # "the point" and "the vision" mean nothing out of their sentence
    slots = {"TOPIC": named, "SUBJECT": named, "IT": it}
    whose = WHOSE.search(named)
    if whose and not {"face", "voice", "mind"}.isdisjoint(sorts_of(figure.parse, topic)):
        slots["FOCUS"] = whose[1] or whose[2]
    return slots


def person_behind(book: Book, figure: Figure, topic: Word, voice: Voice) -> tuple[str, Span] | None:
    """Who is meant by a subject such as "she" or "his smile", and where the narration names them."""
    first = noun_phrase(figure.parse, topic)[0]
    own = first == topic or not {"face", "voice", "mind", "feeling"}.isdisjoint(sorts_of(figure.parse, topic))
    known = first.text.lower() in PRONOUNS and own and topic.relation.startswith("nsubj")
    return antecedent(book, figure.chapter, first.span) if known and voice.role in ("author", "narrator") else None


def sorts_of(parse: Parse, topic: Word) -> list[str]:
    if topic.text.lower() in PRONOUNS:
        return ["person", "pronoun"]
    if topic.text.lower() in (*SELF, "you", "we"):
        return ["person"]
    sorts = [sort for sort in SORTS if is_listed(topic.text, sort)]
    if "voice" in sorts and not parse.children(topic, "nmod:poss"):
        return []  # "the talk" is no one person's
    if not sorts and topic.upos == "NOUN" and is_listed(topic.text, "body") and parse.children(topic, "nmod:poss"):
        return ["face"]
    return sorts or ["person"] * (_is_person(topic) and topic.text != "people")


def _needs_no_owner(parse: Parse, topic: Word) -> bool:
    """One can ask about "the smile" or "the hat", but not about "the mind" or "the sister"."""
    seen = sort_of(topic.text) == "artifact" or not {"face", "voice"}.isdisjoint(sorts_of(parse, topic))
    return seen and not is_listed(topic.text, "mind")


def _is_label(topic: Word, article: str) -> bool:
    """A question should not itself call someone "the Italian"."""
    return article == "the" and topic.text.istitle() and topic.text.endswith(("an", "ans", "ese", "men"))


def _is_person(topic: Word) -> bool:
    named = topic.upos == "NOUN" and sort_of(topic.text) == "person" and not is_listed(topic.text, "mind")
    return named or is_listed(topic.text, "people")


def _name(text: str, figure: Figure, topic: Word) -> str | None:
    """The topic's noun phrase, made definite, and without its adjectives if it has many or one is the figure."""
    parse, vehicle = figure.parse, figure.parse.words[figure.vehicle]
    if topic.upos == "PRON" or is_listed(topic.text, "vague") or topic.relation in ("compound", "nmod:poss", "amod"):
        return None
    following = parse.words[topic.index + 1 : topic.index + 3]
    if len(following) == 2 and following[0].xpos in ("VBZ", "NNS") and following[1].xpos in ("VBD", "VBN"):
        return None  # "the shop fronts stood", with "fronts" taken for a verb
    own = noun_phrase(parse, topic)
    whole = _with_partner(parse, topic, with_of(parse, own))
    whole = own if vehicle in whole[len(own) :] or len(whole) > LONGEST else whole
    if _is_cut(parse, own, whole):
        return None
    owner = max((at + 1 for at, word in enumerate(own) if word.xpos in ("DT", "PRP$", "WP$", "POS")), default=0)
    adjectives = [word for word in own[owner:] if word.upos not in ("NOUN", "PROPN", "NUM") or word == vehicle]
    start = adjectives[-1].index - own[0].index + 1 if len(adjectives) > 1 or vehicle in adjectives else owner
    lead, rest = quoted(text, own[:owner]) or "", quoted(text, whole[start:])
    if (
        not rest
        or after(parse, own[0].index - 2) == "very"
        or any(word.text in ("certain", "'", "’") for word in own)  # not "the certain thoughts", nor "James remarks"
        or (own[0].text.lower() in listed("quantifiers") and own[0].text != "whose")
        or any(word.upos == "PUNCT" or word.xpos == "PRP" for word in whole[start:])
    ):
        return None
    things = topic.text.endswith("s") and sort_of(topic.text) == "artifact"
    # In mid-sentence, "Bowers" is somebody.
    common = is_listed(topic.text, "idea") or (things and (topic.index < 2 or not topic.text.istitle()))
    before = text[max(topic.span.start - LOOK_BACK, 0) : topic.span.start]
    common = common or (topic.upos == "PROPN" and before.count(f" {topic.text.lower()} ") > before.count(topic.text))
    proper = topic.upos == "PROPN" and not common
    if not owner:
        opens = all(word.upos == "PUNCT" for word in parse.words[max(own[0].index - 1, 0) : own[0].index])
        titled = proper and (whole[start].upos == "PROPN" or rest.istitle())  # "Big Tom" too
        rest = rest[0].lower() + rest[1:] if opens and not titled else rest
        # "The face", but not "the freedom".
        seen = sort_of(topic.text) not in (None, "feeling") or is_listed(topic.text, "face")
        counted = _is_past(parse) and (seen or topic.xpos in ("NNS", "NNPS")) and not is_listed(topic.text, "idea")
        counted = counted or own[0].upos == "NUM"
        if not counted and topic.relation == "conj":
            return None  # in "her eyes, brow and form", the owner is left behind
        return f"the {rest}" if counted and not proper else rest
    if vehicle in own and own[0].upos == "DET" and topic.text.istitle():
        return topic.text  # "the stern nurse Fate"
    if proper and whole == own and after(parse, own[-1].index) == "of":
        return rest  # "the London of those far-off days"
    particular = len(own) > 2 or any(word.xpos == "VBD" for word in parse.words)
    if lead.lower() == "this" and is_listed(topic.text, "idea"):
        return rest  # "this life"
    if lead.lower() in ("this", "that", "these", "those", "whose") or (lead.lower() in ("a", "an") and particular):
        return f"the {rest}"
    return (
        f"{lead if own[0].upos == 'PROPN' else lead.lower() if lead.isupper() else lead[0].lower() + lead[1:]} {rest}"
        if lead
        else None
    )


def _is_cut(parse: Parse, own: Phrase, whole: Phrase) -> bool:
    """Whether the name would be garbled, as "the hour of a calm" is by the loss of "deep and strange"."""
    if whole == own:
        return own[0].upos == "ADJ" and after(parse, own[0].index - 2) == "that"
    described = any(word.upos == "ADJ" for word in parse.words[whole[-1].index + 1 :][:1])
    return described or (own[0].text.lower() in ("a", "an") and len(whole) - len(own) > 4)


def _is_past(parse: Parse) -> bool:
    """In the present tense, "a woman" or "words" may be any at all."""
    return not any(word.xpos in ("VBZ", "VBP") for word in parse.words)


def _with_partner(parse: Parse, topic: Word, phrase: Phrase) -> Phrase:
    """Daisy and Jordan, and not Daisy alone."""
    joined = [word for word in parse.children(topic, "conj") if word.upos == topic.upos]
    near = joined and joined[0].index - phrase[-1].index <= 3 and parse.words[phrase[-1].index + 1].text == "and"
    near = near and after(parse, joined[0].index) != "of"
    return parse.words[phrase[0].index : noun_phrase(parse, joined[0])[-1].index + 1] if near else phrase
