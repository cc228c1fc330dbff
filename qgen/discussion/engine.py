"""What to say next. `begin` and `respond` are pure: the caller keeps the state between turns."""

from collections.abc import Sequence

from qgen.discussion.echo import echo
from qgen.discussion.follow_ups import answered
from qgen.discussion.hearing import URGENT, Intent, Reply, hear, says
from qgen.discussion.meanings import meaning_of, word_meant
from qgen.discussion.script import Script
from qgen.discussion.visit import LONGEST_REPLY, YOUR_TURN, State, Turn, Visit
from qgen.discussion.words import content, normalise
from qgen.errors import UsageError
from qgen.questions.question import Question

MOST_SILENCES = 3
MOST_ECHOES = 2  # running; more sounds like a parrot
LONGEST_RECALL = 16  # words


def begin(questions: Sequence[Question], visit: Visit) -> tuple[State, Turn]:
    """Greet the reader, recall the last visit and ask the first question."""
    allowed = tuple(question for question in questions if question.chapter <= visit.through)
    script = Script(State(questions=allowed, visit=visit.number, runs_out=visit.falls_short(allowed)))
    _greet(script, visit)
    if not allowed:
        _close(script, "run_out")
        return script.finish()
    if visit.number == 1 and not visit.last_question:
        script.say("explain")
    _present(script, "first_passage", script.question.chapter_title)
    return script.finish()


def respond(state: State, said: str) -> tuple[State, Turn]:
    """Answer what the reader said. An empty `said` is silence."""
    if len(said) > LONGEST_REPLY:
        raise UsageError(f"A reply may have at most {LONGEST_REPLY:,} characters.")
    script = Script(state)
    reply = hear(said, state.questions[0].passage if state.questions else "")
    silences = state.silences + 1 if reply.intent is Intent.SILENCE else 0
    script.note(silences=silences, echoed="", distress=False, offered=False)
    if reply.intent in URGENT:
        _comfort(script, reply)
    elif state.stage == "over":
        script.say("over")
    elif state.stage in ("paused", "alarmed"):
        _wait_with_reader(script, reply, state.offered)
    else:
        script.note(stage="asking")
        if state.stage == "which_word" and reply.intent in (Intent.THIN, Intent.ANSWER) and _is_one_word(reply):
            _define(script, " ".join(content(reply.words)))
        else:
            _discuss(script, reply, state.echoed)
    return script.finish()


def _greet(script: Script, visit: Visit) -> None:
    last = visit.last_question
    script.say("welcome_back" if last or visit.number > 1 else "greet", title=visit.title or script.phrase("untitled"))
    if not last or last.chapter > visit.through:
        return
    # A visit that ended on a death is not reopened with it.
    if last.quote and not last.sensitive and (len(last.quote.split()) <= LONGEST_RECALL or not last.chapter_title):
        script.say("recall_words", quote=last.quote.replace("“", "‘").replace("”", "’"))
    elif last.chapter_title:
        script.say("recall_chapter", chapter=script.chapter(last.chapter_title))
    else:
        script.say("recall")
    if visit.last_through and visit.through > visit.last_through:
        script.say("read_further")


def _discuss(script: Script, reply: Reply, echoed: str) -> None:
    match reply.intent:
        case Intent.ANSWER | Intent.THIN:
            _take_answer(script, reply, echoed)
        case Intent.SILENCE:
            _break_silence(script)
        case Intent.UNSURE | Intent.HINT:
            _help(script, reply)
        case Intent.REPEAT | Intent.REREAD | Intent.SLOWER | Intent.CONTEXT:
            _repeat(script, reply.intent)
        case Intent.DEFINE:
            _define(script, reply.word)
        case Intent.OPINION:
            _give_opinion(script)
        case Intent.SPOILER | Intent.ASIDE | Intent.PROCEED:
            script.say(reply.intent)
            script.ask_again()
        case Intent.WAIT:
            script.say("wait")
        case Intent.SKIP:
            script.say("skip")
            _move_on(script)
        case Intent.AHEAD:
            _close(script, "ahead")
        case Intent.STOP:
            if echo(reply.rest, frozenset()):  # they answered first
                script.say("heard_life")
            _close(script, "stop")


def _take_answer(script: Script, reply: Reply, echoed: str) -> None:
    state, question = script.state, script.question
    has_content = bool(content(reply.rest))
    if question.kind == YOUR_TURN:
        if not has_content:
            return _help(script, reply)
        _echo(script, reply, echoed)
        script.say("own_image")
        return _move_on(script)
    # "No" is a whole answer to "Who does this bring to mind, if anyone?"
    if reply.intent is Intent.THIN and not state.probed and state.step != "life":
        _echo(script, reply, echoed)
        script.note(probed=True)
        return script.ask(script.phrase("probe" if has_content else "probe_bare"))
    if not _echo(script, reply, echoed):
        script.say("heard_little" if not has_content else "heard_life" if state.step == "life" else "heard")
    if Intent.OPINION in reply.also:
        script.say("no_verdict")
    covered = answered(question, reply.words)
    script.note(follow_ups=tuple(at for at in state.follow_ups if at not in covered))
    # A reader with nothing to say twice over is not pressed a third time.
    return _follow_up(script) if has_content else _move_on(script)


def _echo(script: Script, reply: Reply, echoed: str) -> bool:
    question, streak = script.question, script.state.echoes
    # A word that the question itself used shows no listening.
    ours = {echoed, *normalise(f"{question.quote} {script.state.asking}").split()}
    found = echo(reply.rest, ours)
    if not found or (streak >= MOST_ECHOES and found.kind != "person"):
        script.note(echoes=0)
        return False
    script.say(f"echo_{found.kind}", words=found.words)
    script.note(echoed=found.word, echoes=streak + 1)
    return True


def _follow_up(script: Script) -> None:
    if not script.state.follow_ups:
        return _move_on(script)
    at, *later = script.state.follow_ups
    script.note(follow_ups=tuple(later), step=script.question.follow_up_steps[at])
    return script.ask(script.question.follow_ups[at])


def _move_on(script: Script) -> None:
    last, *later = script.state.questions
    script.note(questions=tuple(later))
    if not later:
        _close(script, "run_out" if script.state.runs_out else "finished")
    elif later[0].kind == YOUR_TURN:
        _present(script, "your_turn")
    elif later[0].chapter != last.chapter and later[0].chapter_title:
        _present(script, "passage", later[0].chapter_title)
    else:
        _present(script, "passage" if later[1:] else "last_passage")


def _present(script: Script, opening: str, chapter_title: str = "") -> None:
    question = script.question
    if not question.short_passage:
        script.say("no_passage")
    elif chapter_title and not question.earlier:
        script.say(f"{opening}_in", chapter=script.chapter(chapter_title))
    elif not question.earlier:
        script.say(opening)
    script.read()
    script.gloss()
    script.ask(question.text)
    steps = min(len(question.follow_ups), len(question.follow_up_steps))
    script.note(stage="asking", follow_ups=tuple(range(steps)), step="", hinted=False, probed=False)


def _break_silence(script: Script) -> None:
    if script.state.silences >= MOST_SILENCES:
        _close(script, "gone_quiet")
    elif script.state.silences == 1:
        script.say("no_hurry")
        script.ask_again()
    elif _can_hint(script) and not script.state.step:
        _hint(script, "still_quiet")
    else:
        script.say("still_there")


def _help(script: Script, reply: Reply) -> None:
    wants_hint = reply.intent is Intent.HINT
    # The hint is for the main question, so it is not pressed on a reader who is past that.
    if _can_hint(script) and (wants_hint or not script.state.step):
        _hint(script, "hint" if wants_hint else "unsure")
    else:
        script.say("leave_it")
        _move_on(script)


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


def _repeat(script: Script, intent: Intent) -> None:
    script.note(slow=script.state.slow or intent is Intent.SLOWER)
    script.say("repeat" if intent is Intent.REREAD else intent)
    if intent in (Intent.REREAD, Intent.CONTEXT) or script.state.asking == script.question.text:
        script.read(whole=intent is Intent.CONTEXT)
    script.ask_again()


def _define(script: Script, asked: str) -> None:
    word = word_meant(asked, script.question)
    if not word:
        script.note(stage="which_word")
        return script.ask_aside("which_word")
    meaning, certain = meaning_of(word, script.question)
    if meaning:
        script.say("meaning" if certain else "possible_meaning", word=word, meaning=meaning)
    else:
        script.say("no_meaning")
    return script.ask_again()


def _is_one_word(reply: Reply) -> bool:
    return 1 <= len(content(reply.words)) <= 2  # a recogniser may split it in two


def _give_opinion(script: Script) -> None:
    question = script.question
    if question.vehicle and question.kind != YOUR_TURN:
        script.say("opinion_word", word=question.vehicle)
    else:
        script.say("opinion")
    script.ask_again()


def _comfort(script: Script, reply: Reply) -> None:
    stage = script.state.stage
    script.note(distress=True)
    waiting = stage in ("paused", "alarmed")
    script.say("listening" if waiting and reply.intent is Intent.DISTRESS else reply.intent)
    if stage == "over":
        return
    if Intent.STOP in reply.also or "stop" in reply.words.split()[-2:]:
        _close(script, "gentle_goodbye")
        return
    script.note(stage="alarmed" if reply.intent is Intent.DANGER or stage == "alarmed" else "paused")
    if not waiting and reply.intent is Intent.DISTRESS:
        script.ask_aside("offer_to_stop")
        script.note(offered=True)


def _wait_with_reader(script: Script, reply: Reply, offered: bool) -> None:
    """After distress, nothing more is asked about the book until the reader wants it."""
    if reply.intent is Intent.STOP or (offered and says(reply, "yes")) or script.state.silences >= MOST_SILENCES - 1:
        script.note(distress=True)
        _close(script, "gentle_goodbye")
    elif reply.intent is Intent.SKIP or says(reply, "resume") or (offered and says(reply, "no")):
        current, *later = script.state.questions
        script.note(questions=(current, *(question for question in later if not question.sensitive)))
        script.say("resume")
        _move_on(script)
    else:
        script.note(distress=True)
        script.say("listening" if reply.intent is Intent.ANSWER else "no_hurry")
        script.ask_aside("urge_help" if script.state.stage == "alarmed" else "offer_either")


def _close(script: Script, reason: str) -> None:
    script.say(reason)
    script.say("goodbye")
    script.note(stage="over", questions=(), asking="")
