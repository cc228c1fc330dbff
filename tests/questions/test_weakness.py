"""Figures that give way to others, since a teacher would have to mend the question."""

import pytest

from qgen.questions.images import figure_moment

START = "Smoke/NN/2/nsubj rose/VBD/0/root "
ROPE = "like/IN/5/case a/DT/5/det rope/NN/2/obl"
WEAK = {
    "a supposition cut before its verb": (
        "as/IN/6/mark if/IN/3/fixed the/DT/6/det rope/NN/2/advcl ,/,/6/punct frayed/VBN/6/acl ,/,/6/punct "
        "had/VBD/11/aux burned/VBN/2/advcl"
    ),
    "a comparison cut between two verbs": (
        "as/IN/6/mark a/DT/5/det rope/NN/6/nsubj climbs/VBZ/2/advcl up/RP/6/compound:prt and/CC/9/cc falls/VBZ/6/conj"
    ),
    "a comparison that leans on its sentence": (
        "as/IN/5/mark it/PRP/5/nsubj rises/VBZ/2/advcl from/IN/8/case a/DT/8/det rope/NN/5/obl"
    ),
    "a comparison that borrows its verb": (
        "as/IN/6/mark a/DT/5/det rope/NN/6/nsubj might/MD/2/advcl in/IN/8/case tar/NN/6/obl"
    ),
    "a likeness to what it really is": f"{ROPE} as/IN/8/mark it/PRP/8/nsubj was/VBD/5/acl",
    "an image from an earlier page": "like/IN/6/case the/DT/6/det same/JJ/6/amod rope/NN/2/obl",
    "half of a contrast": "like/IN/6/case more/RBR/6/advmod a/DT/6/det rope/NN/2/obl",
    "a gesture": "like/IN/5/case my/PRP$/5/nmod:poss rope/NN/2/obl",
    "a noun that nothing marks as a figure": "from/IN/5/case its/PRP$/5/nmod:poss rope/NN/2/obl",
}


@pytest.fixture
def moment(make_book, make_figure):
    def of(tree, vehicle="rope"):
        text = " ".join(token.split("/")[0] for token in tree.split()).replace(" ,", ",")
        kind = "simile" if "like" in text or " as " in text else "metaphor"
        return figure_moment(make_figure(make_book(f"{text}."), tree, vehicle, "Smoke", kind=kind))

    return of


def test_a_whole_simile_is_not_weak(moment):
    assert "weak" not in moment(START + ROPE).facts


@pytest.mark.parametrize("fault", WEAK)
def test_a_figure_that_cannot_be_quoted_or_is_no_image_is_weak(moment, fault):
    assert "weak" in moment(START + WEAK[fault]).facts


@pytest.mark.parametrize("vehicle", ["sampan", "kindness", "thuribulum", "Scylla"])
def test_an_image_that_a_reader_cannot_picture_is_weak(moment, vehicle):
    assert "weak" in moment(START + ROPE.replace("rope", vehicle), vehicle).facts


def test_a_sentence_whose_verb_was_missed_is_weak(moment):
    assert "weak" in moment("Smoke/NN/2/compound rings/NNS/0/root " + ROPE).facts


def test_an_image_that_goes_on_past_its_quote_is_marked_down(moment):
    more = " ,/,/7/punct dripping/VBG/5/acl black/JJ/9/amod tar/NN/7/obj"
    assert moment(START + ROPE + more).strength < moment(START + ROPE).strength
