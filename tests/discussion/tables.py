"""Tables of replies. `python tests/discussion/tables.py FILE` lists those of a new table that are misheard."""

import re
import sys
from pathlib import Path

from qgen.discussion.hearing import hear


def labelled(table):
    _, *parts = re.split(r"^\[([a-z]+)\]\n", table.read_text(encoding="utf-8"), flags=re.M)
    sections = zip(parts[::2], parts[1::2], strict=True)
    return [(said, intent) for intent, lines in sections for said in lines.splitlines() if said]


def misheard(replies):
    return [(said, intent, heard) for said, intent in replies if (heard := hear(said).intent) != intent]


REPLIES = labelled(Path(__file__).with_name("replies.txt"))

if __name__ == "__main__":
    replies = labelled(Path(sys.argv[1]))
    for said, intent, heard in (wrong := misheard(replies)):
        print(f"{intent} heard as {heard}: {said}")
    print(f"{len(replies) - len(wrong)} of {len(replies)} understood")
