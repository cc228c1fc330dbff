"""What to say next. `begin` and `respond` are pure: the caller keeps the state between turns."""

from collections.abc import Sequence

from qgen.discussion.distress import comfort, wait_with_reader
from qgen.discussion.echo import echo
from qgen.discussion.hearing import URGENT, Intent, Reply, hear
from qgen.discussion.listening import take_answer
from qgen.discussion.meanings import define, names_a_word_or_none, take_word
from qgen.discussion.prompting import break_silence, give_opinion, help_out, proceed, repeat
from qgen.discussion.script import Script
from qgen.discussion.sequence import close, greet, move_on, present
from qgen.discussion.visit import LONGEST_REPLY, State, Turn, Visit
from qgen.errors import UsageError
from qgen.questions.question import Question


def begin(questions: Sequence[Question], visit: Visit) -> tuple[State, Turn]:
    """Greet the reader, recall the last visit and ask the first question."""
    allowed = tuple(question for question in questions if question.chapter <= visit.through)
    script = Script(State(questions=allowed, visit=visit.number, runs_out=visit.falls_short(allowed)))
    greet(script, visit)
    if not allowed:
        close(script, "run_out")
        return script.finish()
    if visit.number == 1 and not visit.last_question:
        script.say("explain")
    present(script, "first_passage", script.question.chapter_title)
    return script.finish()


def respond(state: State, said: str) -> tuple[State, Turn]:
    """Answer what the reader said. An empty `said` is silence."""
    if len(said) > LONGEST_REPLY:
        raise UsageError(f"a reply may have at most {LONGEST_REPLY:,} characters.")
    script = Script(state)
    reply = hear(said, state.questions[0].passage if state.questions else "")
    script.note(silences=state.silences + 1 if reply.intent is Intent.SILENCE else 0)
    if reply.intent in URGENT:
        comfort(script, reply)
    elif state.stage == "over":
        script.say("over")
    elif state.stage in ("paused", "alarmed"):
        wait_with_reader(script, reply)
    elif state.stage == "which_word" and names_a_word_or_none(reply):
        take_word(script, reply)
    else:
        script.note(stage="asking")
        _discuss(script, reply)
    return script.finish()


def _discuss(script: Script, reply: Reply) -> None:
    match reply.intent:
        case Intent.ANSWER | Intent.THIN:
            take_answer(script, reply)
        case Intent.SILENCE:
            break_silence(script)
        case Intent.UNSURE | Intent.HINT:
            help_out(script, reply)
        case Intent.REPEAT | Intent.REREAD | Intent.SLOWER | Intent.CONTEXT:
            repeat(script, reply.intent)
        case Intent.DEFINE:
            define(script, reply.word)
        case Intent.OPINION:
            give_opinion(script)
        case Intent.PROCEED:
            proceed(script, reply)
        case Intent.SPOILER | Intent.ASIDE:
            script.say(reply.intent)
            script.ask_again()
        case Intent.WAIT:
            script.say("wait")
        case Intent.SKIP:
            script.say("skip")
            move_on(script)
        case Intent.AHEAD:
            close(script, "ahead")
        case Intent.STOP:
            if echo(reply.rest, frozenset()):  # they answered first
                script.say("heard_life")
            close(script, "stop")
