"""Reads a figure for its question: the words to quote, the two things compared, and what can safely be said."""

import re
from dataclasses import replace

from qgen.books.book import Span
from qgen.figures.figure import LONGEST_QUOTE, Figure, Word
from qgen.questions.lexicon import field_of, image_key, is_listed, listed
from qgen.questions.moments import Moment
from qgen.questions.phrases import NOUNS, Phrase, after, hangs, noun_phrase, with_of
from qgen.questions.quoting import between_marks, length, quotable
from qgen.questions.shapes import Shape, shape_of
from qgen.questions.slots import NEGATIONS, paper_slots
from qgen.questions.voices import Voice

# Each threshold is measured by benchmarks/thresholds.py.
TOPIC_WITH_PARSE = 0.5  # the least confidence at which a topic is named, if the parse agrees
TOPIC_ALONE = 0.9  # and if it does not
KIND = 0.8  # the least confidence at which a wording relies on the kind
EQUATES = ("like", "copula", "apposition", "of")
TOPIC_SORTS = ("feeling", "mind", "face", "voice", "scene", "idea")
PRONOUNS = {"he": "him", "him": "him", "himself": "him", "she": "her", "her": "her", "herself": "her"}
SUBJECTS = {"him": "he", "her": "she", "them": "they"}
PERSONAL = re.compile(r"\b(?:I|me|my|mine|myself|we|us|our|you|your|thou|thee|thy|thine|ye)\b", re.IGNORECASE)


def figure_moment(figure: Figure) -> Moment:
    """Enough to choose by. `describe` does the rest, for the few that are chosen."""
    subject = image_key(figure.parse.words[figure.vehicle].text)
    return Moment(figure.kind, figure.chapter, figure.sentence, figure.quote, figure.novelty, subject, figure)


def describe(text: str, moment: Moment, figure: Figure, voice: Voice) -> Moment:
    """The moment with a tidy quote, and the slots and facts that wordings are chosen by."""
    parse, shape = figure.parse, shape_of(figure)
    vehicle = parse.words[figure.vehicle]
    quote = tidy_quote(text, figure, shape)
    slots: dict[str, str | None] = {"WORD": quotable(text, vehicle.span)}
    slots |= {name: _quoted(text, phrase) for name, phrase in shape.phrases.items()}
    facts = {"figure", figure.pair.relation, *filter(None, [shape.name])}
    if shape.negated:
        facts.add("negated")
        return replace(moment, quote=quote, slots=_filled({"WORD": slots["WORD"]}), facts=frozenset(facts))
    slots |= paper_slots(text, parse, figure.pair)
    for name in ("DETAIL", "GROUND"):
        if is_listed(slots.get(name) or "", "plain"):
            del slots[name]
    if topic := sure_topic(figure, shape):
        named = _topic_slots(text, figure, topic, voice)
        slots |= named
        facts |= _topic_facts(topic, named)
        if topic in shape.about:
            facts.add("equated" if shape.name in EQUATES else "tied")
        if {topic.index, vehicle.index} == {figure.pair.governor, figure.pair.dependent}:
            facts.add("paired")
    if shape.name in EQUATES[:3] and "IMAGE" in shape.phrases:
        slots["THING"] = _thing(text, shape.phrases["IMAGE"])
    if (field := field_of(vehicle.text, vehicle.upos)) and not _same_field(figure, field.name):
        slots |= {"FIELD": field.label, "TRAITS": field.traits}
        facts.add(f"from:{field.name}")
    if kind := sure_kind(figure, shape, person="about:person" in facts):
        facts.add(kind)
    return replace(moment, quote=quote, slots=_filled(slots), facts=frozenset(facts))


def sure_topic(figure: Figure, shape: Shape) -> Word | None:
    if figure.topic is None or figure.topic == figure.vehicle:
        return None
    topic = figure.parse.words[figure.topic]
    inside = shape.name in ("like", "copula") and topic in shape.phrases.get("IMAGE", ())
    least = TOPIC_WITH_PARSE if topic in shape.about else TOPIC_ALONE
    return topic if figure.topic_confidence >= least and topic.upos in (*NOUNS, "PRON") and not inside else None


def sure_kind(figure: Figure, shape: Shape, person: bool) -> str | None:
    marked = shape.name in ("like", "as-if")
    if figure.kind == "simile":
        return figure.kind if marked else None
    unlikely = marked or (person and figure.kind == "personification")
    return figure.kind if figure.kind_confidence >= KIND and not unlikely else None


def tidy_quote(text: str, figure: Figure, shape: Shape) -> Span:
    """The scanner's quote, moved to the edges of phrases and kept to one side of any quotation mark."""
    parse = figure.parse
    words, vehicle = parse.words, parse.words[figure.vehicle]
    inside = [word.index for word in words if figure.quote.start < word.span.end and word.span.start < figure.quote.end]
    first, last = min(vehicle.index, *inside), max(vehicle.index, *inside)

    def widen(start: int, end: int) -> None:
        nonlocal first, last
        start, end = min(start, first), max(end, last)
        if length(text, Span(words[start].span.start, words[end].span.end)) <= LONGEST_QUOTE:
            first, last = start, end

    for phrase in shape.phrases.values():
        widen(phrase[0].index, phrase[-1].index)
    for word in words[first : first + 4]:
        if word.upos in NOUNS:
            widen(noun_phrase(parse, word)[0].index, last)
    for word in words[max(first - 4, 0) : first]:
        if word.text.lower() in NEGATIONS and all(w.upos != "PUNCT" for w in words[word.index : first]):
            widen(word.index, last)
    marks = [-1, *(word.index for word in words if word.upos == "PUNCT" and word.xpos != "HYPH"), len(words)]
    opening, close = max(at for at in marks if at <= first) + 1, min(at for at in marks if at >= last) - 1
    # A few more words are a small price for a quote that starts and stops where the sentence breathes.
    if first - opening <= (5 if last - first < 6 else 2):
        widen(opening, last)
    if close - last <= (5 if last - first < 6 else 3):
        widen(first, close)
    if words[last].upos in NOUNS:
        widen(first, with_of(parse, (words[last],))[-1].index)
    while last > vehicle.index and (hangs(parse, words[last]) or words[last].upos == "PUNCT"):
        last -= 1
    while first < vehicle.index and (words[first].upos in ("CCONJ", "PUNCT") or words[first].xpos in ("WDT", "POS")):
        first += 1
    # "Don't" is two words to the parser.
    while first and words[first - 1].span.end == words[first].span.start and words[first - 1].upos != "PUNCT":
        first -= 1
    last += after(parse, last) in ("n't", "n’t")
    quote = between_marks(text, Span(words[first].span.start, words[last].span.end), vehicle.span)
    return quote if quote.start < quote.end and length(text, quote) <= LONGEST_QUOTE else vehicle.span


def _topic_slots(text: str, figure: Figure, topic: Word, voice: Voice) -> dict[str, str | None]:
    """TOPIC, SUBJECT and IT name what is described, in the question's own voice: "my heart" is not the asker's."""
    word = topic.text.lower()
    if word in PRONOUNS:
        return {"TOPIC": PRONOUNS[word], "SUBJECT": SUBJECTS[PRONOUNS[word]], "IT": PRONOUNS[word]}
    if word in ("i", "me", "myself") and voice.role == "narrator":
        return {"OWNER": "I"}
    if topic.upos == "PRON" or is_listed(word, "vague") or topic.relation in ("compound", "nmod:poss"):
        return {}
    phrase = with_of(figure.parse, noun_phrase(figure.parse, topic))
    named = _quoted(text, phrase)
    if named is None or len(phrase) > 7 or any(w.upos == "PUNCT" for w in phrase):
        return {}
    if any(w.index == figure.vehicle for w in phrase):
        if phrase[0].xpos not in ("DT", "PRP$") or figure.vehicle > topic.index:
            return {}
        rest = phrase[
            max(figure.vehicle + 1, topic.index - (phrase[topic.index - phrase[0].index - 1].upos == "NOUN"))
            - phrase[0].index :
        ]
        named = f"{phrase[0].text} {_quoted(text, rest)}"
    lead, space, others = named.partition(" ")
    if lead.lower() in listed("quantifiers"):
        return {}
    if lead.lower() in ("a", "an", "this", "that", "these", "those") and others:
        lead = "the"
    elif (
        phrase[0].upos != "PROPN" and phrase[0].index == next(w.index for w in figure.parse.words if w.upos != "PUNCT")
    ) or phrase[0].xpos in ("DT", "PRP$"):
        lead = lead.lower()
    plural = topic.xpos in ("NNS", "NNPS")
    person = topic.upos == "PROPN" or is_listed(word, "people")
    named = lead + space + others
    it = "them" if plural else named if person else "it"
    if lead == "my" and voice.role == "narrator" and not PERSONAL.search(others):
        return {"OWNER": "my", "OWNED": others, "IT": it}
    return {} if PERSONAL.search(named) else {"TOPIC": named, "SUBJECT": named, "IT": it}


def _topic_facts(topic: Word, named: dict[str, str | None]) -> set[str]:
    word = topic.text.lower()
    facts = {f"about:{sort}" for sort in TOPIC_SORTS if is_listed(word, sort)}
    if word in (*PRONOUNS, "i", "me", "myself", "you", "we") or is_listed(word, "people"):
        return {"about:person"} | ({"about:pronoun"} if topic.upos == "PRON" else set())
    return facts


def _thing(text: str, image: Phrase) -> str | None:
    """The image, if it can stand in a sentence of ours without quotation marks."""
    general = image[0].text.lower() in ("a", "an") or image[0].upos in ("NOUN", "ADJ")
    plain = len(image) <= 6 and not any(word.upos in ("PRON", "PUNCT") or word.xpos == "PRP$" for word in image)
    thing = _quoted(text, image)
    return thing if general and plain and thing and thing[0].islower() else None


def _same_field(figure: Figure, name: str) -> bool:
    """Waves that are "like a wall of water" borrow nothing from the sea."""
    topic = None if figure.topic is None else figure.parse.words[figure.topic]
    field = topic and field_of(topic.text, topic.upos)
    return bool(field and field.name == name)


def _quoted(text: str, phrase: Phrase) -> str | None:
    return quotable(text, Span(phrase[0].span.start, phrase[-1].span.end)) if phrase else None


def _filled(slots: dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in slots.items() if value is not None}
