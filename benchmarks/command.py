"""Each feature as a whole `qgen` process. A cold one starts with an empty QGEN_HOME."""

from functools import partial
from pathlib import Path

from benchmarks.plan import REPLIES, VISIT, Plan
from benchmarks.tables import Timings, show_by_book
from benchmarks.timing import qgen
from qgen.books.read import read_book


def report(plan: Plan) -> None:
    show_by_book(plan.books, partial(features, plan))


def labels(book: Path) -> list[str]:
    """What the command line calls each chapter."""
    return [chapter.label for chapter in read_book(book.read_bytes(), book.name).chapters]


def one_chapter(book: Path) -> tuple[str, str]:
    names = labels(book)
    return "--chapters", names[len(names) // 2]


def features(plan: Plan, book: Path) -> Timings:
    def cold_and_cached(name: str, *arguments: object, home: Path | None = None) -> Timings:
        home = home or plan.new_home()
        return {f"{name}, cold": qgen(home, *arguments), f"{name}, cached": qgen(home, *arguments, runs=plan.runs)}

    asked, talking = plan.new_home(), plan.new_home()
    visit = partial(qgen, talking, "discuss", book, "--through", labels(book)[:VISIT][-1], typed="\n".join(REPLIES))
    return {
        "chapters": qgen(plan.new_home(), "chapters", book, runs=plan.runs),
        **cold_and_cached("ask", book, home=asked),
        "ask, another seed": qgen(asked, book, "--seed", 1),
        "a sheet of those, DOCX": qgen(asked, book, "--format", "docx", "--guide", runs=plan.runs),
        **cold_and_cached("ask on one chapter", book, *one_chapter(book)),
        **cold_and_cached("figures", "figures", book),
        f"discuss {VISIT} chapters, cold": visit(),
        "discuss, the next visit": visit(),
    }
