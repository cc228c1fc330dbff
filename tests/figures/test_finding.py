from hypothesis import given, settings
from hypothesis import strategies as st

from qgen import api
from qgen.books.book import Span
from qgen.figures.features import Reading, features, matrix
from qgen.figures.figure import LIVE, LONGEST_QUOTE
from qgen.figures.finder import workers
from qgen.figures.novelty import network
from qgen.figures.pairs import content_pairs
from qgen.figures.quotes import quote_words
from qgen.figures.rank import examine

PLAIN = "He walked to the station and bought a ticket for the morning train"
ODD = "the moon hung like a lantern of bone ( ) “ ” — ’s 3.5 é 雪 🙂 ... I n't"


def novelty(text, *words):
    with workers() as pool:
        (evidence,) = examine(text, [Span(0, len(text))], [0], pool, least=0)
    names = [word.text for word in evidence.parse.words]
    (pair,) = (p for p in content_pairs(evidence.parse) if {names[p.governor], names[p.dependent]} == set(words))
    halves = (pair.governor, pair.dependent)
    options = [Reading(pair, half, quote_words(evidence.parse, evidence.judge, half)) for half in halves]
    return network().grades(matrix(features(evidence, reading) for reading in options)).sum(1).max()


def test_a_novel_pair_outranks_a_conventional_one():
    novel = novelty("The Queen was frowning like a thunderstorm.", "frowning", "thunderstorm")
    assert novel > 1 > novelty("I spent an hour on my homework.", "spent", "hour")


def test_a_figure_is_marked_out(book_of):
    book = book_of(f"{PLAIN}.", "When the guests had gone, her voice fell like a dropped tray, and she went upstairs.")
    (figure,) = (figure for figure in api.analyse(book).figures if figure.live >= LIVE)
    record = api.figure_record(book, figure)
    assert (record["kind"], record["vehicle"], record["topic"]) == ("simile", "tray", "voice")
    assert record["quote"] == "her voice fell like a dropped tray"


def test_a_literal_comparison_is_not_a_figure(book_of):
    book = book_of("She looked like her mother, and the soup tasted like chicken.", f"{PLAIN}.")
    assert all(figure.live < LIVE for figure in api.analyse(book).figures)


def test_a_figure_at_the_end_of_a_very_long_sentence_is_found(book_of):
    book = book_of(f"{PLAIN}, and " * 60 + "the engine crouched there like a black toad swallowing the rails.")
    best = max(api.analyse(book).figures, key=lambda figure: figure.novelty)
    assert "toad" in best.quote.of(book.text)
    assert book.text[best.sentence.start - 1] == " "


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*ODD.split(), "x" * 900]), max_size=60))
def test_any_text_gives_quotes_that_lie_in_their_sentence_and_hold_the_vehicle(book_of, words):
    book = book_of(" ".join(["The moon hung like a lantern", *words]))
    for figure in api.analyse(book).figures:
        assert figure.sentence.holds(figure.quote)
        assert figure.quote.holds(figure.parse.words[figure.vehicle].span)
        assert len(figure.quote.of(book.text).split()) <= LONGEST_QUOTE
        assert figure.vehicle in (figure.pair.governor, figure.pair.dependent)
