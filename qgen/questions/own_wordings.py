"""Reads and checks a user's own templates."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from jinja2 import TemplateError, nodes

from qgen.errors import QgenError
from qgen.questions.lexicon import table
from qgen.questions.wordings import PARTS, TAG, Stock, files_in, fill, name_of, sandbox, shipped, stock_of

LARGEST_FILE = 200_000  # bytes
LONGEST_WORDING = 1_000  # characters
MOST_FILES = 100
# Without loops, calls or arithmetic, a wording can take neither much time nor much memory.
ALLOWED = (nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.If, nodes.CondExpr, nodes.Compare)
ALLOWED += (nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Filter)  # type: ignore[assignment]
FILTERS = ("lower", "upper", "capitalize", "title")
QUOTED = re.compile(r"""“([^”]*)”|‘(\{\{.*?)’|(?<!\w)'(\{\{.*?)'(?!\w)""")


class Fault(Exception):
    """Something wrong with a template file."""


def stock_for(folder: str) -> Stock:
    """The shipped wordings, with those in `folder` ahead of them."""
    own = stock_of(read_folder(Path(folder)), own=True)
    return {part: own[part] + wordings for part, wordings in shipped().items()}


def read_folder(folder: Path) -> dict[str, dict[str, Any]]:
    if not folder.is_dir():
        raise QgenError(f"{folder} is not a folder. Give the folder that holds your .toml template files.")
    paths = files_in(folder)
    if not 0 < len(paths) <= MOST_FILES:
        raise QgenError(
            f"{folder} holds {len(paths)} .toml files. Give a folder with 1 to {MOST_FILES} template files."
        )
    return {name_of(path, folder): _read(path) for path in paths}


def _read(path: Path) -> dict[str, Any]:
    from charset_normalizer import from_bytes

    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Fault(f"it is larger than {LARGEST_FILE // 1000} kB. Split it into several files")
        decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if decoded is None:
            raise Fault("it is not plain text. Save it as UTF-8")
        content = tomllib.loads("\n".join(str(decoded).replace("\xa0", " ").splitlines()))
        check(content)
    except tomllib.TOMLDecodeError as error:
        raise QgenError(
            f'{path} is not valid TOML: {error}. Put each text between straight quotes: text = "…".'
        ) from None
    except OSError as error:
        raise QgenError(f"{path} cannot be read: {error.strerror}.") from None
    except Fault as fault:
        raise QgenError(f"{path}: {fault}.") from None
    return content


def check(content: dict[str, Any]) -> None:
    """Raise a Fault that names the first thing wrong with a file's content."""
    _known("setting", content, ("when", "question", *PARTS))
    _check_when(content.get("when", ""))
    entries = list(_entries(content))
    if not entries:
        raise Fault('it holds no wording. Add [question.NAME], and text = "…" under it')
    for where, entry, keys in entries:
        try:
            _check_entry({"text": entry} if isinstance(entry, str) else entry, keys)
        except Fault as fault:
            raise Fault(f"in {where}, {fault}") from None


def _entries(content: dict[str, Any]) -> Iterator[tuple[str, Any, tuple[str, ...]]]:
    questions = content.get("question", {})
    if not isinstance(questions, dict) or isinstance(questions.get("text"), str):
        raise Fault("each question needs a name of its own, as in [question.my-first]")
    for name, entry in questions.items():
        yield f"question.{name}", entry, ("text", "when", "task", *PARTS)
    for part in PARTS:
        if not isinstance(content.get(part, []), list):
            raise Fault(f'{part} must be a list, as in {part} = ["…", "…"]')
        for number, entry in enumerate(content.get(part, []), 1):
            yield f"{part} {number}", entry, ("text", "when", "task")


def _check_entry(entry: Any, keys: tuple[str, ...]) -> None:
    if not isinstance(entry, dict) or not all(isinstance(value, str) for value in entry.values()):
        raise Fault("every value must be text between straight quotes")
    _known("setting", entry, keys)
    if "text" not in entry:
        raise Fault('there is no text = "…"')
    _check_when(entry.get("when", ""))
    _known("task", [entry.get("task", "picture")], table("vocabulary")["tasks"])
    for key in entry.keys() - {"when", "task"}:
        _check_text(entry[key])


def _check_when(when: Any) -> None:
    if not isinstance(when, str):
        raise Fault('when must be text, as in when = "simile !spoken"')
    facts = [*table("vocabulary")["facts"], *(f"from:{field}" for field in table("fields"))]
    _known(
        "fact", [fact for term in when.split() for fact in ([term[1:]] if term[0] == "!" else term.split("|"))], facts
    )


def _check_text(text: str) -> None:
    quotable, plain = table("vocabulary")["quotable"], table("vocabulary")["plain"]
    if not 0 < len(text.strip()) <= LONGEST_WORDING:
        raise Fault(f"a text must have 1 to {LONGEST_WORDING:,} characters")
    try:
        tree = sandbox().parse(text)
        for node in tree.find_all(nodes.Node):
            if not isinstance(node, ALLOWED) or (isinstance(node, nodes.Filter) and node.name not in FILTERS):
                raise Fault(f"only slots, if and the filters {', '.join(FILTERS)} may stand in braces")
        _known("slot", [name.name for name in tree.find_all(nodes.Name)], [*quotable, *plain])
        filled = fill(text, dict.fromkeys([*quotable, *plain], "word"))
    except (TemplateError, TypeError, RecursionError) as error:
        raise Fault(f"the braces cannot be read: {str(error).rstrip('.')}") from None
    if not filled or re.search(r"[{}]|<[A-Z/]+>", filled):
        raise Fault("write each slot in double braces, as in {{ QUOTE }}")
    if filled.count("“") != filled.count("”") or filled.count('"') % 2:
        raise Fault("a quotation mark has no partner")
    curled = re.sub(r'"([^"]*)"', r"“\1”", TAG.sub(lambda tag: tag[0].replace('"', ""), text))
    for quoted in QUOTED.finditer(curled):
        inside = "".join(filter(None, quoted.groups())).strip(",.?! ")
        if "{{" in inside and inside.removeprefix("{{").removesuffix("}}").strip() not in quotable:
            raise Fault(f"{quoted[0]} could misquote the book. Quote one slot alone, such as QUOTE, IMAGE or STRING")


def _known(what: str, names: Iterable[str], known: Iterable[str]) -> None:
    by_letters = {name.lower(): name for name in known}
    for name in names:
        if name not in by_letters.values():
            near = get_close_matches(name.lower(), by_letters, n=1)
            advice = (
                f"Write {by_letters[near[0]]}, if that is meant"
                if near
                else f"Use one of {', '.join(by_letters.values())}"
            )
            raise Fault(f"there is no {what} called {name!r}. {advice}")
