"""What a wording is told of a figure, given a correct parse. Each case is a way of getting it wrong."""

import pytest

BIRDS = (
    "Her/PRP$/2/nmod:poss speeches/NNS/3/nsubj fluttered/VBD/0/root away/RB/3/advmod like/IN/7/case "
    "frightened/JJ/7/amod birds/NNS/3/obl"
)


def test_a_simile_compares_the_topic_and_not_the_other_half_of_its_pair(known):
    slots, facts = known(
        "Her speeches fluttered away like frightened birds.", BIRDS, "birds", "speeches", kind="simile"
    )
    assert [slots[name] for name in ("TOPIC", "IT", "THING", "SIMILE", "GROUND", "DETAIL", "WHO")] == [
        *("the speeches", "them", "frightened birds", "like frightened birds", "fluttered", "frightened", "Quill")
    ]
    assert {"simile", "equated", "from:birds"} <= facts


def test_a_doubtful_topic_is_not_named(known):
    slots, facts = known(
        "Her speeches fluttered away like frightened birds.", BIRDS, "birds", "speeches", topic_confidence=0.4
    )
    assert "TOPIC" not in slots
    assert "equated" not in facts
    assert slots["IMAGE"] == "frightened birds"


def test_a_doubtful_kind_is_not_relied_on(known):
    waves = (
        "The waves were talking.",
        "The/DT/2/det waves/NNS/4/nsubj were/VBD/4/aux talking/VBG/0/root",
        "talking",
        "waves",
    )
    slots, facts = known(*waves, kind="personification")
    assert (slots["WORDS"], slots["SUBJECT"]) == ("The waves were talking", "the waves")
    assert "personification" in facts
    assert "personification" not in known(*waves, kind="personification", kind_confidence=0.5)[1]


def test_in_x_of_y_the_image_comes_first(known):
    tree = "Slow/JJ/2/amod tides/NNS/5/nsubj of/IN/4/case pain/NN/2/nmod rose/VBD/0/root"
    slots, facts = known("Slow tides of pain rose.", tree, "tides", "pain", pair="pain")
    assert [slots[name] for name in ("BEFORE_OF", "AFTER_OF", "TOPIC", "STRING")] == [
        "Slow tides",
        "pain",
        "pain",
        "tides of pain",
    ]
    assert "about:feeling" in facts


def test_an_adjective_is_not_part_of_its_own_topic(known):
    tree = "Tom/NNP/5/nmod:poss ’s/POS/1/case mildly/RB/4/advmod icy/JJ/5/amod reply/NN/6/nsubj came/VBD/0/root"
    slots, _ = known("Tom’s mildly icy reply came.", tree, "icy", "reply")
    assert (slots["TOPIC"], slots["DESCRIBED"]) == ("Tom’s reply", "Tom’s mildly icy reply")


def test_an_adverb_is_removed_with_its_modifier(known):
    tree = "The/DT/2/det clock/NN/3/nsubj ticked/VBD/0/root so/RB/5/advmod mercilessly/RB/3/advmod on/RB/3/advmod"
    assert known("The clock ticked so mercilessly on.", tree, "mercilessly", "clock")[0]["MANNER"] == "so mercilessly"


def test_a_name_keeps_its_title_and_a_speaker_gets_the_credit(known):
    tree = "Sir/NNP/5/nsubj Giles/NNP/1/flat is/VBZ/5/cop a/DT/5/det weathercock/NN/0/root"
    slots, facts = known("“Sir Giles is a weathercock,” said Nora.", tree, "weathercock", "Giles")
    assert (slots["TOPIC"], slots["WHO"], slots["QUOTE"]) == ("Sir Giles", "Nora", "Sir Giles is a weathercock")
    assert "statement" in facts


def test_the_first_person_is_never_the_askers(known):
    tree = "My/PRP$/2/nmod:poss heart/NN/5/nsubj was/VBD/5/cop a/DT/5/det drum/NN/0/root"
    narrated, _ = known("I ran until I fell. My heart was a drum.", tree, "drum", "heart")
    assert narrated["TOPIC"] == "the narrator’s heart"
    assert "WHO" not in narrated
    assert "TOPIC" not in known("“My heart was a drum,” said Nora.", tree, "drum", "heart")[0]


def test_a_pronoun_is_not_resolved_to_the_nearest_name(known):
    tree = "He/PRP/4/nsubj was/VBD/4/cop a/DT/4/det machine/NN/0/root now/RB/4/advmod"
    slots, _ = known("Tom looked at Giles. He was a machine now.", tree, "machine", "He")
    assert (slots.get("TOPIC"), slots["THING"]) == (None, "a machine")
    assert "FIELD" not in slots  # "machine" borrows nothing from "the language of machines"


def test_a_negated_simile_keeps_its_not_and_compares_nothing(known):
    tree = "Her/PRP$/2/nmod:poss notes/NNS/6/nsubj were/VBD/6/cop not/RB/6/advmod like/IN/6/case pearls/NNS/0/root"
    slots, facts = known("Her notes were not like pearls.", tree, "pearls", "notes", kind="simile", quote="like pearls")
    assert "not like pearls" in slots["QUOTE"]
    assert "negated" in facts
    assert slots.keys().isdisjoint({"TOPIC", "IMAGE", "SIMILE", "STRING"})


def test_as_if_equates_nothing(known):
    tree = (
        "Tom/NNP/2/nsubj watched/VBD/0/root as/IN/8/mark if/IN/3/fixed she/PRP/8/nsubj were/VBD/8/cop a/DT/8/det "
        "kettle/NN/2/advcl"
    )
    slots, facts = known("Tom watched as if she were a kettle.", tree, "kettle", "Tom", kind="simile")
    assert slots["AS_IF"] == "as if she were a kettle"
    assert "equated" not in facts


def test_the_second_of_two_similes_is_not_given_the_first_ones_topic(known):
    tree = (
        "Life/NN/2/nsubj looked/VBD/0/root like/IN/4/case war/NN/2/obl and/CC/6/cc people/NNS/2/conj like/IN/8/case "
        "flies/NNS/2/obl"
    )
    assert (
        "equated" not in known("Life looked like war and people like flies.", tree, "flies", "Life", kind="simile")[1]
    )


def test_a_bare_topic_gets_its_article_and_a_pair_stays_a_pair(known):
    bare = "face/NN/0/root like/IN/4/case a/DT/4/det spoon/NN/1/nmod"
    assert known("Round of face like a spoon.", bare, "spoon", "face")[0]["TOPIC"] == "the face"
    both = "Nora/NNP/4/nsubj and/CC/3/cc Tom/NNP/1/conj sat/VBD/0/root like/IN/6/case idols/NNS/4/obl"
    slots, _ = known("Nora and Tom sat like idols.", both, "idols", "Nora")
    assert (slots["TOPIC"], slots["IT"]) == ("Nora and Tom", "them")


@pytest.mark.parametrize("cut", ["was a bridge over whom the", "a bridge over whom the older women", "bridge"])
def test_a_quote_does_not_stop_in_the_middle_of_a_clause(known, cut):
    tree = (
        "Nora/NNP/4/nsubj was/VBD/4/cop a/DT/4/det bridge/NN/0/root over/IN/6/case whom/WP/10/obl the/DT/9/det "
        "older/JJR/9/amod women/NNS/10/nsubj walked/VBD/4/acl:relcl"
    )
    slots, _ = known("Nora was a bridge over whom the older women walked.", tree, "bridge", "Nora", quote=cut)
    assert slots["QUOTE"] == "Nora was a bridge over whom the older women walked"


def test_no_one_says_a_fragment(known):
    tree = "the/DT/2/det value/NN/0/root that/WDT/6/obj a/DT/5/det spider/NN/6/nsubj has/VBZ/2/acl:relcl"
    assert "statement" not in known("“Just the value that a spider has,” said Nora.", tree, "spider")[1]


def test_of_is_not_a_comparison_unless_the_topic_follows_it(known):
    tree = "He/PRP/2/nsubj hit/VBD/0/root the/DT/4/det furniture/NN/2/obj of/IN/6/case rooms/NNS/4/nmod"
    slots, facts = known("He hit the furniture of rooms.", tree, "furniture", "He")
    assert "equated" not in facts
    assert "THING" not in slots


def test_like_those_of_does_not_equate_the_part_with_the_whole(known):
    tree = (
        "His/PRP$/2/nmod:poss jaws/NNS/3/nsubj worked/VBD/0/root like/IN/5/case those/DT/3/obl of/IN/8/case "
        "a/DT/8/det cow/NN/5/nmod"
    )
    slots, _ = known("His jaws worked like those of a cow.", tree, "cow", "jaws", kind="simile")
    assert slots["SIMILE"] == "like those of a cow"
    assert slots.keys().isdisjoint({"IMAGE", "THING"})


def test_an_abstract_topic_gets_no_article(known):
    tree = "Embers/NNS/4/nsubj of/IN/3/case freedom/NN/1/nmod glowed/VBD/0/root"
    assert known("Embers of freedom glowed.", tree, "Embers", "freedom")[0]["TOPIC"] == "freedom"


@pytest.mark.parametrize(("owner", "tag"), [("the", "DT/8/det"), ("my", "PRP$/8/nmod:poss")])
def test_the_scene_is_not_taken_into_the_image(known, owner, tag):
    tree = f"Smoke/NN/2/nsubj hung/VBD/0/root like/IN/5/case a/DT/5/det feather/NN/2/obl over/IN/8/case {owner}/{tag}"
    slots, _ = known(f"Smoke hung like a feather over {owner} town.", f"{tree} town/NN/5/nmod", "feather", "Smoke")
    assert "THING" not in slots
    assert "GROUND" not in slots  # "hung" is too plain to ask about


def test_a_topic_from_an_aside_or_half_a_compound_is_not_named(known):
    aside = "He/PRP/2/nsubj blew/VBD/0/root clouds/NNS/2/obj from/IN/5/case pipes/NNS/2/obl"
    assert "TOPIC" not in known("He blew clouds from pipes.", aside, "clouds", "pipes")[0]
    half = "The/DT/2/det shop/NN/3/nsubj fronts/VBZ/0/root stood/VBD/3/ccomp like/IN/6/case maids/NNS/4/obl"
    assert "TOPIC" not in known("The shop fronts stood like maids.", half, "maids", "shop")[0]


def test_a_name_that_starts_with_an_adjective_keeps_its_capital(known):
    tree = "Then/RB/4/advmod Black/JJ/3/amod Tom/NNP/4/nsubj fell/VBD/0/root like/IN/6/case timber/NN/4/obl"
    assert known("Then Black Tom fell like timber.", tree, "timber", "Tom")[0]["TOPIC"] == "Black Tom"


def test_an_image_is_not_cut_from_the_clause_that_gives_it_its_point(known):
    tree = (
        "He/PRP/2/nsubj ran/VBD/0/root like/IN/5/case a/DT/5/det hen/NN/2/obl that/WDT/7/nsubj wants/VBZ/5/acl:relcl "
        "to/TO/9/mark cross/VB/7/xcomp the/DT/11/det road/NN/9/obj"
    )
    slots, _ = known("He ran like a hen that wants to cross the road.", tree, "hen", "He")
    assert slots["IMAGE"] == "a hen that wants to cross the road"
    assert "THING" not in slots


def test_an_adjective_tagged_as_a_noun_is_not_compared_to(known):
    tree = "Stars/NNS/2/nsubj become/VBP/0/root assertive/NN/2/xcomp"
    assert "IMAGE" not in known("Stars become assertive.", tree, "assertive", "Stars")[0]


def test_a_quote_stays_on_its_own_side_of_a_quotation_mark(known):
    tree = "No/DT/4/discourse ,/,/4/punct ”/''/4/punct said/VBD/0/root Nora/NNP/4/nsubj like/IN/7/case ice/NN/4/obl"
    slots, _ = known("“No,” said Nora like ice.", tree, "ice", kind="simile")
    assert (slots["QUOTE"], slots["WHO"]) == ("said Nora like ice", "Quill")


@pytest.mark.parametrize(
    ("rest", "tree"),
    [
        ("safe at anchor", "safe/JJ/2/advcl at/IN/7/case anchor/NN/5/obl"),
        ("about to sail", "about/IN/7/mark to/TO/7/mark sail/VB/2/advcl"),
        ("and their crews", "and/CC/7/cc their/PRP$/7/nmod:poss crews/NNS/2/conj"),
        ("straining ropes", "straining/NN/6/compound ropes/NNS/2/obj"),
    ],
)
def test_an_image_is_named_whole_though_the_finder_cuts_it(known, rest, tree):
    start = "Girls/NNS/2/nsubj lay/VBD/0/root like/IN/4/case boats/NNS/2/obl"
    slots, _ = known(f"Girls lay like boats {rest}.", f"{start} {tree}", "boats", "Girls", quote="Girls lay like boats")
    assert slots["IMAGE"] == f"boats {rest}"


@pytest.mark.parametrize(("before", "person"), [("The schooner turned.", False), ("Nora turned.", True)])
def test_a_boat_is_not_taken_for_a_woman(known, before, person):
    tree = "She/PRP/2/nsubj danced/VBD/0/root like/IN/5/case a/DT/5/det cork/NN/2/obl"
    assert ("about:person" in known(f"{before} She danced like a cork.", tree, "cork", "She")[1]) == person


def test_a_simile_after_a_subject_and_an_object_needs_a_surer_topic(known):
    tree = "Men/NNS/2/nsubj wore/VBD/0/root chains/NNS/2/obj like/IN/5/case ghosts/NNS/2/obl"
    assert "TOPIC" not in known("Men wore chains like ghosts.", tree, "ghosts", "chains", topic_confidence=0.8)[0]


def test_a_later_name_is_not_the_topic_unless_the_parse_agrees(known):
    tree = "Sitting/VBG/0/root like/IN/3/case prisoners/NNS/1/obl Tom/NNP/5/nsubj saw/VBD/1/parataxis us/PRP/5/obj"
    assert "TOPIC" not in known("Sitting like prisoners Tom saw us.", tree, "prisoners", "Tom")[0]


def test_a_quote_without_its_subject_is_not_set_inside_a_question(known):
    tree = "were/VBD/2/aux:pass stirred/VBN/0/root by/IN/4/case steam/NN/2/obl"
    assert "WORDS" not in known("Its skirts were stirred by steam.", tree, "steam")[0]


def test_a_speaker_keeps_his_rank(known):
    tree = "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root"
    assert known("“Hope is a kite,” observed Sir Giles.", tree, "kite", "Hope")[0]["WHO"] == "Sir Giles"


def test_an_image_stops_short_of_a_pronoun_from_the_scene(known):
    tree = "Work/NN/4/nsubj is/VBZ/4/cop a/DT/4/det drug/NN/0/root to/IN/6/case it/PRP/4/nmod"
    assert known("Work is a drug to it.", tree, "drug", "Work")[0]["IMAGE"] == "a drug"


def test_a_pair_split_by_a_relative_clause_is_not_quoted_as_a_phrase(known):
    tree = "Black/JJ/2/amod thoughts/NNS/0/root that/WDT/4/nsubj storm/VBP/2/acl:relcl"
    assert "STRING" not in known("Black thoughts that storm.", tree, "storm", "thoughts")[0]


def test_a_topic_does_not_take_in_the_next_image(known):
    tree = (
        "Rocks/NNS/0/root of/IN/3/case dullness/NN/1/nmod and/CC/5/cc whirlpools/NNS/3/conj of/IN/7/case "
        "gossip/NN/5/nmod"
    )
    assert known("Rocks of dullness and whirlpools of gossip.", tree, "Rocks", "dullness")[0]["TOPIC"] == "dullness"


@pytest.mark.parametrize(("before", "topic"), [("Then Mrs. Pell came in.", "Mrs. Pell"), ("The door opened.", None)])
def test_a_pronoun_is_named_or_left_out(known, before, topic):
    tree = "She/PRP/2/nsubj danced/VBD/0/root like/IN/5/case a/DT/5/det cork/NN/2/obl"
    assert known(f"{before} She danced like a cork.", tree, "cork", "She")[0].get("TOPIC") == topic


@pytest.mark.parametrize(
    ("before", "noun", "topic"),
    [
        ("Then Mr. Pell came in.", "smile", "Mr. Pell’s smile"),
        ("The door opened.", "smile", "the smile"),
        ("The door opened.", "mind", None),
        ("The door opened.", "companion", None),
    ],
)
def test_a_question_does_not_say_his(known, before, noun, topic):
    tree = f"His/PRP$/2/nmod:poss {noun}/NN/3/nsubj shut/VBD/0/root like/IN/6/case a/DT/6/det trap/NN/3/obl"
    assert known(f"{before} His {noun} shut like a trap.", tree, "trap", noun)[0].get("TOPIC") == topic


@pytest.mark.parametrize(("article", "noun"), [("A", "man"), ("The", "Italian")])
def test_anyone_at_all_or_a_nationality_is_no_topic(known, article, noun):
    tree = f"{article}/DT/2/det {noun}/NN/3/nsubj works/VBZ/0/root like/IN/6/case a/DT/6/det pump/NN/3/obl"
    assert "TOPIC" not in known(f"{article} {noun} works like a pump.", tree, "pump", noun)[0]


def test_whose_gives_way_to_the(known):
    tree = "whose/WP$/2/nmod:poss door/NN/3/nsubj gaped/VBD/0/root like/IN/6/case a/DT/6/det trout/NN/3/obl"
    assert known("There was a barn whose door gaped like a trout.", tree, "trout", "door")[0]["TOPIC"] == "the door"


def test_a_comparison_does_not_end_on_which(known):
    tree = (
        "Days/NNS/2/nsubj hung/VBD/0/root like/IN/4/case coats/NNS/2/obl to/IN/6/case which/WDT/11/obl ,/,/8/punct "
        "later/RB/11/advmod ,/,/8/punct moths/NNS/11/nsubj come/VBP/4/acl:relcl"
    )
    slots, _ = known("Days hung like coats to which, later, moths come.", tree, "coats", "Days", kind="simile")
    assert not slots.get("SIMILE", "").endswith("which")


def test_the_time_of_day_is_no_part_of_an_image(known):
    tree = "Tom/NNP/4/nsubj was/VBD/4/cop a/DT/4/det wasp/NN/0/root that/DT/6/det evening/NN/4/obl"
    assert known("Tom was a wasp that evening.", tree, "wasp", "Tom")[0]["IMAGE"] == "a wasp"


def test_a_question_does_not_ask_what_its_own_quote_has_just_named(ask, make_book, make_figure):
    book = make_book("The whole yard dozed.")
    tree = "The/DT/3/det whole/JJ/3/amod yard/NN/4/nsubj dozed/VBD/0/root"
    figures = [make_figure(book, tree, "dozed", "yard", kind="personification")]
    for seed in range(20):
        assert ask(book, figures, n=1, about="figures", seed=seed).questions[0].text.count("whole yard") < 2


def test_a_noun_from_another_clause_needs_to_be_a_very_sure_topic(known):
    tree = (
        "Hints/NNS/2/nsubj filled/VBD/0/root pockets/NNS/2/obj till/IN/6/mark they/PRP/6/nsubj bulged/VBD/2/advcl "
        "like/IN/8/case pods/NNS/6/obl"
    )
    assert (
        "TOPIC"
        not in known("Hints filled pockets till they bulged like pods.", tree, "pods", "Hints", topic_confidence=0.93)[
            0
        ]
    )


def test_half_of_a_contrast_is_not_quoted_as_a_comparison(known):
    tree = (
        "Tom/NNP/2/nsubj looked/VBD/0/root more/RBR/6/advmod like/IN/6/case a/DT/6/det heron/NN/2/obl "
        "than/IN/8/case anything/NN/6/nmod"
    )
    assert "SIMILE" not in known("Tom looked more like a heron than anything.", tree, "heron", "Tom")[0]


def test_a_comparison_that_runs_into_the_scene_is_quoted_only_with_its_sentence(known):
    tree = "Tom/NNP/2/nsubj bent/VBD/0/root like/IN/5/case a/DT/5/det heron/NN/2/obl to/TO/7/mark look/VB/2/advcl"
    slots, _ = known("Tom bent like a heron to look.", tree, "heron", "Tom")
    assert (slots.get("SIMILE"), slots.get("IMAGE"), slots["QUOTE"]) == (None, None, "Tom bent like a heron to look")


def test_a_comparison_whose_end_is_in_doubt_is_not_copied_into_a_question(known):
    text, more = "Her speeches fluttered away like frightened birds", " ,/,/9/punct beating/VBG/7/acl wings/NNS/9/obj"
    assert "SIMILE" in known(f"{text}.", BIRDS, "birds", "speeches", kind="simile")[0]
    slots, _ = known(f"{text}, beating wings.", BIRDS + more, "birds", "speeches", kind="simile", quote=text)
    assert slots.keys().isdisjoint({"SIMILE", "IMAGE"})
    assert slots["QUOTE"].endswith("beating wings")


def test_a_quote_that_starts_in_mid_thought_is_not_copied_into_a_question(known):
    tree = (
        "Few/JJ/2/amod cures/NNS/4/nsubj are/VBP/4/cop surer/JJR/0/root ;/:/4/punct so/RB/8/advmod few/JJ/8/nsubj "
        "drug/VBP/4/parataxis us/PRP/8/obj like/IN/11/case toil/NN/8/obl"
    )
    slots, facts = known(
        "Few cures are surer; so few drug us like toil.", tree, "drug", quote="so few drug us like toil"
    )
    assert ("QUOTE" in slots, "ragged" in facts) == (False, True)


@pytest.mark.parametrize("seed", range(12))
def test_no_one_is_asked_to_picture_a_sound(ask, make_book, make_figure, seed):
    book = make_book("The gate groaned like an old cow.")
    tree = "The/DT/2/det gate/NN/3/nsubj groaned/VBD/0/root like/IN/7/case an/DT/7/det old/JJ/7/amod cow/NN/3/obl"
    figures = [make_figure(book, tree, "cow", "gate", kind="simile")]
    asked = ask(book, figures, n=1, about="figures", seed=seed).questions[0].text
    assert not asked.endswith(("picture?", "see?"))


def test_a_topic_that_cannot_be_made_definite_is_not_named(known):
    tree = BIRDS.replace("Her/PRP$/2/nmod:poss", "certain/JJ/2/amod")
    slots, _ = known("certain speeches fluttered away like frightened birds.", tree, "birds", "speeches", kind="simile")
    assert "TOPIC" not in slots
