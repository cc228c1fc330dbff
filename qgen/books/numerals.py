"""Numbers as headings write them: 21, XXI, twenty-one, twenty-first."""

import re

LAST = -1  # as in "Chapter the Last"

UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
UNIT_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
GERMAN_STEMS = (
    "erst zweit dritt viert fünft sechst siebent acht neunt zehnt elft zwölft dreizehnt vierzehnt fünfzehnt "
    "sechzehnt siebzehnt achtzehnt neunzehnt zwanzigst"
)
OTHER_ORDINALS = (
    "premier deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième",
    "primero segundo tercero cuarto quinto",
    "primus secundus tertius quartus quintus",
    "première seconde",
    "primera segunda",
    "primo secondo terzo quarto",
)


def counted(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


CARDINALS = counted(UNITS) | counted(TENS, 20, 10)
ORDINALS = (
    counted(UNIT_ORDINALS)
    | counted(TENS.replace("y", "ieth"), 20, 10)
    | {stem + ending: n for stem, n in (counted(GERMAN_STEMS) | {"siebt": 7}).items() for ending in ("es", "er")}
    | {word: n for words in OTHER_ORDINALS for word, n in counted(words).items()}
    | {"last": LAST}
)
WORDS = CARDINALS | ORDINALS
ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500}

# For patterns that ignore case.
ROMAN = r"(?=[ivxlcd])(?:cd|d?c{0,3})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})(?<=[ivxlcd])"
SPELLED = (
    rf"(?:(?:one |two )?hundred(?:th)?(?: and)?\b ?)?"
    rf"(?:(?:{TENS.replace(' ', '|')})[- ](?:{'|'.join(UNITS.split()[:9] + UNIT_ORDINALS.split()[:9])})"
    rf"|{'|'.join(sorted(WORDS, key=len, reverse=True))}|(?<=hundred)|(?<=hundredth))"
)
NUMERAL = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th)?|{SPELLED}|{ROMAN})(?![\w'’])"


def style(numeral: str) -> str:
    """Whether a numeral is "arabic", "roman" or "spelled"."""
    if numeral[0].isdigit():
        return "arabic"
    return "roman" if set(numeral.lower()) <= ROMAN_DIGITS.keys() else "spelled"


def value(numeral: str) -> int:
    """The number that a match of NUMERAL stands for."""
    numeral = numeral.lower()
    match style(numeral):
        case "arabic":
            return int(re.sub(r"\D", "", numeral))
        case "roman":
            digits = [ROMAN_DIGITS[letter] for letter in numeral]
            return sum(
                -digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True)
            )
    total = 0
    for word in re.split("[- ]", numeral):
        total = max(total, 1) * 100 if word.startswith("hundred") else total + WORDS.get(word, 0)
    return total
