"""Taking in an answer."""

from qgen.discussion.echo import Echo, echo
from qgen.discussion.follow_ups import answered
from qgen.discussion.hearing import Intent, Reply
from qgen.discussion.prompting import help_out
from qgen.discussion.script import Script
from qgen.discussion.sequence import follow_up, move_on
from qgen.discussion.visit import YOUR_TURN
from qgen.discussion.words import content, normalise

MOST_ECHOES = 2  # running; more sounds like a parrot


def take_answer(script: Script, reply: Reply) -> None:
    state, question = script.state, script.question
    has_content = bool(content(reply.rest))
    if question.kind == YOUR_TURN:
        if not has_content:
            return help_out(script, reply)
        _echo(script, reply)
        script.say("own_image")
        return move_on(script)
    # "No" is a whole answer to "Who does this bring to mind, if anyone?"
    if reply.intent is Intent.THIN and not state.probed and state.step != "life":
        _echo(script, reply)
        script.note(probed=True)
        return script.ask_aside(script.phrase("probe" if has_content else "probe_bare"))
    covered = answered(question, reply.words)
    script.note(follow_ups=tuple(at for at in state.follow_ups if at not in covered))
    found = _echo(script, reply)
    if not found:
        script.say("heard_little" if not has_content else "heard_life" if state.step == "life" else "heard")
    elif found.kind != "person" and not script.state.follow_ups:
        script.say("thanks")
    if Intent.OPINION in reply.also:
        script.say("no_verdict")
    # A reader with nothing to say twice over is not pressed a third time.
    return follow_up(script) if has_content else move_on(script)


def _echo(script: Script, reply: Reply) -> Echo | None:
    question, streak = script.question, script.state.echoes
    # A word that the question itself used shows no listening.
    ours = {script.before.echoed, *normalise(f"{question.quote} {script.state.asking}").split()}
    found = echo(reply.rest, ours)
    if not found or (streak >= MOST_ECHOES and found.kind != "person"):
        script.note(echoes=0)
        return None
    script.say(f"echo_{found.kind}", words=found.words)
    script.note(echoed=found.word, echoes=streak + 1)
    return found
