"""Saying what a word means."""

import re
from difflib import get_close_matches

from qgen.discussion.hearing import Intent, Reply
from qgen.discussion.script import Script
from qgen.discussion.words import content
from qgen.questions import glossary
from qgen.questions.question import Question

CLOSE = 0.8  # how like a word of the passage a misheard one must be


def gloss_the_quote(script: Script) -> None:
    """Explain a hard word before asking about it."""
    question = script.question
    for gloss in [gloss for gloss in question.glosses if gloss.word in question.quote][:1]:
        script.say("meaning", word=gloss.word, meaning=gloss.meaning)


def define(script: Script, asked: str) -> None:
    """Explain the word `asked` about or, for "what does that word mean", the likeliest."""
    question = script.question
    word = _as_printed(asked, question) if asked else _hardest(question)
    if not word:
        script.note(stage="which_word")
        return script.ask_aside(script.phrase("which_word"))
    if meaning := next((gloss.meaning for gloss in question.glosses if gloss.word.lower() == word.lower()), None):
        script.say("meaning", word=word, meaning=meaning)
    elif meaning := glossary.meanings(word):
        script.say("possible_meaning", word=word, meaning=meaning)
    else:
        script.say("no_meaning")
    return script.ask_again()


def names_a_word_or_none(reply: Reply) -> bool:
    """Whether the reply answers "Which word?". A recogniser may split the word in two."""
    return reply.intent in (Intent.THIN, Intent.ANSWER, Intent.UNSURE) and len(content(reply.rest)) <= 2


def take_word(script: Script, reply: Reply) -> None:
    script.note(stage="asking")
    if word := " ".join(content(reply.rest)):
        define(script, word)
    else:
        script.say("heard_little")
        script.ask_again()


def _as_printed(heard: str, question: Question) -> str:
    """Recognisers mangle rare words: "cadaver us", "weather cock"."""
    words = {word.replace("-", ""): word for word in re.findall(r"[^\W_]+(?:-[^\W_]+)*", question.passage.lower())}
    close = get_close_matches(heard.replace(" ", ""), words, n=1, cutoff=CLOSE)
    # "Stave" is not "slave" misheard.
    return words[close[0]] if close and not glossary.meanings(heard) else heard


def _hardest(question: Question) -> str | None:
    for text in (question.quote, question.short_passage):
        glossed = [gloss.word for gloss in question.glosses if gloss.word in text]
        for word in glossed or filter(glossary.meanings, glossary.hard_words(text, "child")):
            return word
    return None
