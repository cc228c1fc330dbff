"""Builds the glossary: a short meaning for each hard word whose sense is clear, with how common each word is."""

import re
from collections import Counter
from math import log10
from pathlib import Path

from qgen.questions.care import has_slur
from qgen.questions.glossary import HARD, KNOWN
from qgen.training.labels import OWN_LABELS
from qgen.training.wordnet import (
    Sense,
    Senses,
    base_forms,
    inflections,
    read_irregular,
    read_senses,
    without,
    wordnet_folder,
)

MEANINGS = OWN_LABELS.with_name("meanings.txt")
EVIDENT, UNSAFE = "=", "-"  # in place of a meaning there
COMMON = 4.5  # on the Zipf scale; no one needs a word this common explained
RAREST = 1.2
FAMILIAR = 3.7  # a form this common may not be the old word that it looks like, as "does" is not "doe"
BOOKISH = 3.3  # the most for a word that the model explained, whose common use today may be in another sense
DOMINANT = 0.75  # of a word's uses in WordNet's tagged texts
LONGEST = 17  # words in a meaning
# By the number of WordNet's lexicographer file.
SORTS = {5: "animal", 6: "artifact", 8: "body", 12: "feeling", 13: "food", 17: "object", 18: "person", 19: "weather"}
SORTS |= {20: "plant", 27: "substance"}
# A reader who knows "kind" knows "unkindly".
SUFFIXES = "ly: ily:y ly:le ally: ness: iness:y less: ful: ish: ish:e like: er: er:e ment: able: able:e y:"
SUFFIXES += " ed: ed:e ied:y ing: ing:e s: ous: ously:"
PREFIXES = ("un", "re", "over", "non")
RESPELLINGS = (("our", "or"), ("ise", "ize"), ("tre", "ter"), ("ll", "l"))
# Senses that an old book cannot mean, or that a teacher would not want on a sheet.
UNFIT = re.compile(
    r"\b(?:offensive|slur|obscene|vulgar|slang|derogatory|disparaging|ethnic|trade ?(?:name|mark)|comput|television|"
    r"electronic|aircraft|baseball|football|sexual|genital|penis|homosexual|Black|retard|United States|genus|genera)"
)
# A specialist's sense, which is seldom the book's, or only a field of use.
DOUBTFUL = re.compile(
    r"\b(?:acid|algebra|anatomy|atom|biology|cells?|chemi\w+|compound|crystalline|disorder|electrical|equation|geometry"
    r"|mathematical|membrane|molecule|organisms?|physics|quality|radiation|tissue|unit)\b"
    r"|^(?:of|used of|any of numerous) | (?:is|that)$"
)


def build_glossary(weights: Path) -> None:
    """Write a sorted line a word: the word, its frequency, its sort of noun, and its meaning or ">base form"."""
    from wordfreq import get_frequency_dict

    folder, shares = wordnet_folder(), get_frequency_dict("en", "large")
    frequencies = {word: log10(share) + 9 for word, share in shares.items() if re.fullmatch("[a-z]{3,}", word)}
    dictionary, irregular = read_senses(folder), read_irregular(folder)
    reworded = dict(line.split(": ", 1) for line in MEANINGS.read_text("utf-8").splitlines())
    # The rarest words' inflections are not in the list of frequencies.
    inflected = {
        form for word in reworded for form in inflections(word, {sense.part for sense in dictionary.get(word, ())})
    }
    inflected |= {form for (form, _), base in irregular.items() if base in reworded and form.isalpha()}
    entries = {}
    for word in dictionary.keys() | frequencies.keys() | reworded.keys() | inflected:
        forms = {(base, part) for base, part in base_forms(word, irregular) if base in dictionary}
        senses = Counter({s: n for base, part in sorted(forms) for s, n in dictionary[base].items() if s.part == part})
        bases = {base for base, part in forms if any(sense.part == part for sense in dictionary[base])}
        answer = reworded.get(word if word in bases or word in reworded else likeliest(word, bases, frequencies))
        if answer and answer not in (EVIDENT, UNSAFE) and frequencies.get(word, 0) < FAMILIAR:
            frequency = min(max(familiarity(word, bases, frequencies, depth=0), RAREST), BOOKISH)
            sense = for_form(word, answer)
        elif senses and (frequency := familiarity(word, bases, frequencies)) >= RAREST:
            frequency = max(frequency, KNOWN) if answer == EVIDENT else frequency
            explained = frequency < COMMON and not has_slur(word)
            sense = meaning(word, senses, frequencies, trusted=answer is None) if explained else ""
        elif (frequency := KNOWN if answer == EVIDENT else frequencies.get(word, 0)) >= HARD["adult"]:
            sense = ""
        else:
            continue
        entries[word] = (f"{frequency:.1f}", sort_of(senses) if senses else "", sense)
    lines = [f"{word}\t" + "\t".join(shortened(word, entries, irregular)) + "\n" for word in entries]
    target = weights / "glossary/glossary.tsv"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes("".join(sorted(lines)).encode())


def familiarity(word: str, bases: set[str], frequencies: dict[str, float], depth: int = 3) -> float:
    """The frequency of a word's commonest form, or a little less than that of a word it is plainly made from."""
    forms = [form for base in bases for form in (base, f"{base}s", f"{base.removesuffix('e')}ed")]
    roots = [*without(word, SUFFIXES), *(word.removeprefix(prefix) for prefix in PREFIXES)]
    roots += [word.replace(old, new) for old, new in RESPELLINGS]
    known = {root for root in roots if root != word and len(root) > 3 and root in frequencies and depth}
    own = max(frequencies.get(form, 0) for form in (word, *forms))
    return max([own, *(familiarity(root, {root}, frequencies, depth - 1) - 0.2 for root in known)])


def sort_of(senses: Senses) -> str:
    """What sort of thing a word names, if it is mostly a noun for something that can be seen or felt."""
    usual = senses.most_common(1)[0][0]
    as_noun = sum(count + 0.5 for sense, count in senses.items() if sense.part == "noun")
    return SORTS.get(usual.file, "") if as_noun >= 0.6 * (senses.total() + 0.5 * len(senses)) else ""


def likeliest(form: str, bases: set[str], frequencies: dict[str, float]) -> str:
    """The commonest base, though "dined" is from "dine", since "din" would double its last letter."""
    doubles = form.endswith(("ed", "ing"))
    return max(sorted(bases), key=lambda base: (doubles and base[:-1] in bases, frequencies.get(base, 0)), default=form)


def for_form(word: str, answer: str) -> str:
    """Of "to offer; an offer", only the verb suits "proffering"."""
    parts = answer.split("; ")
    suited = [part for part in parts if not part.startswith(("a ", "an "))]
    inflected = word.endswith(("ed", "ing")) and any(part.startswith("to ") for part in parts)
    return "; ".join(suited) if inflected else answer


def meaning(word: str, senses: Senses, frequencies: dict[str, float], trusted: bool) -> str:
    """WordNet's one likely sense, if it can be printed unasked. Failing that, "?" and the commonest two."""
    ranked = [sense for sense, _ in senses.most_common()]
    # A definition that starts "(microbiology)" or "(of water)" is for a special use.
    ranked = [sense for sense in ranked if not sense.definition.startswith("(")] or ranked
    likely = ranked[:1] if len(ranked) > 2 and senses[ranked[0]] >= max(4, DOMINANT * senses.total()) else ranked
    usable = [definition for sense in likely if (definition := for_readers(word, sense))]
    if trusted and len(usable) == len(likely) == 1 and is_everyday(word, usable[0], frequencies):
        return usable[0]
    joined = "; or ".join(dict.fromkeys(usable[:2]))
    return f"?{joined if len(joined.split()) <= LONGEST else usable[0]}" if usable else ""


def is_everyday(word: str, definition: str, frequencies: dict[str, float]) -> bool:
    """Whether a definition is likely to be the book's sense, and is in words easier than the one it explains."""
    if word.endswith(("ly", "ness", "less")) or (word.endswith("ed") and definition.startswith("to ")):
        return False  # often an adjective by now, or a verb in an older sense
    words = re.findall("[a-z]{3,}", definition.lower())
    harder = any(frequencies.get(each, 0) < HARD["teen"] for each in words)
    circular = any(len(each) > 3 and (each.removesuffix("s") in word or each[:4] == word[:4]) for each in words)
    return not (harder or circular or word[:3] in words or DOUBTFUL.search(definition))


def for_readers(word: str, sense: Sense) -> str:
    """A sense's definition, unless it is unfit, long or circular."""
    if UNFIT.search(sense.definition.partition('"')[0]) or has_slur(sense.definition):
        return ""
    definition = plain(sense.definition)
    if not definition or word[: max(5, len(word) - 3)] in definition or len(definition.split()) > LONGEST:
        return ""
    return f"to {definition.removeprefix('to ')}" if sense.part == "verb" else definition


def plain(definition: str) -> str:
    """A definition's first part, without its asides and examples."""
    first = " ".join(re.split("[;:]", re.sub(r"\([^()]*\)", "", definition))[0].split())
    if len(first.split()) > 9:
        first = re.sub(r",? (?:especially|usually|typically|often|e\.g\.|such as|as in)\b.*", "", first)
    return "" if re.search(r"[`\"()]|\B'| [,.]|\.|\b(?:or|and|an?|the)$", first) else first.strip(" ,")


def shortened(
    word: str, entries: dict[str, tuple[str, str, str]], irregular: dict[tuple[str, str], str]
) -> tuple[str, str, str]:
    """An entry, with a pointer in place of a meaning that its base form has too."""
    frequency, sort, sense = entries[word]
    bases = (base for base, _ in base_forms(word, irregular) if len(base) < len(word) and base in entries)
    return frequency, sort, next((f">{base}" for base in bases if sense and entries[base][2] == sense), sense)
