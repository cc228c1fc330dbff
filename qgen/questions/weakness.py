"""Tells which figures would make a poor question, however fresh the models find them."""

from qgen.figures.figure import Figure, Word
from qgen.questions.lexicon import is_listed
from qgen.questions.phrases import NOUNS
from qgen.questions.vehicles import Shape


def is_weak(figure: Figure, shape: Shape, topic: Word | None) -> bool:
    if shape.negated or is_listed(figure.parse.words[figure.vehicle].text, "sniggered_at"):
        return True
    if any(_starts_a_line(figure, word) for word in figure.parse.words[1:] if figure.quote.holds(word.span)):
        return True
    image = [word for word in shape.phrases.get("IMAGE", ()) if word.upos != "DET"]
    worn = len(image) == 1 and is_listed(image[0].text, "worn")
    literal = topic is not None and any(word.text == topic.text.lower() and word.upos == "NOUN" for word in image)
    # The passage alone will not say who is meant.
    alludes = any(word.upos == "PROPN" for word in image[-1:])
    return shape.name == "like" and (worn or literal or alludes)


def _starts_a_line(figure: Figure, word: Word) -> bool:
    """A capital on a verb or a small word in mid-sentence marks verse, which is seldom the story's own."""
    if not word.text.istitle() or word.upos in (*NOUNS, "ADJ") or word.text == "I":
        return False
    return figure.parse.words[word.index - 1].text == "," or figure.parse.words[word.index - 1].text.islower()
