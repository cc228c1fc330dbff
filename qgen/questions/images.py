"""Reads a figure for its question: what can safely be said of its image, its topic and its kind."""

import re
from dataclasses import replace

from qgen.figures.figure import Figure, Word
from qgen.questions.glossary import is_common, sort_of
from qgen.questions.lexicon import Field, field_of, image_key, is_listed, listed
from qgen.questions.moments import Moment
from qgen.questions.phrases import FINITE, NOUNS, after, next_noun, noun_phrase, quoted
from qgen.questions.quoting import WORD, quotable
from qgen.questions.shapes import PLAIN, Shape, shape_of
from qgen.questions.slots import paper_slots
from qgen.questions.tidying import is_statement, tidy_quote
from qgen.questions.topics import sorts_of, topic_slots
from qgen.questions.voices import Voice

# Each threshold is measured by benchmarks/thresholds.py.
TOPIC_WITH_PARSE = 0.5  # the least confidence at which a topic is named, if the parse agrees
TOPIC_ALONE = 0.7  # and if it does not
KIND = 0.8  # the least confidence at which a wording relies on the kind

TOPIC_WITH_RIVAL = 0.9  # the least confidence at which a simile is given to one of a verb's subject and object
LOOK_BACK = 300  # characters
EQUATES = ("like", "copula", "apposition", "of")


def figure_moment(figure: Figure) -> Moment:
    """Enough to choose by. `describe` does the rest, for the few that are chosen."""
    subject = image_key(figure.parse.words[figure.vehicle].text)
    return Moment(figure.kind, figure.chapter, figure.sentence, figure.quote, figure.novelty, subject, figure)


def is_clear(figure: Figure) -> bool:
    """Whether a question could name what the figure describes, and so be a better one."""
    shape = shape_of(figure)
    topic = sure_topic(figure, shape)
    return bool(topic and topic in shape.about and shape.phrases and not shape.negated)


def describe(text: str, moment: Moment, figure: Figure, voice: Voice) -> Moment:
    """The moment with a tidy quote, and the slots and facts that wordings are chosen by."""
    parse, shape = figure.parse, shape_of(figure)
    carrier = shape.carrier or parse.words[figure.vehicle]
    # A name taken for the vehicle is mostly a mistake, unless something is compared to it.
    slots = {} if carrier.upos == "PROPN" and "IMAGE" not in shape.phrases else {"WORD": quotable(text, carrier.span)}
    facts = {"figure", figure.pair.relation, *filter(None, [shape.name])}
    if shape.negated:
        facts = facts - {"verb", "adjective", "adverb", "passive", "copula"} | {"negated"}
    else:
        topic = sure_topic(figure, shape)
        topic = None if topic and _may_mislead(text, figure, shape, topic) else topic
        facts |= _topic_facts(figure, shape, topic) if topic else set()
        slots |= topic_slots(text, figure, topic, voice) if topic else {}
        # "X of Y" is as often a mere part of the image, like "the furniture of his room".
        slots |= _phrase_slots(text, shape) if shape.name != "of" or "equated" in facts else {}
        # The pair is worth quoting only where it is known to be the figure.
        if "paired" in facts or (shape.name in ("verb", "adverb") and figure.pair.relation in ("obj", "advmod")):
            slots |= paper_slots(text, parse, figure.pair)
            if "…" in (slots["CLAUSE"] or "") and not figure.pair.relation.startswith("csubj"):
                del slots["CLAUSE"]  # what it leaves out is often the figure itself
            if re.search(r",| (?:that|which|who) ", slots["STRING"] or ""):
                del slots["STRING"]
        lead = next_noun(parse, shape.phrases["IMAGE"][0].index) if "IMAGE" in shape.phrases else None
        if lead and sort_of(lead.text) not in (None, "feeling"):
            facts.add("concrete")
        if field := _field(figure, carrier):
            named = image_key(carrier.text) in field.label
            slots |= {"TRAITS": field.traits} | ({} if named else {"FIELD": field.label})
            facts.add(f"from:{field.name}")
        facts |= set(filter(None, [sure_kind(figure, shape, person="about:person" in facts)]))
    quote = tidy_quote(text, figure, shape)
    if is_statement(parse, quote):
        facts.add("statement")
    elif next(word for word in parse.words if word.span.end > quote.start).xpos in (*FINITE, "VB"):
        facts.add("fragment")
    filled = {name: value for name, value in slots.items() if value is not None}
    return replace(moment, quote=quote, slots=filled, facts=frozenset(facts))


def sure_topic(figure: Figure, shape: Shape) -> Word | None:
    if figure.topic is None or figure.topic == figure.vehicle:
        return None
    topic = figure.parse.words[figure.topic]
    inside = shape.name in ("like", "copula") and topic in shape.phrases.get("IMAGE", ())
    aside = topic.relation in ("obl", "nmod", "conj") or (topic.upos == "PRON" and topic.relation == "obj")
    if aside and topic not in shape.about:
        return None
    least = TOPIC_WITH_PARSE if topic in shape.about else TOPIC_ALONE
    return topic if figure.topic_confidence >= least and topic.upos in (*NOUNS, "PRON") and not inside else None


def sure_kind(figure: Figure, shape: Shape, person: bool) -> str | None:
    marked = shape.name in ("like", "as-if")
    if figure.kind == "simile":
        return figure.kind if marked else None
    unlikely = marked or (person and figure.kind == "personification")
    return figure.kind if figure.kind_confidence >= KIND and not unlikely else None


def _may_mislead(text: str, figure: Figure, shape: Shape, topic: Word) -> bool:
    """Whether a topic that the model is sure of is still of a sort that is often wrong."""
    if topic not in shape.about:
        return topic.upos == "PRON" or topic.index > figure.vehicle
    near = text[max(figure.sentence.start - LOOK_BACK, 0) : figure.sentence.end].lower()
    if topic.text.lower() in ("she", "her") and not listed("called_she").isdisjoint(WORD.findall(near)):
        return True
    # In "the men wore chains like ghosts", either noun may be the ghosts.
    verb = figure.parse.head(topic)
    rivals = figure.parse.children(verb, "nsubj", "obj") if verb and topic.relation in ("nsubj", "obj") else []
    return shape.name == "like" and len(rivals) > 1 and figure.topic_confidence < TOPIC_WITH_RIVAL


def _phrase_slots(text: str, shape: Shape) -> dict[str, str | None]:
    slots = {name: quoted(text, phrase) for name, phrase in shape.phrases.items()}
    dull = [name for name in ("DETAIL", "GROUND") if is_listed(slots.get(name) or "", "plain")]
    dull += [name for name, words in slots.items() if re.search("--|—", words or "")]
    dull += [name for name in ("IMAGE", "THING") if (slots.get(name) or "").endswith((" it", " them"))]
    dull += ["DETAIL"] * (slots.get("DETAIL") or "").istitle()
    dull += ["GROUND"] * is_common(slots.get("GROUND") or "")
    if thing := shape.phrases.get("THING"):
        general = thing[0].text in ("a", "an", "some") or (thing[0].upos in ("NOUN", "ADJ") and thing[0].text.islower())
        personal = any(word.upos in ("PRON", "PUNCT") or word.xpos == "PRP$" for word in thing)
        dull += ["THING"] * (personal or not general or len(thing) > PLAIN)
    return {name: words for name, words in slots.items() if name not in dull}


def _topic_facts(figure: Figure, shape: Shape, topic: Word) -> set[str]:
    facts = {f"about:{sort}" for sort in sorts_of(figure.parse, topic)}
    if topic in shape.about:
        facts.add("equated" if shape.name in EQUATES else "tied")
    if {topic.index, figure.vehicle} == {figure.pair.governor, figure.pair.dependent}:
        facts.add("paired")
    return facts


def _field(figure: Figure, carrier: Word) -> Field | None:
    parse = figure.parse
    # "A pillar of salt" is not food, and waves "like a flood" borrow nothing from water.
    lead = after(parse, noun_phrase(parse, carrier)[0].index - 2)
    if carrier.relation == "compound" or lead == "of" or carrier.text.istitle():
        return None
    field = field_of(carrier.text, carrier.upos)
    topic = None if figure.topic is None else parse.words[figure.topic]
    return None if topic and field == field_of(topic.text, topic.upos) else field
