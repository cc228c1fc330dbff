"""The course of a visit: the greeting, each passage with its follow-ups, and the close."""

import re

from qgen.discussion.meanings import gloss_the_quote
from qgen.discussion.script import Script
from qgen.discussion.visit import YOUR_TURN, Visit
from qgen.sheets.sheet import chapter_name

LONGEST_RECALL = 16  # words


def greet(script: Script, visit: Visit) -> None:
    last = visit.last_question
    title = re.split("[:;] ", visit.title or "")[0] or script.phrase("untitled")  # less its subtitle
    script.say("welcome_back" if last or visit.number > 1 else "greet", title=title)
    if not last or last.chapter > visit.through:
        return
    # A visit that ended on a death is not reopened with it.
    if last.quote and not last.sensitive and (len(last.quote.split()) <= LONGEST_RECALL or not last.chapter_title):
        script.say("recall_words", quote=last.quote.replace("“", "‘").replace("”", "’"))
    elif last.chapter_title:
        script.say("recall_chapter", chapter=chapter_name(last.chapter_title))
    else:
        script.say("recall")
    if visit.last_through and visit.through > visit.last_through:
        script.say("read_further")


def present(script: Script, opening: str, chapter_title: str = "") -> None:
    question = script.question
    if not question.short_passage:
        script.say("no_passage")
    elif chapter_title and not question.earlier:
        script.say(f"{opening}_in", chapter=chapter_name(chapter_title))
    elif not question.earlier:
        script.say(opening)
    script.read()
    gloss_the_quote(script)
    script.ask(question.text)
    steps = min(len(question.follow_ups), len(question.follow_up_steps))
    script.note(stage="asking", follow_ups=tuple(range(steps)), step="", hinted=False, probed=False, echoes=0)


def follow_up(script: Script) -> None:
    if not script.state.follow_ups:
        return move_on(script)
    at, *later = script.state.follow_ups
    script.note(follow_ups=tuple(later), step=script.question.follow_up_steps[at])
    return script.ask(script.question.follow_ups[at])


def move_on(script: Script) -> None:
    last, *later = script.state.questions
    script.note(questions=tuple(later))
    if not later:
        close(script, "run_out" if script.state.runs_out else "finished")
    elif later[0].kind == YOUR_TURN:
        present(script, "your_turn")
    elif later[0].chapter != last.chapter and later[0].chapter_title:
        present(script, "passage", later[0].chapter_title)
    else:
        present(script, "passage" if later[1:] else "last_passage")


def close(script: Script, reason: str) -> None:
    script.say(reason)
    script.say("goodbye")
    script.note(stage="over", questions=(), asking="")
