import subprocess
import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

import pytest

from qgen.books.sentences import sentences
from qgen.questions.care import has_slur
from qgen.questions.compose import question_on
from qgen.questions.question import Request
from qgen.questions.wordings import shipped

FIGURES = {"metaphor", "simile", "personification"}


def test_questions_are_spread_over_the_book_in_reading_order(ask, similes):
    book, figures = similes
    questions = ask(book, figures, n=8, about="figures").questions
    assert Counter(question.chapter for question in questions).keys() == {1, 2, 3, 4}
    places = [book.text.index(question.sentence) for question in questions]
    assert places == sorted(places)


def test_each_chapter_gives_its_strongest_figures(ask, similes):
    questions = ask(*similes, per_chapter=1, about="figures").questions
    assert [question.vehicle for question in questions] == ["kettle", "drum", "kite", "quilt"]


def test_a_shortfall_is_reported_and_not_filled_with_literal_phrases(ask, similes):
    book, figures = similes
    weak = [replace(figure, live=0.1) if figure.chapter == 2 else figure for figure in figures]
    result = ask(book, weak, per_chapter=2, about="figures")
    assert [question.chapter for question in result.questions] == [1, 1, 3, 3, 4, 4]
    [notice] = result.notices
    assert notice.code == "shortfall"
    assert notice.message.startswith("Only 6 of the 8 questions asked for could be given: Chapter 2 has too few")


def test_no_image_is_asked_about_twice(ask, make_book, make_figure):
    book = make_book("Grief is a wave.", "Hopes are waves.")
    figures = [
        make_figure(book, "Grief/NN/4/nsubj is/VBZ/4/cop a/DT/4/det wave/NN/0/root", "wave", "Grief"),
        make_figure(book, "Hopes/NNS/3/nsubj are/VBP/3/cop waves/NNS/0/root", "waves", "Hopes"),
    ]
    assert len(ask(book, figures, about="figures").questions) == 1


@pytest.mark.parametrize("level", ["child", "teen", "adult"])
@pytest.mark.parametrize("seed", range(5))
def test_a_set_does_not_sound_like_one_question_ten_times(ask, similes, level, seed):
    questions = ask(*similes, about="figures", level=level, seed=seed).questions
    task_of = {wording.name: wording.task for wording in shipped()["question"]}
    tasks = [task_of[question.template] for question in questions]
    assert len({question.template for question in questions}) == 10
    assert len({tuple(question.text.split()[:3]) for question in questions}) == 10
    assert len(set(tasks)) >= 5
    assert all(task != following for task, following in pairwise(tasks))
    assert sum("Quill" in question.text for question in questions) <= 4
    assert sum("life" in question.follow_up_steps for question in questions) <= 3
    assert len({follow_up for question in questions for follow_up in question.follow_ups}) >= 20


def test_the_seed_decides_the_set(ask, similes):
    assert ask(*similes, seed=3) == ask(*similes, seed=3)
    assert {q.id for q in ask(*similes, seed=3).questions} != {q.id for q in ask(*similes, seed=4).questions}


def test_the_level_changes_the_wording_but_not_the_id(ask, similes):
    child, adult = (ask(*similes, n=24, about="figures", level=level).questions for level in ("child", "adult"))
    assert [question.id for question in child] == [question.id for question in adult]
    assert not {question.text for question in child} & {question.text for question in adult}


@pytest.mark.parametrize(
    ("flawed", "sound", "novelty"),
    [
        ("No. Grief is a wave to him.", "Nora left the house. Hope is a kite.", 2.1),
        ("No. Grief is a wave “of trouble”, they say.", "No. Hope is a kite.", 2.9),
        ("No. Grief is a wave these days.", "No. Hope is a kite.", 2.05),
        (f"No. Grief is a wave; {'it comes ' * 22}at night.", f"No. Hope is a kite. {'It rose high. ' * 15}", 2.05),
    ],
    ids=["a stranger", "cut by a mark", "runs on", "a long sentence"],
)
def test_a_flawed_figure_gives_way_unless_only_figures_are_wanted(ask, make_book, make_figure, flawed, sound, novelty):
    book = make_book(flawed, sound)
    tree = "{}/NN/4/nsubj is/VBZ/4/cop a/DT/4/det {}/NN/0/root"
    figures = [
        make_figure(book, tree.format("Grief", "wave"), "wave", "Grief", novelty=novelty),
        make_figure(book, tree.format("Hope", "kite"), "kite", "Hope"),
    ]
    picks = [ask(book, figures, n=1, about=about).questions[0].vehicle for about in ("figures", "all")]
    assert picks == ["wave", "kite"]


def test_what_was_asked_before_changes_nothing(ask, similes):
    book, figures = similes
    for seed in range(5):
        ask(book, figures[seed:], seed=seed, level="child")
    afresh = ask(replace(book, text=book.text + " "), deepcopy(figures), seed=3)
    assert ask(book, figures, seed=3) == afresh


def test_children_get_the_shorter_sentence(ask, make_book, make_figure):
    book = make_book(f"Grief is a wave, {'and then it comes again, ' * 8}and goes.", "Hope is a kite.")
    tree = "{}/NN/4/nsubj is/VBZ/4/cop a/DT/4/det {}/NN/0/root"
    figures = [
        make_figure(book, tree.format("Grief", "wave"), "wave", "Grief", novelty=2.1),
        make_figure(book, tree.format("Hope", "kite"), "kite", "Hope"),
    ]
    picks = [ask(book, figures, n=1, about="figures", level=level).questions[0].vehicle for level in ("adult", "child")]
    assert picks == ["wave", "kite"]


def test_excluded_questions_are_not_asked_again(ask, similes):
    first = frozenset(question.id for question in ask(*similes).questions)
    again = ask(*similes, exclude=first, seed=1).questions
    assert len(again) == 10
    assert first.isdisjoint(question.id for question in again)


def test_an_excluded_sentence_does_not_come_back_as_another_kind(ask, make_book, make_figure):
    book = make_book("Hope is a kite on a very long string.")
    figure = make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope")
    [asked] = ask(book, [figure], n=1, about="figures").questions
    assert ask(book, about="story").questions
    assert ask(book, [figure], exclude=frozenset([asked.id])).questions == ()


def test_a_set_closes_on_the_whole_book_or_the_story_so_far(ask, similes):
    assert ask(*similes).questions[-1].kind == "ending"
    assert ask(*similes, chapters=(1, 2)).questions[-1].kind == "pause"
    assert {question.kind for question in ask(*similes, about="figures").questions} <= FIGURES
    assert not {question.kind for question in ask(*similes, about="story").questions} & FIGURES


def test_your_turn_is_one_more_question_on_a_passage_of_the_set(ask, similes):
    *questions, last = ask(*similes, n=4, your_turn=True).questions
    assert len(questions) == 4
    assert (last.kind, last.topic) == ("your_turn", "the house")
    assert last.passage in [question.passage for question in questions]
    assert last.id not in [question.id for question in questions]


@pytest.mark.parametrize(
    ("author", "pronoun", "expected"),
    [
        ("Ada Quill", None, "Quill"),
        ("Ada Quill", "she", "she"),
        ("Jane Austen", None, "she"),
        (None, None, "the author"),
    ],
)
def test_the_authors_pronoun_is_never_guessed(ask, similes, tmp_path, author, pronoun, expected):
    (tmp_path / "mine.toml").write_text('[question.a]\ntext = "What did {{ HE_SHE }} mean?"')
    book, figures = similes
    [question] = ask(replace(book, author=author), figures, n=1, pronoun=pronoun, templates=str(tmp_path)).questions
    assert question.text == f"What did {expected} mean?"


@pytest.fixture
def after(make_book, make_figure):
    def book_and_figures(context):
        book = make_book(f"{context} Hope is a kite.")
        return book, [make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope")]

    return book_and_figures


@pytest.mark.parametrize("seed", range(6))
def test_a_question_on_speech_says_who_speaks(ask, make_book, make_figure, seed):
    book = make_book("“Hope is a kite,” said Nora.")
    figure = make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope")
    [question] = ask(book, [figure], about="figures", seed=seed).questions
    assert "Nora" in question.text
    assert "Quill" not in question.text


def test_a_slur_in_the_context_holds_a_passage_back(ask, after):
    book, figures = after("Tom was called a half-breed.")
    held = ask(book, figures, n=1, about="figures")
    assert held.questions == ()
    assert {notice.code: notice.message for notice in held.notices}["held_back"].startswith("1 passage was held back")
    assert "half-breed" in ask(book, figures, n=1, about="figures", include_slurs=True).questions[0].passage


@pytest.mark.parametrize("harmless", ["a niggardly host", "a chink of light", "he sniggered", "a raccoon", "Japan"])
def test_words_that_only_look_like_slurs_pass(harmless):
    assert not has_slur(harmless)


def test_no_one_is_asked_about_their_own_life_after_a_death(ask, after):
    def personal(context):
        questions = [ask(*after(context), n=1, about="figures", seed=seed).questions[0] for seed in range(20)]
        return {question.sensitive for question in questions}, any("life" in q.follow_up_steps for q in questions)

    assert personal("The child died in the night.") == ({True}, False)
    assert personal("The child woke in the night.") == ({False}, True)


def test_hard_words_are_glossed_for_the_level(ask, after):
    def glossed(level):
        [question] = ask(*after("The sepulchre stood by a thicket."), about="figures", level=level).questions
        return {gloss.word: gloss.meaning for gloss in question.glosses}

    assert "tomb" in glossed("child")["sepulchre"]
    assert glossed("adult").keys() < glossed("child").keys()
    assert "stood" not in glossed("child")


@pytest.mark.parametrize(
    "text", ["“Well?” he said.", "No.", "* * *", "(“”)", "It rained " + "and rained " * 40 + "on."]
)
def test_a_teacher_can_point_at_any_sentence(make_book, text):
    book = make_book(text)
    question = question_on(book, 1, sentences(book, book.chapters[0])[0], None, Request(chapters=(1,)))
    assert question.kind == "passage"
    assert question.text.endswith("?")
    assert question.quote in question.sentence
    assert 0 < len(question.quote.split()) <= 25


def test_composing_loads_no_model_library():
    code = "import sys, qgen.questions.compose; print({'numpy', 'torch', 'onnxruntime', 'stanza'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("seed", range(12))
def test_a_long_image_is_said_once_and_a_long_quote_is_not_copied(ask, make_book, make_figure, seed):
    sentence = "She ran like a hen that wants to cross the road, and no one in the whole long street could stop her."
    book = make_book(sentence)
    tree = (
        "She/PRP/2/nsubj ran/VBD/0/root like/IN/5/case a/DT/5/det hen/NN/2/obl that/WDT/7/nsubj wants/VBZ/5/acl:relcl "
        "to/TO/9/mark cross/VB/7/xcomp the/DT/11/det road/NN/9/obj ,/,/2/punct "
    ) + " ".join(f"{word}/RB/2/advmod" for word in sentence[:-1].split()[11:])
    figure = make_figure(book, tree, "hen", "She", kind="simile")
    [question] = ask(book, [figure], about="figures", seed=seed).questions
    asked = " ".join((question.text, *question.follow_ups))
    assert question.quote not in asked
    assert asked.count("a hen that wants") <= 1


def test_a_widower_or_the_victim_of_a_joke_needs_no_warning(ask, after):
    assert not ask(*after("The widower was the victim of a joke."), about="figures").questions[0].sensitive


@pytest.mark.parametrize("seed", range(4))
def test_those_who_have_finished_the_book_are_not_asked_what_they_expect(ask, make_book, seed):
    book = make_book("The ferry had not run since the winter of the flood.", "Go.")
    begun, finished = (ask(book, n=1, seed=seed, chapters=read).questions[0] for read in ((1,), (1, 2)))
    assert (begun.kind, finished.kind) == ("opening", "opening")
    assert ("expect" in begun.text, "expect" in finished.text) == (True, False)


def test_an_ending_shows_a_last_cry(ask, make_book):
    book = make_book(f"{'The rain fell on the roofs. ' * 60}Then the ferry went down the river. Ah, Nora!")
    assert ask(book, n=3).questions[-1].passage.endswith("Ah, Nora!")


def test_a_set_that_would_be_short_is_filled_with_weighty_passages(ask, make_book):
    more = "The carts went by on the road to the quay, and the shutters stayed up along the whole length of the street."
    feelings = ("fear", "grief", "shame")
    lines = [f"There was {what} in every house of the town that winter. {more} It rained." for what in feelings]
    book = make_book(f"\n\n{'The rain fell on the roofs all day. ' * 30}\n\n".join(["Go.", *lines, "It was over."]))
    questions = ask(book, n=4, about="story").questions
    assert [question.kind for question in questions] == ["passage"] * 3 + ["ending"]
    assert len({question.text for question in questions}) == 4
