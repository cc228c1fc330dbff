"""Helping a reader who has not answered yet."""

from qgen.discussion.hearing import Intent, Reply
from qgen.discussion.script import Script
from qgen.discussion.sequence import close, follow_up, move_on
from qgen.discussion.visit import YOUR_TURN

MOST_SILENCES = 3


def proceed(script: Script, reply: Reply) -> None:
    """After a passage, "go on" asks for the question. Later it asks for whatever comes next."""
    if script.state.asking != script.question.text:
        follow_up(script)
    elif script.state.probed:
        help_out(script, reply)
    else:
        script.note(probed=True)
        script.say("proceed")
        script.ask_again()


def break_silence(script: Script) -> None:
    if script.state.silences >= MOST_SILENCES:
        close(script, "gone_quiet")
    elif script.state.silences == 1:
        script.say("no_hurry")
        script.ask_again()
    elif _can_hint(script) and not script.state.step:
        _hint(script, "still_quiet")
    else:
        script.say("still_there")


def help_out(script: Script, reply: Reply) -> None:
    wants_hint = reply.intent is Intent.HINT
    # The hint is for the main question, so it is not pressed on a reader who is past that.
    if _can_hint(script) and (wants_hint or not script.state.step):
        _hint(script, "hint" if wants_hint else "unsure")
    else:
        script.say("leave_it")
        move_on(script)


def repeat(script: Script, intent: Intent) -> None:
    script.note(slow=script.state.slow or intent is Intent.SLOWER)
    script.say("repeat" if intent is Intent.REREAD else intent)
    wants_passage = intent in (Intent.REREAD, Intent.CONTEXT)
    if script.before.aside and not wants_passage:
        script.note(stage=script.before.stage)
        return script.ask_aside(script.before.aside)
    if wants_passage or script.state.asking == script.question.text:
        script.read(whole=intent is Intent.CONTEXT)
    return script.ask_again()


def give_opinion(script: Script) -> None:
    question = script.question
    if question.vehicle and question.kind != YOUR_TURN:
        script.say("opinion_word", word=question.vehicle)
    elif _can_hint(script) and not script.state.step:
        return _hint(script, "opinion")
    else:
        script.say("opinion")
    return script.ask_again()


def _can_hint(script: Script) -> bool:
    return bool(script.question.hint) and not script.state.hinted


def _hint(script: Script, opening: str) -> None:
    script.say(opening)
    question = script.question
    if question.hint.rstrip("”’").endswith("?"):
        script.ask(question.hint)
    else:
        script.ask(f"{question.hint} {script.phrase('after_hint')}")
    # A hint has the reader picture the image, so that follow-up is spent.
    unspent = tuple(at for at in script.state.follow_ups if question.follow_up_steps[at] != "picture")
    script.note(hinted=True, follow_ups=unspent)
