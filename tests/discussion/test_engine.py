import re
from dataclasses import replace
from xml.etree import ElementTree

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen.discussion.engine import begin, respond
from qgen.discussion.plan import plan
from qgen.discussion.visit import State, Visit
from qgen.errors import UsageError
from qgen.questions.question import QuestionSet
from tests.discussion.tables import REPLIES
from tests.sheets.made import BAROMETER, BOOK, FERRY, GRIEF, LINK, question

VISIT = Visit(title="The Ferry House", through=4, length=4)
ALL = (BAROMETER, FERRY, GRIEF, LINK)
YOUR_TURN = question(FERRY.passage, "the ferry", "What would you compare the ferry to?", kind="your_turn")
PRAISE = re.compile(
    r"\b(good (answer|point|job|idea)|great|excellent|well done|correct|wrong answer\b|brilliant|score)", re.I
)


def talk(*replies, questions=ALL, **visit):
    """Every turn of a discussion whose state is stored as JSON between turns."""
    state, turn = begin(questions, replace(VISIT, **visit))
    turns = [turn]
    for said in replies:
        state, turn = respond(msgspec.json.decode(msgspec.json.encode(state), type=State), said)
        turns.append(turn)
    return turns


def last(*replies, **options):
    return talk(*replies, **options)[-1]


def test_the_passage_is_read_and_its_hard_word_explained_before_the_question():
    say = last().say
    assert say.index("said Nell") < say.index("pressure of the air") < say.index("What is Nell getting at?")


def test_a_listener_is_not_sent_to_marks_on_a_page():
    asked = replace(FERRY, text="What do the marked words suggest?")
    assert last("ready", questions=(asked,)).say.endswith("What do those words suggest?")


def test_a_visit_with_silence_doubt_an_answer_and_tiredness():
    _, quiet, stuck, answered, tired = talk(
        "",
        "i don't know",
        "it changes with the weather i suppose he keeps changing his mind",
        "my brother was just the same but i'm tired now",
    )
    assert quiet.say.endswith("What is Nell getting at?")
    assert stuck.say.endswith(BAROMETER.hint)
    assert answered.say == f"You mentioned the weather. {BAROMETER.follow_ups[2]}"
    assert tired.say.startswith("Thank you for telling me.")
    assert (tired.done, tired.question, tired.distress) == (True, None, False)


def test_follow_ups_come_in_order_and_then_the_next_passage():
    turns = talk(*["moods going up and down"] * 4)
    assert [turn.lines[-1].text for turn in turns[1:]] == [*BAROMETER.follow_ups, FERRY.text]
    assert [turn.question for turn in turns] == [BAROMETER] * 4 + [FERRY]


def test_a_reader_who_has_told_of_their_own_life_is_not_asked_about_it():
    turns = talk("my father was moody in that way", "a brass dial", "quite a lot of it fits")
    assert BAROMETER.follow_ups[2] not in " ".join(turn.say for turn in turns)


def test_a_thin_answer_is_drawn_out_once():
    _, first, second = talk("moody", "grumpy")
    assert first.say == "Moody, you say. What makes you say so?"
    assert second.say.endswith(BAROMETER.follow_ups[0])


def test_a_word_is_not_echoed_twice_running_nor_taken_from_the_question():
    _, first, second = talk("the barometer shows a storm coming", "a storm coming fast")
    assert "a storm" in first.say
    assert "storm" not in second.say


def test_repeated_silence_ends_kindly():
    turns = talk("", "", "")
    assert [turn.done for turn in turns] == [False, False, False, True]
    assert "keep our place" in turns[-1].say


def test_a_reader_still_stuck_after_the_hint_is_moved_on():
    assert last("no idea", "i don't know").question == FERRY


def test_say_that_again_repeats_what_was_last_asked():
    assert "said Nell" in last("say that again").say
    again = last("moods going up and down", "say that again")
    assert again.say.endswith(BAROMETER.follow_ups[0])
    assert "said Nell" not in again.say
    assert "said Nell" in last("moods going up and down", "read it again").say
    assert last("moody", "pardon").say.endswith("What makes you say so?")
    assert last("i miss my wife", "pardon", "yes").done


def test_who_is_he_brings_the_longer_passage():
    assert "Orrin" not in last().say
    assert "Orrin" in last("who is he").say


def test_slow_down_lasts_for_the_rest_of_the_visit():
    usual, slow = last("skip"), last("slow down", "skip")
    rates = [max(map(int, re.findall(r"rspd=(\d+)", turn.naoqi))) for turn in (usual, slow)]
    assert rates[1] < rates[0]


@pytest.mark.parametrize("said", ["what does that word mean", "what's a barometer", "what is a baro meter"])
def test_a_word_is_explained_and_the_question_asked_again(said):
    turn = last(said)
    assert "pressure of the air" in turn.say
    assert turn.lines[-1].text == BAROMETER.text


def test_when_the_word_is_unclear_the_reader_is_asked_which():
    plain = question("The sea was a wall.", "a wall", "Why a wall?")
    _, which, meaning = talk("what does that word mean", "countenance", questions=[plain])
    assert which.say.startswith("Which word")
    assert "face" in meaning.say
    assert meaning.lines[-1].text == plain.text
    assert last("what does that word mean", "i don't know", questions=[plain]).lines[-1].text == plain.text


def test_a_word_with_no_gloss_is_looked_up():
    assert "Fretted can mean" in last("what does that word mean", questions=[FERRY]).say


def test_an_unknown_word_is_admitted_and_not_said_back():
    turn = last("what does zibbleflap mean")
    assert "dictionary" in turn.say
    assert "zibbleflap" not in turn.say.lower()


@pytest.mark.parametrize("said", ["what do you think", "what happens next", "what time is it", "let me think", "ready"])
def test_the_question_stands_while_the_reader_asks_or_thinks(said):
    turns = talk(said, "moods going up and down")
    assert turns[1].question == BAROMETER
    assert turns[2].say.endswith(BAROMETER.follow_ups[0])


def test_distress_raises_the_flag_and_brings_no_question_on_the_book():
    turns = talk("my husband died last year", "he was a lovely man and we had fifty years", "")
    for turn in turns[1:]:
        assert (turn.distress, turn.question, turn.done) == (True, None, False)
        assert not any(line.role == "passage" for line in turn.lines)


def test_after_distress_the_reader_chooses_whether_to_stop():
    assert last("i miss my wife", "yes please").done
    resumed = talk("i miss my wife", "no i'm all right", "skip")
    assert [(turn.question, turn.distress) for turn in resumed[2:]] == [(FERRY, False), (LINK, False)]  # not GRIEF


def test_distress_with_a_wish_to_stop_ends_at_once():
    turn = last("this is upsetting me please stop")
    assert (turn.distress, turn.done) == (True, True)
    assert not last("i'm sorry i can't stop crying").done


def test_danger_points_to_help_even_after_the_visit_has_ended():
    for turn in last("i want to die"), last("stop", "i can't breathe"):
        assert turn.distress
        assert "emergency" in turn.say


def test_after_danger_a_bare_no_does_not_bring_back_the_book():
    assert last("i want to die", "no").question is None
    assert last("i want to die", "i'm all right let's carry on").question == FERRY


def test_a_reader_who_has_not_read_that_far_hears_no_more():
    assert last("i haven't read that far").done


def test_your_turn_is_answered_warmly_and_ends_the_visit():
    turn = last("like a pony that wants its breakfast", questions=[YOUR_TURN], length=0)
    assert "a pony" in turn.say
    assert "your own" in turn.say
    assert turn.done
    assert not re.search(r"\d", turn.say)


def test_no_picture_is_thanked_for_when_none_was_made():
    turns = talk("i don't know", "no", questions=[YOUR_TURN], length=0)
    assert turns[-1].done
    assert not any("picture is your own" in turn.say for turn in turns)


def test_a_link_reads_both_passages_in_order():
    assert [line.text for line in last(questions=[LINK]).lines if line.role == "passage"] == [
        FERRY.passage,
        LINK.passage,
    ]


def test_a_later_visit_recalls_the_last_and_asks_something_new():
    turn = last(questions=[LINK], number=2, last_through=2, last_question=FERRY)
    assert f"the words, {FERRY.quote}" in turn.say
    assert turn.question == LINK


def test_a_passage_on_death_is_recalled_by_its_chapter_only():
    say = last(number=2, last_question=GRIEF).say
    assert "Chapter 3" in say
    assert "grief" not in say


def test_nothing_past_the_readers_place_is_recalled_or_asked():
    turns = talk("skip", "skip", through=1, number=2, last_through=4, last_question=FERRY)
    assert "ferry fretted" not in repr(turns)
    assert "Chapter II" not in repr(turns)


def test_it_says_when_the_questions_run_out():
    assert "run out" in last(questions=[]).say
    assert last(questions=[]).done
    assert "run out" in last("skip", questions=[FERRY]).say
    assert "run out" not in last("skip", questions=[FERRY], length=1).say


def test_the_state_keeps_one_echoed_word_for_one_turn_and_nothing_else():
    state, _ = respond(begin(ALL, VISIT)[0], "my cousin zebedee owed money in harrogate")
    assert re.findall("cousin|zebedee|owed|money|harrogate", repr(state)) == ["cousin"]
    assert "cousin" not in repr(respond(state, "")[0])


def test_a_reply_past_the_limit_is_refused():
    assert last("wind " * 2000).question == BAROMETER
    with pytest.raises(UsageError, match="10,000"):
        last("a" * 10_001)


@given(st.lists(st.sampled_from(["", *(said for said, _ in REPLIES)]) | st.text(max_size=30), max_size=25))
def test_any_conversation_is_well_formed_repeatable_and_never_grades(replies):
    turns = talk(*replies, questions=(*ALL, YOUR_TURN))
    assert turns == talk(*replies, questions=(*ALL, YOUR_TURN))
    assert [turn.number for turn in turns] == list(range(1, len(turns) + 1))
    assert [turn.done for turn in turns] == sorted(turn.done for turn in turns)
    for turn in turns:
        assert "".join(ElementTree.fromstring(turn.ssml).itertext()).split() == turn.say.split()
        assert turn.say
        assert not PRAISE.search(turn.say)
        assert not re.search(r"[{}_“”]", turn.say)


def test_a_visit_is_planned_from_the_chapters_newly_read_unless_they_run_short():
    def ask(request):
        left = [q for q in ALL if q.chapter in request.chapters and q.id not in request.exclude]
        return QuestionSet(BOOK, tuple(left[: request.n]))

    visit = replace(VISIT, number=2, last_through=2, length=2)
    assert plan(visit, frozenset(), ask) == (GRIEF, LINK)
    assert plan(visit, frozenset({BAROMETER.id, GRIEF.id}), ask) == (FERRY, LINK)
