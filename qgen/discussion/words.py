"""One spelling for a reply, whether a speech recogniser wrote it or a person typed it."""

import re

from qgen.discussion.wording import word_list, wording

EMPTY = word_list("hearing", "empty")
VAGUE = word_list("hearing", "vague")

_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"[\[<(](?:unk|\w*(?:noise|silence|audible|audio|cough|laugh|sigh|speech|music)\w*)[\]>)]", " "),
        (r"[’‘`´]", "'"),
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\b(?:dunno|idk)\b", "do not know"),
        (r"\b(do|does|did|is|are|was|were|have|has|had|could|would|should)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"\blet'?s\b", "let us"),
        (r"\b(he|she|that|what|who|there|where)'?s\b|\b(it)'s\b", r"\1\2 is"),
        (r"\b(?:(i)|(\w+)')ve\b|\bi've\b", r"\1\2 have"),
        (r"'re\b", " are"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"'s\b", ""),
        (r"\bwanna\b", "want to"),
        (r"\bgonna\b", "going to"),
        (r"\bgotta\b", "have to"),
        (r"[\W_]+", " "),
        (rf"\b(?:{'|'.join(wording('hearing')['unheard'].split())})\b", " "),
        (r"\b(?:a (?:little |wee )?bit(?! of)|a little(?= (?:tired|sleepy|sad|upset|more|slower|louder)))\b", " "),
        (r"(?<!would )\brather\b", " "),
        (r"\b(?!help)(\w+)(?: +\1\b)+", r"\1"),
    )
]


def normalise(text: str) -> str:
    text = text.lower()
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return " ".join(text.split())


def content(words: str) -> list[str]:
    """The words of a normalised reply that say something."""
    return [word for word in words.split() if word not in EMPTY and word not in VAGUE]


def phrase(pattern: str) -> re.Pattern[str]:
    """A pattern of hearing.toml, matching whole words."""
    return re.compile(rf"\b(?:{_expanded(pattern)})\b")


def _expanded(pattern: str) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda name: _expanded(wording("hearing")["sets"][name[1]]), pattern)
