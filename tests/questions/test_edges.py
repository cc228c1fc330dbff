"""Where images and quotes are cut, and which figures are passed over. Each case is a way of getting it wrong."""

import pytest

from qgen.books.book import Span
from qgen.questions.images import figure_moment
from qgen.questions.quoting import quotable


def flat(tagged):
    """A parse with good tags and useless arcs: every word hangs on the second, and the first is its subject."""
    tokens = tagged.split()
    return " ".join([f"{tokens[0]}/2/nsubj", f"{tokens[1]}/0/root", *(f"{token}/2/dep" for token in tokens[2:])])


def plain(tagged):
    return " ".join(token.rsplit("/", 1)[0] for token in tagged.split()).replace(" ,", ",").replace(" ’", "’") + "."


@pytest.fixture
def simile(known):
    def slots_and_facts(tagged, vehicle, **options):
        return known(plain(tagged), flat(tagged), vehicle, tagged.split("/")[0], kind="simile", **options)

    return slots_and_facts


@pytest.mark.parametrize(
    ("tagged", "vehicle", "comparison", "image"),
    [
        ("Smoke/NN hung/VBD like/IN a/DT shawl/NN over/IN us/PRP", "shawl", None, None),
        ("Tom/NNP hissed/VBD like/IN a/DT pan/NN on/IN the/DT stove/NN", "pan", "like a pan on the stove", None),
        ("Tom/NNP sank/VBD like/IN a/DT spoon/NN into/IN jam/NN", "spoon", "like a spoon into jam", None),
        ("Tom/NNP froze/VBD like/IN a/DT hare/NN and/CC waited/VBD", "hare", "like a hare", "a hare"),
        ("Ice/NN melts/VBZ like/IN lard/NN if/IN you/PRP look/VBP", "lard", "like lard", "lard"),
        ("Roots/NNS lay/VBD like/IN fat/JJ ,/, grey/JJ eels/NNS", "eels", "like fat, grey eels", "fat, grey eels"),
        (
            "Tom/NNP nodded/VBD like/IN hens/NNS when/RB they/PRP drink/VBP",
            "hens",
            "like hens when they drink",
            "hens when they drink",
        ),
        (
            "Tom/NNP grew/VBD pale/JJ as/IN milk/NN and/CC thin/JJ as/IN a/DT rake/NN",
            "rake",
            "thin as a rake",
            "a rake",
        ),
        (
            "Men/NNS sat/VBD like/IN cats/NNS curled/VBD on/IN mats/NNS",
            "cats",
            "like cats curled on mats",
            "cats curled on mats",
        ),
        (
            "Eyes/NNS shone/VBD like/IN two/CD round/RB ,/, red/JJ lamps/NNS",
            "lamps",
            "like two round, red lamps",
            "two round, red lamps",
        ),
        (
            "Tom/NNP stood/VBD far/JJ from/IN us/PRP like/IN noon/NN from/IN night/NN",
            "noon",
            "like noon from night",
            None,
        ),
        ("Tom/NNP left/VBD as/IN a/DT guest/NN leaves/VBZ an/DT inn/NN", "guest", "as a guest leaves an inn", None),
    ],
)
def test_a_simile_is_cut_at_its_own_end_and_a_doubtful_image_is_not_named(simile, tagged, vehicle, comparison, image):
    slots, _ = simile(tagged, vehicle)
    assert (slots.get("SIMILE"), slots.get("IMAGE")) == (comparison, image)


def test_a_simile_whose_marker_is_not_found_is_only_quoted_whole(simile):
    slots, _ = simile("Tom/NNP grew/VBD thinner/JJR than/IN the/DT handle/NN of/IN a/DT rake/NN", "handle")
    assert slots.keys().isdisjoint({"WORDS", "WORD", "IMAGE"})
    assert slots["QUOTE"] == "Tom grew thinner than the handle of a rake"


@pytest.mark.parametrize(
    "tagged",
    [
        "Love/NN is/VBZ of/IN as/RB quick/JJ growth/NN as/IN a/DT weed/NN",
        "Doubt/NN grew/VBD in/IN Tom/NNP ,/, as/IN a/DT weed/NN in/IN a/DT wall/NN",
    ],
)
def test_half_a_comparison_is_not_quoted_as_the_whole(simile, tagged):
    assert "SIMILE" not in simile(tagged, "weed")[0]


def test_an_idea_that_is_also_a_kind_of_person_gets_no_article(simile):
    assert simile("Youth/NN passed/VBD like/IN a/DT parade/NN", "parade")[0]["TOPIC"] == "youth"


def test_a_name_takes_no_article_from_its_image(known):
    tree = "The/DT/4/det stern/JJ/3/amod nurse/NN/4/compound Fate/NNP/5/nsubj came/VBD/0/root"
    assert known("The stern nurse Fate came.", tree, "nurse", "Fate")[0]["TOPIC"] == "Fate"


def test_a_quote_does_not_start_on_a_joining_word(simile):
    tagged = "Rain/NN fell/VBD ,/, so/RB that/IN the/DT lane/NN ran/VBD like/IN a/DT gutter/NN"
    slots, _ = simile(tagged, "gutter", quote="so that the lane ran like a gutter", topic_confidence=0.1)
    assert slots["QUOTE"].endswith("the lane ran like a gutter")
    assert not slots["QUOTE"].startswith(("so", "that"))


def test_an_image_does_not_stop_before_the_verb_of_its_clause(known):
    tree = (
        "Nora/NNP/4/nsubj was/VBD/4/cop a/DT/4/det gate/NN/0/root through/IN/6/case which/WDT/11/obl "
        "aunts/NNS/6/dep ,/,/9/punct sighing/VBG/7/acl ,/,/9/punct came/VBD/4/acl:relcl"
    )
    slots, _ = known("Nora was a gate through which aunts, sighing, came.", tree, "gate", "Nora")
    assert not [words for words in slots.values() if words.endswith("aunts")]


@pytest.mark.parametrize(("verb", "needed"), [("looked", True), ("crackled", False)])
def test_no_one_is_asked_to_remove_words_that_the_sentence_needs(simile, verb, needed):
    assert ("needed" in simile(f"Hands/NNS {verb}/VBD like/IN old/JJ maps/NNS", "maps")[1]) == needed


def test_a_face_tells_of_its_owner(known):
    tree = "Her/PRP$/2/nmod:poss brow/NN/3/nsubj folded/VBD/0/root like/IN/5/case linen/NN/3/obl"
    slots, _ = known("In came Mrs. Pell. Her brow folded like linen.", tree, "linen", "brow", kind="simile")
    assert (slots["TOPIC"], slots["FOCUS"]) == ("Mrs. Pell’s brow", "Mrs. Pell")


def test_a_topic_that_leans_on_a_pronoun_is_not_named(known):
    tree = "Its/PRP$/2/nmod:poss owner/NN/3/nsubj stood/VBD/0/root like/IN/5/case timber/NN/3/obl"
    assert "TOPIC" not in known("Its owner stood like timber.", tree, "timber", "owner", kind="simile")[0]


def test_a_capital_at_the_start_of_a_sentence_does_not_make_a_name(known):
    tree = "Mutiny/NNP/2/nsubj spread/VBD/0/root like/IN/4/case mould/NN/2/obl"
    text = "They spoke of mutiny all day. Mutiny spread like mould."
    assert known(text, tree, "mould", "Mutiny", kind="simile")[0]["TOPIC"] == "mutiny"


@pytest.mark.parametrize(
    ("tagged", "vehicle", "weak"),
    [
        ("Tom/NNP stood/VBD like/IN a/DT statue/NN", "statue", True),
        ("Tom/NNP stood/VBD like/IN a/DT statue/NN of/IN soap/NN", "statue", False),
        ("Tom/NNP stood/VBD like/IN Ozymandias/NNP", "Ozymandias", True),
        ("Bells/NNS rang/VBD like/IN church/NN bells/NNS", "church", True),
        ("Tom/NNP stood/VBD not/RB like/IN a/DT heron/NN", "heron", True),
        ("Love/NN grows/VBZ like/IN moss/NN ,/, And/CC creeps/VBZ", "moss", True),
    ],
)
def test_worn_allusive_literal_negated_and_versified_similes_rank_lower(make_book, make_figure, tagged, vehicle, weak):
    figure = make_figure(make_book(plain(tagged)), flat(tagged), vehicle, tagged.split("/")[0], kind="simile")
    moment = figure_moment(figure)
    assert ("weak" in moment.facts, moment.strength < figure.novelty) == (weak, weak)


def test_a_supposition_keeps_its_second_half(simile):
    tagged = "Tom/NNP ate/VBD as/IN if/IN he/PRP were/VBD a/DT mill/NN and/CC we/PRP the/DT corn/NN"
    assert simile(tagged, "mill")[0]["AS_IF"] == "as if he were a mill and we the corn"


def test_a_topic_does_not_end_on_the_first_word_of_a_clause(simile):
    tagged = "Lamps/NNS of/IN what/WP seemed/VBD a/DT cart/NN glowed/VBD like/IN embers/NNS"
    assert simile(tagged, "embers")[0]["TOPIC"] == "the lamps"


def test_a_phrase_stops_before_the_subject_of_the_next_clause(known):
    tree = (
        "The/DT/2/det crumbs/NNS/8/nsubj of/IN/4/case comfort/NN/2/nmod Tom/NNP/2/nmod had/VBD/7/aux "
        "offered/VBN/2/acl vanished/VBD/0/root"
    )
    slots, _ = known("The crumbs of comfort Tom had offered vanished.", tree, "crumbs", "comfort")
    assert slots["IMAGE"] == "The crumbs of comfort"


def test_a_dropped_g_ends_no_image(simile):
    slots, _ = simile("Tom/NNP hummed/VBD like/IN a/DT kettle/NN singin/NN ’/'' on/IN the/DT hob/NN", "kettle")
    assert not [words for words in slots.values() if words.endswith(("singin", "singin’"))]


@pytest.mark.parametrize(
    ("text", "words", "quote"),
    [("He was a kettle singin’.", "kettle singin", "kettle singin’"), ("It was ‘a cabin’ to us.", "cabin", "cabin")],
)
def test_a_dropped_g_keeps_its_apostrophe(text, words, quote):
    at = text.index(words)
    assert quotable(text, Span(at, at + len(words))) == quote


def test_a_topic_is_not_cut_from_the_adjectives_after_it(simile):
    tagged = "Hours/NNS of/IN a/DT calm/NN deep/JJ and/CC strange/JJ fell/VBD like/IN wool/NN"
    assert "TOPIC" not in simile(tagged, "wool")[0]


def test_a_comparison_set_off_by_commas_is_kept_whole(simile):
    slots, _ = simile("Nora/NNP turned/VBD ,/, like/IN a/DT cook/NN from/IN her/PRP$ oven/NN", "cook")
    assert slots["QUOTE"].endswith("like a cook from her oven")
    assert not [words for words in slots.values() if words.endswith("a cook")]


def test_an_image_keeps_the_participle_that_carries_it_on(known):
    tree = (
        "Venus/NNP/2/nsubj sank/VBD/0/root like/IN/5/case a/DT/5/det coin/NN/2/obl ,/,/7/punct dropped/VBN/5/acl "
        "in/IN/9/case tar/NN/7/obl"
    )
    text = " ".join(token.split("/")[0] for token in tree.split()).replace(" ,", ",")
    slots, _ = known(f"{text}.", tree, "coin", "Venus", kind="simile")
    assert slots["QUOTE"] == text
    assert not [words for words in slots.values() if words.endswith("a coin")]


def test_a_comparison_keeps_both_its_adjectives_and_cannot_be_taken_out(simile):
    slots, facts = simile("Tom/NNP sat/VBD blind/JJ and/CC careless/JJ as/IN a/DT mole/NN", "mole")
    assert (slots["SIMILE"], "needed" in facts) == ("blind and careless as a mole", True)


def test_a_noun_that_means_nothing_out_of_its_sentence_is_no_topic(known):
    tree = "The/DT/2/det point/NN/3/nsubj slid/VBD/0/root like/IN/5/case soap/NN/3/obl"
    assert "TOPIC" not in known("The point slid like soap.", tree, "soap", "point", kind="simile")[0]


@pytest.mark.parametrize(("word", "asked_about"), [("road", False), ("treadmill", True)])
def test_no_one_is_asked_what_an_everyday_word_calls_to_mind(known, word, asked_about):
    tree = f"Life/NN/4/nsubj is/VBZ/4/cop a/DT/4/det {word}/NN/0/root"
    assert ("WORD" in known(f"Life is a {word}.", tree, word, "Life")[0]) == asked_about


def test_a_clause_is_not_named_as_an_image(simile):
    tagged = "Tom/NNP was/VBD as/RB bold/JJ as/IN thieves/NNS show/VB themselves/PRP"
    assert "IMAGE" not in simile(tagged, "thieves")[0]


def test_a_comparison_does_not_stop_inside_a_word(known):
    tree = "Tom/NNP/2/nsubj sank/VBD/0/root like/IN/5/case a/DT/5/det lily/NN/2/obl o’erbrimm/NN/5/dep ’d/MD/2/dep"
    slots, _ = known("Tom sank like a lily o’erbrimm’d.", tree, "lily", "Tom", kind="simile")
    assert not [words for words in slots.values() if words.endswith("brimm")]


def test_a_quote_does_not_start_on_the_last_of_a_list_of_subjects(known):
    tree = (
        "Shame/NN/7/nsubj ,/,/3/punct debt/NN/1/conj ,/,/6/punct and/CC/6/cc rain/NN/7/nsubj followed/VBD/0/root "
        "Tom/NNP/7/obj home/RB/7/advmod"
    )
    quote = "rain followed Tom home"
    slots, _ = known(f"Shame, debt, and {quote}.", tree, "followed", "rain", quote=quote)
    assert not [words for words in slots.values() if words.startswith("rain followed")]
