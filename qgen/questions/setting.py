"""Sets a moment in its passage, with all that a wording may say about it."""

from dataclasses import dataclass

from qgen.books.book import Book, Span
from qgen.questions.care import has_slur, is_grim, is_sensitive
from qgen.questions.cast import cast_lately
from qgen.questions.images import describe
from qgen.questions.memory import remembered
from qgen.questions.moments import Moment
from qgen.questions.passages import passage_around
from qgen.questions.quoting import quotable
from qgen.questions.voices import Voice, voice_at
from qgen.questions.wordings import message

SCENES = 1_000  # remembered for each book
FEW = 13  # words
ROLES = {"author": "told", "narrator": "narrated", "character": "spoken", "unknown": "unvoiced"}


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    moment: Moment
    voice: Voice
    passage: Span
    earlier: "Scene | None"
    quote: str | None  # None if it cannot stand in quotation marks
    flaws: float  # how far the passage is from standing on its own
    has_slur: bool

    def shown(self, text: str) -> str:
        """Every word of the book that the reader will see."""
        return self.passage.of(text) + (f"\n{self.earlier.shown(text)}" if self.earlier else "")


@remembered(SCENES)
def scene_of(book: Book, moment: Moment) -> Scene:
    text, figure = book.text, moment.figure
    voice = voice_at(book, moment.chapter, figure.parse.words[figure.vehicle].span if figure else moment.quote)
    moment = describe(book, moment, figure, voice) if figure else moment
    passage, flaws = passage_around(book, moment.chapter, moment.sentence, moment.named_at or voice.tag)
    earlier = scene_of(book, moment.earlier) if moment.earlier else None
    slur = has_slur(passage.of(text)) or bool(earlier and earlier.has_slur)
    return Scene(moment, voice, passage, earlier, quotable(text, moment.quote), flaws, slur)


def slots_of(text: str, scene: Scene, author: dict[str, str]) -> dict[str, str]:
    slots = {**author, **scene.moment.slots}
    if (quote := scene.quote) and "ragged" not in scene.moment.facts:
        slots["QUOTE"] = quote
        if quote.count(" ") < FEW and not scene.moment.figure:
            slots["WORDS"] = quote
    role, name = scene.voice.role, scene.voice.name
    if role == "character":
        named = message("narrator") if name == "I" else name
        slots |= {"WHO": named or message("character"), "SPEAKER": named or message("speaker")}
    elif role != "unknown":
        slots["WHO"] = scene.voice.teller if role == "narrator" else author["AUTHOR"]
    if role == "narrator":
        slots["TELLER"] = scene.voice.teller
    if owner := slots.pop("OWNER", None):
        # "The narrator compares the narrator to" cannot be said, so a wording may have one or the other.
        slots.pop("WHO", None)
        teller = scene.voice.teller
        own = teller if owner == "I" else message("owned", owner=teller, what=slots.pop("OWNED"))
        slots = {"IT": own, **slots, "TOPIC": own, "SUBJECT": own}
    return slots


@remembered(SCENES)
def facts_of(book: Book, scene: Scene) -> frozenset[str]:
    moment = scene.moment
    facts = {*moment.facts, ROLES[scene.voice.role]}
    if moment.figure is None:
        facts.add(moment.kind)
    if scene.voice.name:
        facts.add("named")
    if scene.voice.unspoken:
        facts.add("unspoken")
    if _is_character(book, moment):
        facts.add("about:person")
    if "OWNER" in moment.slots:
        facts.add("about:narrator")
    if is_sensitive(scene.shown(book.text)) or is_grim(book, moment.chapter):
        facts.add("sensitive")
    return frozenset(facts)


def _is_character(book: Book, moment: Moment) -> bool:
    """A name may be a town's or a ship's. It is a person's if its owner has been seen to speak or think."""
    topic = moment.slots.get("TOPIC", "") if moment.figure else ""
    return topic[:1].isupper() and topic in cast_lately(book, moment.chapter)
