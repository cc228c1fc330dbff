import pytest

from qgen.books.book import Book, Chapter, Span
from qgen.books.sentences import sentences
from qgen.figures.figure import Figure, Pair, Parse, Word
from qgen.questions.compose import compose
from qgen.questions.images import figure_moment
from qgen.questions.question import Request
from qgen.questions.setting import facts_of, scene_of, slots_of

UNIVERSAL = {
    "NNP": "PROPN",
    "NN": "NOUN",
    "VB": "VERB",
    "JJ": "ADJ",
    "RB": "ADV",
    "PRP": "PRON",
    "WP": "PRON",
    "WDT": "PRON",
}
UNIVERSAL |= {"DT": "DET", "IN": "ADP", "CC": "CCONJ", "MD": "AUX", "POS": "PART", "TO": "PART", "CD": "NUM"}
THINGS = """kettle ladder lantern anvil barrel candle drum feather gate hammer icicle jug kite lemon mirror needle
onion pebble quilt ribbon saddle thimble violin wagon"""


def book_of(*chapters, author="Ada Quill"):
    text, made = "", []
    for number, chapter in enumerate(chapters, 1):
        text += "\n\n" * bool(text)
        span = Span(len(text), len(text) + len(chapter))
        made.append(Chapter(number, f"Chapter {number}", str(number), span, len(chapter.split())))
        text += chapter
    return Book("A Test", author, text, tuple(made))


def figure_of(book, tree, vehicle, topic=None, *, kind="metaphor", quote=None, pair=None, start=0, **scores):
    """A figure with a correct parse, written as word/tag/head/relation with heads counted from 1."""
    words, at = [], book.text.index(tree.split("/")[0], start)
    for index, token in enumerate(tree.split()):
        text, tag, head, relation = token.split("/")
        at = book.text.index(text, at)
        upos = next((upos for prefix, upos in UNIVERSAL.items() if tag.startswith(prefix)), "PUNCT")
        upos = "AUX" if relation.startswith(("aux", "cop")) else upos
        words.append(
            Word(index, text, Span(at, at + len(text)), upos, tag, int(head) - 1 if head != "0" else None, relation)
        )
        at += len(text)
    named = {word.text: word for word in words}
    carrier = named[vehicle]
    dependent = named[pair or (topic if carrier.head is None else vehicle)]
    chapter = next(chapter for chapter in book.chapters if chapter.span.holds(carrier.span))
    first = book.text.index(quote, words[0].span.start) if quote else words[0].span.start
    return Figure(
        chapter=chapter.number,
        sentence=next(sentence for sentence in sentences(book, chapter) if sentence.holds(carrier.span)),
        quote=Span(first, first + len(quote) if quote else words[-1].span.end),
        parse=Parse(tuple(words)),
        pair=Pair(dependent.relation, dependent.head, dependent.index),
        vehicle=carrier.index,
        topic=named[topic].index if topic else None,
        kind=kind,
        **{"topic_confidence": 0.95, "kind_confidence": 0.95, "novelty": 2.0, "live": 0.9, "scan": 1.0} | scores,
    )


@pytest.fixture(scope="session")
def make_book():
    return book_of


@pytest.fixture(scope="session")
def make_figure():
    return figure_of


@pytest.fixture(scope="session")
def ask():
    def questions(book, figures=(), **wanted):
        return compose(book, figures, Request(**{"chapters": tuple(c.number for c in book.chapters)} | wanted))

    return questions


@pytest.fixture(scope="session")
def known():
    """The slots and facts that wordings are offered for the one figure of a text."""

    def slots_and_facts(text, *figure, **options):
        book = book_of(text)
        scene = scene_of(book, figure_moment(figure_of(book, *figure, **options)))
        return slots_of(book.text, scene, {"AUTHOR": "Quill", "HE_SHE": "Quill"}), facts_of(book, scene)

    return slots_and_facts


@pytest.fixture(scope="session")
def similes():
    """A book of four chapters, each with six similes that grow weaker as the book goes on."""
    things = THINGS.split()
    filler = "The road ran on between the hedges. " * 12
    paragraphs = [f"{filler}The house stood like the {thing}. {filler.strip()}" for thing in things]
    book = book_of(*("\n\n".join(paragraphs[at : at + 6]) for at in range(0, 24, 6)))
    tree = "The/DT/2/det house/NN/3/nsubj stood/VBD/0/root like/IN/6/case the/DT/6/det {}/NN/3/obl"
    return book, [
        figure_of(
            book,
            tree.format(thing),
            thing,
            "house",
            kind="simile",
            start=book.text.index(f"The house stood like the {thing}"),
            novelty=2.2 - 0.01 * order,
        )
        for order, thing in enumerate(things)
    ]
