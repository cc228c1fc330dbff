"""Time reading and sentence splitting, to show that the cost of a word does not grow with the book.

python benchmarks/reading.py war-and-peace.txt [OTHER_FILE ...]
"""

import argparse
import time
from pathlib import Path

from qgen.books.read import read_book
from qgen.books.sentences import sentences

COPIES = 10


def measure(name: str, content: bytes, repeats: int) -> None:
    reading = splitting = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        book = read_book(content, name)
        read = time.process_time()
        for chapter in book.chapters:
            sentences(book, chapter)
        reading, splitting = min(reading, read - start), min(splitting, time.process_time() - read)
    each = (reading + splitting) / book.words * 1e6
    print(f"| {name} | {book.words:,} | {len(book.chapters):,} | {reading:.2f} | {splitting:.2f} | {each:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path, help="a long book in plain UTF-8 text, of at most 600,000 words")
    parser.add_argument("others", type=Path, nargs="*", help="files to time as they are")
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many runs counts")
    args = parser.parse_args()
    text = args.text.read_bytes()
    line = b" ".join(text.split()) + b" "
    print("| input | words | chapters | read, CPU s | split, CPU s | µs a word |\n|---|--:|--:|--:|--:|--:|")
    measure(args.text.name, text, args.repeats)
    measure(f"{COPIES} copies", text * COPIES, args.repeats)
    measure("on one line", line, args.repeats)
    measure(f"{COPIES} copies on one line", line * COPIES, args.repeats)
    for path in args.others:
        measure(path.name, path.read_bytes(), args.repeats)


if __name__ == "__main__":
    main()
