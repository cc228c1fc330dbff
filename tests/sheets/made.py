"""Questions on an invented book, for testing what is done with questions apart from how they are found."""

from qgen.questions.question import BookFacts, Gloss, Passage, Question, QuestionSet


def question(passage, quote, text, **fields):
    return Question(
        **{
            "id": quote,
            "text": text,
            "chapter": 1,
            "chapter_title": "Chapter I",
            "place": "near the start",
            "quote": quote,
            "sentence": passage,
            "passage": passage,
            "quote_start": passage.index(quote),
            "short_passage": passage.split("\n\n")[-1],
            "kind": "metaphor",
            "relation": "nsubj",
            "novelty": 2.718,
            "template": "made",
            "follow_ups": ("Picture it. What do you notice?", "Why put it that way here?"),
            "follow_up_steps": ("picture", "why"),
            "hint": "Start with the thing itself. What is it like?",
            "listen_for": "A quality that the two things share.",
        }
        | fields
    )


BAROMETER = question(
    "Mr. Orrin had come down late again, and nobody at the table dared to ask why.\n\n"
    "“Your uncle is a _perfect_ barometer,” said Nell. “One tap, and he drops to Stormy.”",
    "Your uncle is a _perfect_ barometer",
    "Nell calls the uncle “a _perfect_ barometer”. What is Nell getting at?",
    vehicle="barometer",
    topic="uncle",
    follow_ups=(
        "Picture a barometer. What do you notice?",
        "How much of that fits the uncle?",
        "Who in your own life does this bring to mind, if anyone?",
    ),
    follow_up_steps=("picture", "carry", "life"),
    hint="Think of what a barometer does. What moves it?",
    glosses=(Gloss("barometer", "an instrument that measures the pressure of the air"),),
)
FERRY = question(
    "All night the ferry fretted at its rope like a dog left outside a shop, and Nell lay awake and listened to it.",
    "the ferry fretted at its rope like a dog left outside a shop",
    "The ferry is “like a dog left outside a shop”. What does that let you hear?",
    chapter=2,
    chapter_title="Chapter II",
    place="in the middle",
    kind="simile",
    vehicle="dog",
    topic="ferry",
)
GRIEF = question(
    "After the funeral, grief moved into the house and took the best chair. They walked round it for a year.",
    "grief moved into the house and took the best chair",
    "What sort of guest is grief here?",
    chapter=3,
    chapter_title="Chapter III",
    place="near the end",
    kind="personification",
    vehicle="moved",
    topic="grief",
    sensitive=True,
)
LINK = question(
    "In April she cast off the rope herself, and the ferry bounded out across the water.",
    "the ferry bounded out",
    "The ferry is back. What has changed?",
    chapter=4,
    chapter_title="Chapter IV",
    kind="link",
    earlier=Passage(2, "Chapter II", FERRY.passage, 10, 39),
)
BOOK = BookFacts("The Ferry House", None, 9000, 4)
QUESTIONS = QuestionSet(BOOK, (BAROMETER, FERRY, GRIEF, LINK))
