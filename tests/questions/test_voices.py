import pytest

from qgen.books.book import Span
from qgen.questions.passages import passage_around, sentences_near, short_passage
from qgen.questions.voices import voice_at

TOLD = "I walked home. My feet were sore, and nobody waited for me.\n\n"


def place(book, words):
    return Span(at := book.text.index(words), at + len(words))


@pytest.mark.parametrize(
    ("text", "role", "name"),
    [
        ("The town was a weathercock.", "author", None),
        (TOLD + "The town was a weathercock.", "narrator", None),
        ("“What a weathercock he is,” said Nora quietly.", "character", "Nora"),
        ('"What a weathercock he is!" Mrs. Pell cried.', "character", "Mrs. Pell"),
        ("‘It’s a weathercock, the boys’ dog,’ said the Miller.", "character", "the Miller"),
        ("'He's a weathercock,' said the old man.", "character", "the old man"),
        ("Then Nora said, “He is a weathercock.”", "character", "Nora"),
        ("“Listen,” said Nora. “He is a weathercock.”", "character", "Nora"),
        ("“He is a weathercock,” said Nora’s mother.", "character", "Nora’s mother"),
        (TOLD + "“He is a weathercock,” said I.", "character", "I"),
        ("“Miss Pell is late. She always is. She is a weathercock.”", "character", None),
        ("“He is a weathercock,” she said to Nora.", "character", None),
        ("“He is a weathercock,” he asked Nora to believe.", "character", None),
        ("“He is a weathercock.” Nora laughed.", "character", None),
        ("“Listen,” said Nora. Tom turned away. “He is a weathercock.”", "character", None),
        ("“He wrote, ‘I am a weathercock,’ and left,” said Nora.", "character", None),
        ("“It began in May.\n\n“He was a weathercock even then.", "character", None),
        ("“No,” said Nora, turning like a weathercock.", "author", None),
        ("They called him “the weathercock” in town.", "unknown", None),
        ("—He is a weathercock, said Nora.", "unknown", None),
        ("Two letters came.\n\nDearest Meg,\n\nI am well. I am a weathercock, as my aunt says.", "unknown", None),
        ("Such is habit:\n\n“Man is a weathercock, And turns with every wind.”", "unknown", None),
        ("NORA: Come in.\n\nTOM: No.\n\nNORA: Do.\n\nNORA: (Sobbing) I am a weathercock.", "character", "Nora"),
        ("NORA: Come.\n\nNORA: Do.\n\nNORA: Now. (She turns like a weathercock.)", "unknown", None),
        ("“Man is a weathercock.” That is taken from an old sermon.", "unknown", None),
        (f"{TOLD}Dear Meg:\n\n“Man is a weathercock.” I think so too.", "unknown", None),
        ("(Tom comes in. He thinks Nora a weathercock.)", "unknown", None),
        ("The letter lay open.\n\nYou are a weathercock, sir.", "unknown", None),
        ("NORA. Come in.\n\nTOM. No.\n\nNORA. Do.\n\nNORA. You are a weathercock.", "character", "Nora"),
    ],
)
def test_words_are_credited_to_whoever_says_them(make_book, text, role, name):
    book = make_book(text)
    voice = voice_at(book, 1, place(book, "weathercock"))
    assert (voice.role, voice.name) == (role, name)


def test_a_later_narrator_does_not_change_an_earlier_chapter(make_book):
    book = make_book("The town was a weathercock.", TOLD * 20 + "I slept.")
    assert voice_at(book, 1, place(book, "weathercock")).role == "author"


def test_a_letter_does_not_make_its_chapter_a_narrators(make_book):
    calm = "The carts went by all day. " * 30
    book = make_book(calm, f"{calm}\n\n{'I am ill, and my money is gone. ' * 4}I am a weathercock.\n\n{calm}")
    assert voice_at(book, 2, place(book, "weathercock")).role == "unknown"


@pytest.mark.parametrize(
    ("lead_in", "teller"), [("The old sailor began.", "the storyteller"), ("The letter ran thus.", None)]
)
def test_the_teller_of_a_framed_tale_is_more_than_a_character(make_book, lead_in, teller):
    paragraph = "“" + "I rowed on through the night. " * 30 + "\n\n"
    book = make_book(f"{lead_in}\n\n{paragraph * 8}“I was a weathercock.”")
    voice = voice_at(book, 1, place(book, "weathercock"))
    assert (voice.teller if voice.role == "narrator" else None) == teller


def shown(book, words, chapter=1):
    span = place(book, words)
    sentence = next(s for s in sentences_near(book, chapter, span) if s.holds(span))
    passage, _ = passage_around(book, chapter, sentence, voice_at(book, chapter, span).tag)
    return passage.of(book.text)


def test_the_passage_reaches_back_to_say_who_he_is(make_book):
    filler = "The rain fell on the roofs and ran along the gutters all that day. "
    book = make_book(
        f"{filler * 9}Dr. Pell came in late.\n\n{'He sat by the window for a long time. ' * 7}He was a clock."
    )
    assert shown(book, "clock").startswith("Dr. Pell came in late.")


def test_the_passage_shows_the_tag_that_names_the_speaker(make_book):
    book = make_book(f"“Well,” said Nora. “{'The roads are bad in the winter months. ' * 12}The town is a clock.”")
    assert "said Nora" in shown(book, "clock")


def test_a_passage_keeps_to_whole_paragraphs_where_it_can(make_book):
    other = "The carts went by all day long. " * 20
    own = f"{'Rain fell on the roofs. ' * 5}The town was a clock. {'Smoke hung over the yards. ' * 5}".strip()
    assert shown(make_book(f"{other.strip()}\n\n{own}\n\n{other.strip()}"), "clock") == own


@pytest.mark.parametrize("edge", ["“Very good, sir.”", "Then the old man said:", "“And who told you that?”"])
def test_a_passage_is_not_padded_with_a_stray_line(make_book, edge):
    own = f"{'Rain fell on the roofs. ' * 7}The town was a clock."
    assert shown(make_book(f"“Very good, sir.”\n\n{own}\n\n{edge}"), "clock") == own


def test_the_passage_stays_inside_its_chapter(make_book):
    book = make_book("Tom left.", "He was a clock.", "Tom came back.")
    assert shown(book, "clock", 2) == "He was a clock."


def test_a_long_sentence_is_shortened_for_speech_at_its_clauses(make_book):
    clause = "the carts went slowly down the long road to the market"
    book = make_book(
        f"All day {clause}, and {clause}; the town was a clock, ticking in the sun; and {clause}, and {clause}."
    )
    short = short_passage(book.text, book.chapters[0].span, place(book, "was a clock")).of(book.text)
    assert "the town was a clock, ticking in the sun" in short
    assert short in book.text
    assert len(short.split()) <= 40


@pytest.mark.parametrize(
    "before", ["The hours go round, and so do we. OLD SONG.", f"And wanted {'more and ' * 12}more!"]
)
def test_a_passage_does_not_open_on_an_epigraphs_credit_or_a_fragment(make_book, before):
    own = f"{'Rain fell on the roofs. ' * 3}The town was a clock."
    assert shown(make_book(f"{before}\n\n{own}"), "clock") == own


def test_a_passage_reaches_back_to_say_what_it_is(make_book):
    rest = f"Nora sold it at noon. {'Rain fell on the roofs. ' * 7}The town was a clock."
    book = make_book(f"{'The carts went by all day long. ' * 20}A shawl came by post. {rest.replace('Nora', 'We')}")
    assert not shown(book, "clock").startswith("We sold it")
