"""No field of any reply holds text from past `through`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.store.library import SAMPLE, shelve

# Each chapter gets a title and a heroine of its own, so that even one word from it would show.
MARKERS = ["Quillon", "Zarabeth", "Oxberry", "Vexholm"]
SAID = st.sampled_from(
    [
        *["", "skip", "skip", "skip", "hint", "i don't know", "say that again", "what do you think", "yes"],
        *["what does ferry mean", "what happens next", "how does it end", "she seems lonely out on the water to me"],
    ]
)
THROUGH = st.integers(1, 3)
CHOICE = st.fixed_dictionaries(
    {"through": THROUGH, "n": st.integers(1, 40), "seed": st.integers(0, 99)},
    optional={
        "per_chapter": st.integers(1, 5),
        "chapters": st.sampled_from(["1-4", "1,4", "2-4", "4"]),
        "about": st.sampled_from(["figures", "story"]),
        "level": st.sampled_from(["child", "teen"]),
        "your_turn": st.booleans(),
    },
)
HEAD, *BODIES = re.split(r"CHAPTER .*", SAMPLE.read_text("utf-8"))
CHAPTERS = [
    f"CHAPTER {number}. The {marker} Affair{body.replace('Nora', marker)}"
    for number, (marker, body) in enumerate(zip(MARKERS, BODIES, strict=True), 1)
]


def phrases(text):
    words = re.findall(r"[a-z]+", text.lower())
    return {*words} & {*map(str.lower, MARKERS)} | {" ".join(words[at : at + 5]) for at in range(len(words) - 4)}


LATER = {n: phrases("".join(CHAPTERS[n:])) - phrases(HEAD + "".join(CHAPTERS[:n])) for n in (1, 2, 3)}


def leaks(reply, through):
    if isinstance(reply, dict):
        return leaks(list(reply.values()), through) | ({"chapter"} if reply.get("chapter", 0) > through else set())
    if isinstance(reply, list):
        return set().union(*(leaks(part, through) for part in reply))
    return phrases(reply) & LATER[through] if isinstance(reply, str) else set()


@pytest.fixture(scope="module")
def marked(db):
    return shelve(db, (HEAD + "".join(CHAPTERS)).encode())


def test_the_check_sees_a_leak(client, marked):
    found = leaks(client.get(f"/api/v1/books/{marked}/questions?through=4").json, 3)
    assert {"chapter", "vexholm"} < found


@given(choice=CHOICE, format=st.sampled_from(["json", "text", "html", "csv", "markdown"]))
def test_questions_figures_and_chapters(client, marked, choice, format):
    book, reach = f"/api/v1/books/{marked}", {key: choice[key] for key in ("through", "chapters") if key in choice}
    replies = [
        client.get(f"{book}/questions", query_string=choice | {"format": format, "guide": True}),
        client.get(f"{book}/figures", query_string=reach),
        client.get(f"{book}/chapters", query_string=reach),
        client.get(book),
    ]
    assert {reply.status_code for reply in replies} == {200} or "chapters" in choice
    assert not leaks([reply.json or reply.text for reply in replies], choice["through"])


@given(choice=CHOICE.map(lambda choice: {key: choice[key] for key in choice.keys() - {"chapters"}}))
def test_sheets_and_what_is_added_to_them(client, marked, choice):
    sheet = client.post(f"/api/v1/books/{marked}/sheets", json=choice).json
    address = f"/api/v1/sheets/{sheet['id']}"
    client.post(f"{address}/swaps", json={"revision": 1, "questions": [sheet["items"][0]["question"]["id"]]})
    changed = client.post(f"{address}/questions", json={"revision": 2}).json
    assert changed["revision"] == 3
    assert not leaks(changed, choice["through"])


@given(
    reader=st.uuids(), visits=st.lists(st.tuples(st.integers(1, 4), st.lists(SAID, max_size=8)), min_size=1, max_size=3)
)
def test_discussions_even_when_the_place_moves_back(client, marked, reader, visits):
    for through, replies in visits:
        opening = {"book": marked, "reader": str(reader), "through": through, "your_turn": True, "length": 3}
        turns = [client.post("/api/v1/discussions", json=opening).json]
        for said in replies:
            answer = {"after": turns[-1]["turn"]["number"], "said": said}
            turns.append(client.post(f"/api/v1/discussions/{turns[0]['id']}/turns", json=answer).json)
        assert turns[-1]["turn"]["number"] == len(turns)
        assert through == 4 or not leaks(turns, through)
