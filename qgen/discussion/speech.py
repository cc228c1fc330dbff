"""A turn as a synthesiser should get it: plain text, SSML, and the tags of NAOqi, which Pepper and NAO use."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from qgen.books import numerals
from qgen.discussion.visit import Line

PAUSE = {"talk": 300, "passage": 700, "question": 500}  # milliseconds, before and after a line
RATE = {"talk": 100, "passage": 90, "question": 95}  # per cent of the usual speed
SLOWER = 15

_ROMAN = r"(?=[IVXLC]+\b)C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])\b"
_DIVISIONS = "chapter|book|part|volume|vol|stave|letter|act|scene|canto|section|adventure|phase|epoch|war"
_RULERS = (
    "Charles|Edward|Elizabeth|Francis|Frederick|George|Henry|James|Louis|Napoleon|Philip|Richard|William|Alexander"
)
_ORDINALS = dict(enumerate(numerals.UNIT_ORDINALS.title().split(), 1))


class Speech(NamedTuple):
    say: str
    ssml: str
    naoqi: str


def voice(lines: Sequence[Line], slow: bool = False) -> Speech:
    say, ssml, naoqi = [], [], []
    pause = 0
    for line in lines:
        if not (text := spoken(line.text)):
            continue
        if pause:
            pause = max(pause, PAUSE[line.role])
            ssml.append(f'<break time="{pause}ms"/>')
            naoqi.append(f"\\pau={pause}\\")
        rate, pause = RATE[line.role] - SLOWER * slow, PAUSE[line.role]
        say.append(text)
        ssml.append(f'<prosody rate="{rate}%">{escape(text, quote=False)}</prosody>')
        naoqi.append(f"\\rspd={rate}\\ {text}")
    speak = '<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="en">'
    return Speech(" ".join(say), f"{speak}{' '.join(ssml)}</speak>", " ".join([*naoqi, "\\rst\\"]))


def spoken(text: str) -> str:
    """`text` without what a synthesiser would spell out, stumble on or obey."""
    for pattern, replacement in _SPOKEN:
        text = pattern.sub(replacement, text)
    text = text.strip(" ,;:")
    if not re.search(r"\w", text):
        return ""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _division(match: re.Match[str]) -> str:
    # "The letter I wrote" has no numeral in it.
    pronoun = match[2] == "I" and (match[1].islower() or re.match(r" [a-z]|['’]", match.string[match.end() :][:2]))
    return match[0] if pronoun else f"{match[1]}{numerals.value(match[2])}"


def _ruler(match: re.Match[str]) -> str:
    return f"{match[1]} the {_ORDINALS[value]}" if (value := numerals.value(match[2])) in _ORDINALS else match[0]


_SPOKEN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\[\d+\]|[_*]", ""),
        (rf"\b((?i:{_DIVISIONS})\.? )({_ROMAN})", _division),
        (rf"\b({_RULERS}) (?!I\b)({_ROMAN})", _ruler),
        (rf"\b(?=\w\w)(?!LI\b|CC\b){_ROMAN}", lambda numeral: str(numerals.value(numeral[0]))),
        (r"\b[A-Z]{2,}(?:['’][A-Z]+)?\b", lambda shouted: shouted[0].capitalize()),
        (r"&c\b\.?", "et cetera"),
        (r"\$(\d+(?:[,.]\d+)*)", r"\1 dollars"),
        # Quotation marks cannot be heard, so a long phrase quoted inside a sentence is set off by pauses.
        (r"(?<=\w) “((?:[^“” ]+ ){5,}[^“” ]*)”", r", \1,"),
        (r"(?<=\w)[’'](?=\w)", "\ue000"),
        (r"[“”„\"‘’'«»]", ""),
        ("\ue000", "'"),
        (r"[—–…()\[\]]|--+|\.(?: ?\.){2,}", ", "),
        # NAOqi has no escapes: \tag\, ^run(...) and $key=value are obeyed wherever they stand.
        (r"[\\^$<>{}|~#\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " "),
        (r"\s+", " "),
        (r" (?=[,;:.?!])", ""),
        (r"[,;:]+(?=[,;:.?!])", ""),
        (r"(?<=[?!])[,.]+|(?<=\.)\.+", ""),
    )
]
