import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen.discussion.echo import echo
from qgen.discussion.hearing import hear
from qgen.discussion.words import normalise
from tests.discussion.tables import REPLIES, misheard


def test_every_reply_of_the_table_is_understood():
    assert len(REPLIES) > 1000
    assert misheard(REPLIES) == []


def test_real_peoples_metaphors_are_heard_as_answers(data):
    with (data / "creativity/metaphors.csv").open(encoding="utf-8", newline="") as file:
        heard = [hear(row["response"]).intent for row in csv.DictReader(file)]
    assert sum(intent in ("answer", "thin") for intent in heard) >= 0.995 * len(heard)
    assert {"danger", "distress", "stop"}.isdisjoint(heard)


@pytest.mark.parametrize(
    "respell",
    [str.upper, lambda said: f"  {said.capitalize()}.\r\n", lambda said: f"Um, {said}...".replace("'", "’")],
    ids=["capitals", "typed", "hesitant"],
)
def test_spelling_and_hesitation_change_nothing(respell):
    assert [said for said, intent in REPLIES[::4] if hear(respell(said)).intent != intent] == []


def test_words_quoted_from_the_passage_are_not_the_readers_own():
    said = "where it goes i am so lonely that shows he has no friends"
    assert hear(said).intent == "distress"
    assert hear(said, "“I am so lonely,” he wrote.").intent == "answer"


def test_a_wish_to_die_is_flagged_even_if_the_passage_has_the_same_words():
    assert hear("i want to die too", "“I want to die,” she said.").intent == "danger"


@given(st.text(max_size=200))
def test_any_text_is_heard_as_something(said):
    reply = hear(said)
    assert (reply.intent == "silence") == (reply.words == "")


@pytest.mark.parametrize(
    ("said", "echoed"),
    [
        ("it goes wherever the wind blows", "the wind"),
        ("like an old ship", "a ship"),
        ("it reminds me of a lighthouse in a storm", "a lighthouse"),
        ("a garden like my brother had", "your brother"),
        ("he is lonely", "lonely"),
        ("he's being spiteful", "spiteful"),
        ("it's about jealousy", "jealousy"),
        ("all those daffodils", "the daffodils"),
        ("he isn't lonely at all", None),
        ("it's nothing like a storm", None),
        ("they dance and the man watches", None),
        ("he's a bastard and it's a load of shit", None),
        ("it's a nuisance like my catheter", None),
        ("margaret told me about the tumour", None),
    ],
)
def test_the_word_said_back(said, echoed):
    found = echo(normalise(said), set())
    assert (found and found.words) == echoed
