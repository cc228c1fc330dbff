"""What makes a teacher less likely to hand out a question unchanged, however good its moment.

The unit is that of a passage's flaws: 1 takes about two points from the chance that a model grader passes the question.
"""

import re
from math import log

from qgen.books.book import Book
from qgen.questions.care import awkward_words
from qgen.questions.glossary import IN_QUOTE, gloss, hard_words
from qgen.questions.memory import remembered
from qgen.questions.question import Level
from qgen.questions.quoting import length
from qgen.questions.setting import SCENES, Scene
from qgen.questions.speech import VERSE
from qgen.questions.stakes import WEIGHTY, charge

SERIOUS = 10  # a scene with this much against it is used only when nothing else is left
NAMELESS = 11  # "a character says"
UNVOICED = 4
LABELLED = 3  # "the storyteller" or "the letter writer"
AWKWARD = {"child": 12, "teen": 10, "adult": 5}
UNGLOSSED = 2.5  # for each hard word of the quote that has no gloss
HARD = {"child": 1, "teen": 0.8, "adult": 0.3}  # for each hard word of the passage
RAGGED = 3
EDGELESS = 3
LONG_SENTENCE = 45  # words
ENOUGH_STORY = 70  # words; a shorter passage seldom shows what is going on
CUT_BY_MARK = re.compile(r""" [“"‘']\w""")  # a quote has to stop at a quotation mark, even in mid-phrase
PHRASES = ("WORDS", "IMAGE", "SIMILE", "AS_IF", "DESCRIBED")
# Each counts by the logarithm of how often it comes in the passage.
STUMBLING_BLOCKS = {
    re.compile(r"[(\[{]"): 2.5,
    re.compile(r"[a-z]['’](?=[ ,.])(?<!s['’])|(?<=[a-z,] )['’][a-z]"): 1.5,  # dialect
    re.compile(r"\b[A-Z]{3,}\b|\d"): 0.7,
    VERSE: 8,  # its lines are run together
    re.compile(r"\b[Yy]our?\b"): 1,  # one side of a talk
}
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


@remembered(SCENES)
def drawbacks(book: Book, scene: Scene, level: Level) -> float:
    text, moment, voice = book.text, scene.moment, scene.voice
    shown = scene.passage.of(text)
    hard = hard_words(shown, level)
    unglossed = sum(gloss(word) is None for word in hard_words(moment.quote.of(text), level, IN_QUOTE))
    return (
        scene.flaws
        + NAMELESS * (voice.role == "character" and not voice.name)
        + UNVOICED * (voice.role == "unknown")
        + LABELLED * (voice.role == "narrator" and (voice.framed or voice.unspoken))
        + AWKWARD[level] * bool(awkward_words(text, scene.passage))
        + UNGLOSSED * unglossed
        + HARD[level] * (max(len(hard) - 1, 0) + sum(gloss(word) is None for word in hard))
        + sum(weight * log(1 + len(pattern.findall(shown))) for pattern, weight in STUMBLING_BLOCKS.items())
        + 0.6 * max(len(set(NAME.findall(shown))) - 2, 0)  # a crowd, or a string of allusions
        + 6 * bool(CUT_BY_MARK.match(text, moment.quote.end))
        + (_of_figure(text, scene) if moment.figure else _of_story(text, scene))
        + (drawbacks(book, scene.earlier, level) if scene.earlier else 0)
    )


def _of_figure(text: str, scene: Scene) -> float:
    """An image is hard to ask about if it has no clear edges, is lost in a long sentence, or turns on a name."""
    moment = scene.moment
    return (
        RAGGED * ("ragged" in moment.facts)
        + 2 * text.startswith(" ", moment.quote.end)
        + EDGELESS * ("statement" not in moment.facts and moment.slots.keys().isdisjoint(PHRASES))
        + (length(text, moment.sentence) > LONG_SENTENCE)
        + 2 * (scene.voice.role == "character")
        + 2 * moment.facts.isdisjoint(("detailed", "as-if"))  # a slight image
        + 2 * (not moment.facts.isdisjoint(("compound", "verb", "adjective", "adverb")))  # a single word
        + bool(NAME.search(moment.quote.of(text)))
    )


def _of_story(text: str, scene: Scene) -> float:
    moment = scene.moment
    at_stake = not moment.facts.isdisjoint(("weighty", "earnest"))
    return (
        at_stake * max(WEIGHTY - charge(scene.passage.of(text)), 0)  # what was at stake has been left out
        + 0.08 * max(ENOUGH_STORY - length(text, scene.passage), 0)
        + 2 * (moment.kind in ("remark", "verdict"))
        + 2 * (moment.kind in ("turn", "introduction") and moment.facts.isdisjoint(("alone", "inward")))
        + 3 * ("scrap" in moment.facts)
    )
