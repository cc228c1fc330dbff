"""Staying with a reader who is upset or in danger."""

from qgen.discussion.hearing import Intent, Reply, says
from qgen.discussion.script import Script
from qgen.discussion.sequence import close, move_on

MOST_SILENCES = 2


def comfort(script: Script, reply: Reply) -> None:
    stage = script.state.stage
    script.note(distress=True)
    waiting = stage in ("paused", "alarmed")
    script.say("listening" if waiting and reply.intent is Intent.DISTRESS else reply.intent)
    if stage == "over":
        return
    if Intent.STOP in reply.also or says(reply, "stop"):
        close(script, "gentle_goodbye")
        return
    script.note(stage="alarmed" if reply.intent is Intent.DANGER or stage == "alarmed" else "paused")
    if not waiting and reply.intent is Intent.DISTRESS:
        script.ask_aside(script.phrase("offer_to_stop"))
        script.note(offered=True)


def wait_with_reader(script: Script, reply: Reply) -> None:
    """After distress, nothing more is asked about the book until the reader wants it."""
    offered = script.before.offered
    if reply.intent is Intent.STOP or (offered and says(reply, "yes")) or script.state.silences >= MOST_SILENCES:
        script.note(distress=True)
        close(script, "gentle_goodbye")
    elif reply.intent is Intent.SKIP or says(reply, "resume") or (offered and says(reply, "no")):
        current, *later = script.state.questions
        script.note(questions=(current, *(question for question in later if not question.sensitive)))
        script.say("resume")
        move_on(script)
    elif reply.intent is Intent.REPEAT and script.before.aside:
        script.note(distress=True, offered=offered)
        script.ask_aside(script.before.aside)
    else:
        script.note(distress=True)
        script.say("listening" if reply.intent is Intent.ANSWER else "no_hurry")
        script.ask_aside(script.phrase("urge_help" if script.state.stage == "alarmed" else "offer_either"))
