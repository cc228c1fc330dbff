"""Passages that give way to others, since a teacher would have to mend or drop them."""

import pytest

TREE = "{}/NN/4/nsubj is/VBZ/4/cop a/DT/4/det {}/NN/0/root"
SCENE = "Nora walked down to the harbour and watched the boats come in."


@pytest.fixture
def pick(ask, make_book, make_figure):
    def fresher_or_plainer(passage, level="teen"):
        book = make_book(passage, f"{SCENE} Hope is a kite.")
        figures = [
            make_figure(book, TREE.format("Grief", "wave"), "wave", "Grief", novelty=2.15),
            make_figure(book, TREE.format("Hope", "kite"), "kite", "Hope"),
        ]
        return ask(book, figures, n=1, level=level).questions[0].vehicle

    return fresher_or_plainer


def test_the_fresher_figure_wins_where_nothing_is_against_it(pick):
    assert pick(f"{SCENE} Grief is a wave.") == "wave"


@pytest.mark.parametrize(
    "passage",
    [
        f"{SCENE} “Grief is a wave.”",
        "Nora called the boatmen heathens as she watched the boats come in. Grief is a wave.",
        "Nora went walkin’ an’ talkin’ to ’em as the boats were comin’ in. Grief is a wave.",
        "Nora walked (see note 4) down to the harbour [sic] to see the boats. Grief is a wave.",
        "Nora, irresolute and lugubrious, perambulated the insalubrious, malodorous harbour. Grief is a wave.",
        "Nora walked down to see the boats, And watched them from the quay, And sang. Grief is a wave.",
    ],
    ids=["a nameless speaker", "an awkward word", "dialect", "notes", "hard words", "verse"],
)
def test_a_passage_with_a_drawback_gives_way(pick, passage):
    assert pick(passage) == "kite"


def test_a_long_last_sentence_is_marked_to_its_end(ask, make_book):
    start = (
        "The keeper of the light, who had watched that coast in every weather for more years than he cared to count, "
    )
    book = make_book(
        f"Go. {'The rain fell on the roofs all day. ' * 40}{start}and who had no other home, slept at last."
    )
    assert ask(book, n=3).questions[-1].quote.endswith("slept at last")
