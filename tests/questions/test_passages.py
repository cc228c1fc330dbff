import pytest

from qgen.books.book import Span
from qgen.questions.passages import passage_around, sentences_near, short_passage
from qgen.questions.voices import voice_at

RAIN = "Rain fell on the roofs. "


def place(book, words):
    return Span(at := book.text.index(words), at + len(words))


def cut(book, words, chapter=1):
    span = place(book, words)
    sentence = next(s for s in sentences_near(book, chapter, span) if s.holds(span))
    return passage_around(book, chapter, sentence, voice_at(book, chapter, span).tag)


def shown(book, words, chapter=1):
    return cut(book, words, chapter)[0].of(book.text)


def test_the_passage_reaches_back_to_say_who_he_is(make_book):
    filler = "The rain fell on the roofs and ran along the gutters all that day. "
    book = make_book(
        f"{filler * 9}Dr. Pell came in late.\n\n{'He sat by the window for a long time. ' * 7}He was a clock."
    )
    assert "Dr. Pell came in late." in shown(book, "clock")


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


def test_a_passage_reaches_past_a_description_to_the_name(make_book):
    book = make_book(
        f"{RAIN * 30}\n\nMr. Pell came in. {RAIN * 4}\n\nThe man sat down. {RAIN * 7}He was a clock.".replace(
            " \n", "\n"
        )
    )
    assert "Mr. Pell" in shown(book, "clock")


def test_a_passage_starts_where_a_speech_does(make_book):
    speech = f"“{'The roads are bad in winter. ' * 14}The town is a clock.”"
    assert shown(make_book(f"{(RAIN * 30).strip()}\n\n{speech}"), "clock") == speech


def test_a_passage_shows_a_tag_in_the_next_paragraph_of_a_speech(make_book):
    roads = "The roads are bad in winter. " * 13
    book = make_book(f"“The town is a clock. {roads.strip()}\n\n“So we stay,” said Nora.")
    assert "said Nora" in shown(book, "clock")


@pytest.mark.parametrize(
    "opening", ["Yes, quite so.", "Such were the terms.", "They had gone by then.", "He ejaculated a prayer."]
)
def test_a_passage_does_not_open_on_a_line_that_needs_explaining(make_book, opening):
    own = f"{RAIN * 7}The town was a clock."
    assert shown(make_book(f"{(RAIN * 30).strip()}\n\n{opening}\n\n{own}"), "clock") == own


def test_a_passage_that_cannot_say_who_is_meant_has_more_flaws(make_book):
    plain, vague = (cut(make_book(f"{RAIN * 9}{who} was a clock."), "clock")[1] for who in ("Mr. Pell", "He"))
    assert vague > plain + 1
