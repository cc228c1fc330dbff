"""Reads a figure for its question: what can safely be said of its image, its topic and its kind."""

import re
from dataclasses import replace
from itertools import pairwise

from qgen.books.book import Book
from qgen.figures.figure import Figure, Word
from qgen.questions.glossary import COMMON, frequency, hard_words, sort_of
from qgen.questions.lexicon import Field, field_of, image_key, is_listed, listed
from qgen.questions.moments import Moment
from qgen.questions.phrases import NOUNS, Phrase, after, next_noun, noun_phrase, quoted
from qgen.questions.quoting import WORD, quotable
from qgen.questions.shapes import UNMARKED, quotable_parts, shape_of
from qgen.questions.slots import paper_slots
from qgen.questions.tidying import few_words, is_clean, is_statement, tidy_quote
from qgen.questions.topics import person_behind, sorts_of, topic_slots
from qgen.questions.vehicles import Shape
from qgen.questions.voices import Voice
from qgen.questions.weakness import doubts, is_weak

# Each threshold is measured by benchmarks/thresholds.py.
TOPIC_WITH_PARSE = 0.7  # the least confidence at which a topic is named, if the parse agrees
TOPIC_ALONE = 0.95  # and if it does not
KIND = 0.9  # the least confidence at which a wording relies on the kind

TOPIC_WITH_RIVAL = 0.9  # the least confidence at which a simile is given to one of a verb's subject and object
LOOK_BACK = 300  # characters
EQUATES = ("like", "copula", "apposition", "of")
EVERYDAY = 4.8  # on the Zipf scale
PLAIN = 5  # words in an image that stands without quotation marks
# On the scale of a figure's novelty, where a stock figure is 1 and a live one 2.
CLEAR = 0.08  # for each of the two things compared that a question could name
HUMAN = 0.08  # for bearing on someone's looks, mind or life
DOUBT = 0.15
WEAK = 0.4


def figure_moment(figure: Figure) -> Moment:
    """Enough to choose by. `describe` does the rest, for the few that are chosen."""
    shape, subject = shape_of(figure), image_key(figure.parse.words[figure.vehicle].text)
    topic = sure_topic(figure, shape)
    nameable = topic is not None and noun_phrase(figure.parse, topic)[0].upos != "PRON"
    named = nameable + bool(shape.phrases or shape.name == "verb")
    human = topic is not None and (topic.upos == "PROPN" or bool({*sorts_of(figure.parse, topic)} - {"scene"}))
    weak = is_weak(figure, shape, topic)
    strength = figure.novelty + CLEAR * named + HUMAN * human - DOUBT * doubts(figure, shape) - WEAK * weak
    facts = frozenset(["weak"] * weak)
    return Moment(figure.kind, figure.chapter, figure.sentence, figure.quote, strength, subject, figure, facts=facts)


def describe(book: Book, moment: Moment, figure: Figure, voice: Voice) -> Moment:
    """The moment with a tidy quote, and the slots and facts that wordings are chosen by."""
    text, shape = book.text, quotable_parts(figure, shape_of(figure))
    quote = tidy_quote(text, figure, shape)
    slots = {"WORDS": None if shape.name == UNMARKED else quoted(text, few_words(figure, shape, quote))}
    facts = {"figure", figure.pair.relation}
    if not is_clean(figure, quote):
        facts.add("ragged")
    elif is_statement(figure, quote):
        facts.add("statement")
    if not listed("sounds").isdisjoint(WORD.findall(quote.of(text))):
        facts.add("heard")
    if shape.negated:
        facts |= {"negated", *(name for name in ("like", "as-if") if name == shape.name)}
    else:
        topic = sure_topic(figure, shape)
        if topic and not _may_mislead(text, figure, shape, topic):
            facts |= _topic_facts(figure, shape, topic)
            name, named_at = person_behind(book, figure, topic, voice) or (None, None)
            moment = replace(moment, named_at=named_at)
            slots |= topic_slots(text, figure, topic, voice, name)
            facts -= {"about:pronoun"} if name else set()
        slots |= _phrase_slots(text, shape) | _pair_slots(text, figure, shape, "paired" in facts)
        facts |= set(filter(None, [shape.name, sure_kind(figure, shape, person="about:person" in facts)]))
        facts |= _image_facts(figure, shape)
        if shape.carrier and (field := _field(figure, shape.carrier)):
            slots |= {
                "TRAITS": field.traits,
                "FIELD": None if image_key(shape.carrier.text) in field.label else field.label,
            }
            facts.add(f"from:{field.name}")
    filled = {name: value for name, value in slots.items() if value is not None}
    return replace(moment, quote=quote, slots=filled, facts=frozenset(facts))


def sure_topic(figure: Figure, shape: Shape) -> Word | None:
    if figure.topic is None or figure.topic == figure.vehicle:
        return None
    topic = figure.parse.words[figure.topic]
    topic = (topic.relation == "flat" and figure.parse.head(topic)) or topic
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
        likes = sum(word.text == "like" for word in figure.parse.words[topic.index : figure.vehicle])
        tied = likes < 2 if shape.name == "like" else topic.relation == "nsubj"
        return not tied or topic.upos == "PRON" or topic.index > figure.vehicle
    if shape.name == "of":
        # Not "the influence" for "the poison of an influence", nor "fascinating babyhood".
        words = shape.phrases.get("AFTER_OF", ())
        return not words or any(word.upos in ("DET", "ADJ", "VERB") for word in words)
    near = text[max(figure.sentence.start - LOOK_BACK, 0) : figure.sentence.end].lower()
    if topic.text.lower() in ("she", "her") and not listed("called_she").isdisjoint(WORD.findall(near)):
        return True
    # In "the men wore chains like ghosts", either noun may be the ghosts.
    verb = figure.parse.head(topic)
    rivals = figure.parse.children(verb, "nsubj", "obj") if verb and topic.relation in ("nsubj", "obj") else []
    return shape.name == "like" and len(rivals) > 1 and figure.topic_confidence < TOPIC_WITH_RIVAL


def _phrase_slots(text: str, shape: Shape) -> dict[str, str | None]:
    slots = {name: quoted(text, phrase) for name, phrase in shape.phrases.items()}
    # A name taken for the vehicle is mostly a mistake.
    if (word := shape.carrier) and word.upos != "PROPN" and not is_listed(word.text, "plain") and _bears_thought(word):
        slots["WORD"] = quotable(text, word.span)
    if shape.name != "of" and _stands_alone(image := shape.phrases.get("IMAGE", ())):
        slots["THING"] = (quoted(text, image) or "").removeprefix("so many ") or None
    dull = [name for name in ("DETAIL", "GROUND") if is_listed(slots.get(name) or "", "plain")]
    dull += [name for name, words in slots.items() if re.search("--|—", words or "")]
    dull += ["DETAIL"] * (slots.get("DETAIL") or "").istitle()
    ground = slots.get("GROUND") or ""
    dull += ["GROUND"] * (frequency(ground) >= COMMON or ground in (slots.get("SIMILE") or ""))
    return {name: words for name, words in slots.items() if name not in dull}


def _bears_thought(word: Word) -> bool:
    """Alone, an everyday word such as "head" or "road" calls nothing to mind."""
    return frequency(word.text) < EVERYDAY


def _stands_alone(image: Phrase) -> bool:
    """Whether it makes sense out of the book, like "a taut rope" or "the tail of a comet", but not "the rope"."""
    said = " ".join(word.text for word in image)
    if not 0 < len(image) <= PLAIN or not said.islower() or any(word.upos in ("PRON", "PUNCT") for word in image):
        return False
    if hard_words(said, "teen") or any(a.upos == "NOUN" and b.upos == "VERB" for a, b in pairwise(image)):
        return False
    return bool(re.match(r"an? |some |so many |the .* of (?:an?|some) ", said)) or image[0].upos in ("NOUN", "ADJ")


def _pair_slots(text: str, figure: Figure, shape: Shape, paired: bool) -> dict[str, str | None]:
    """The pair is worth quoting only where it is known to be the figure."""
    if not (paired or (shape.name in ("verb", "adverb") and figure.pair.relation in ("obj", "advmod"))):
        return {}
    slots = paper_slots(text, figure.parse, figure.pair)
    if "…" in (slots["CLAUSE"] or "") and not figure.pair.relation.startswith("csubj"):
        del slots["CLAUSE"]  # what it leaves out is often the figure itself
    if re.search(r",| (?:that|which|who) ", slots["STRING"] or ""):
        del slots["STRING"]
    return slots


def _completes_verb(figure: Figure, comparison: Phrase) -> bool:
    """Whether the sentence would fall apart without it, as "Her hands were like paper" would."""
    last, following = comparison[-1].index, after(figure.parse, comparison[-1].index)
    if comparison[0].text.lower() != "like" and after(figure.parse, comparison[0].index) not in ("if", "though"):
        return True  # "as pale as milk" takes its "pale" with it, and "as … so" its other half
    if following in ("and", "or", "but") or (following == "," and after(figure.parse, last + 1) == "so"):
        return True
    if any(verb.index < comparison[0].index for word in comparison for verb in figure.parse.children(word, "cop")):
        return True
    before = [word for word in figure.parse.words[: comparison[0].index] if word.upos != "ADV" and word.text != "much"]
    return any(word.upos == "AUX" for word in before[-1:]) or any(is_listed(w.text, "linking") for w in before[-2:])


def _image_facts(figure: Figure, shape: Shape) -> set[str]:
    image, comparison = shape.phrases.get("IMAGE", ()), shape.phrases.get("SIMILE") or shape.phrases.get("AS_IF", ())
    lead = next_noun(figure.parse, image[0].index) if image else None
    holds = {
        "concrete": lead and sort_of(lead.text) not in (None, "feeling"),
        "bare": len(image) == 1,
        "detailed": sum(word.upos in ("NOUN", "VERB", "ADJ") for word in comparison) > 2,
        "needed": comparison and _completes_verb(figure, comparison),
    }
    return {fact for fact, true in holds.items() if true}


def _topic_facts(figure: Figure, shape: Shape, topic: Word) -> set[str]:
    facts = {f"about:{sort}" for sort in sorts_of(figure.parse, topic)}
    if topic in shape.about:
        facts.add("equated" if shape.name in EQUATES else "tied")
    elif shape.name == "like" and "IMAGE" in shape.phrases:
        facts.add("equated")
    if {topic.index, figure.vehicle} == {figure.pair.governor, figure.pair.dependent} and topic in shape.about:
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
