"""The tables of replies. Run this file to see how many of each are understood."""

import re
from pathlib import Path

from qgen.discussion.hearing import hear

FITTED, HELD_OUT = (Path(__file__).parent / "replies" / name for name in ("fitted.txt", "held_out.txt"))


def labelled(table):
    _, *parts = re.split(r"^\[([a-z]+)\]\n", table.read_text(encoding="utf-8"), flags=re.M)
    return [
        (said, intent)
        for intent, lines in zip(parts[::2], parts[1::2], strict=True)
        for said in lines.splitlines()
        if said
    ]


def misheard(table):
    return [(said, intent, heard) for said, intent in labelled(table) if (heard := hear(said).intent) != intent]


if __name__ == "__main__":
    for table in (FITTED, HELD_OUT):
        total, wrong = len(labelled(table)), misheard(table)
        print(f"{table.name}: {total - len(wrong)} of {total}")
        for said, intent, heard in wrong:
            print(f"  {intent} heard as {heard}: {said}")
