import pytest

from qgen.books.choose import choose_chapters, choose_positions
from qgen.errors import QgenError, UsageError
from tests.books.making import read, sections

FRAMED = read(sections("Letter 1", "Letter 2", *(f"Chapter {n}" for n in range(1, 23)), "EPILOGUE"))
PARTS = read(
    "".join(
        f"\n\n\nBOOK THE {n}\n{sections('I. Ebb', 'II. Flood', *more)}"
        for n, more in (("FIRST", ()), ("SECOND", ("III. Slack",)))
    )
)
STORIES = read(sections("THE LETTER", "THE RED-HAIRED BOY", "FOG, AND AFTER", "THE TWO BRIDGES"))


@pytest.mark.parametrize(
    ("book", "typed", "positions"),
    [
        (FRAMED, "5", (7,)),
        (FRAMED, "Chapter V", (7,)),
        (FRAMED, "ch. 5", (7,)),
        (FRAMED, "five", (7,)),
        (FRAMED, "twenty-one", (23,)),
        (FRAMED, "3-5", (5, 6, 7)),
        (FRAMED, "chapters 3 to 5", (5, 6, 7)),
        (FRAMED, "III – V", (5, 6, 7)),
        (FRAMED, "4, 1,1", (3, 6)),
        (FRAMED, "21-", (23, 24, 25)),
        (FRAMED, "Letter 2", (2,)),
        (FRAMED, "letter 1-2", (1, 2)),
        (FRAMED, "Letter 2-Chapter 1", (2, 3)),
        (FRAMED, "Letter 2, epilogue", (2, 25)),
        (PARTS, "2.1", (3,)),
        (PARTS, "II.i", (3,)),
        (PARTS, "Book 2, Chapter 1", (3,)),
        (PARTS, "part 2 chapter 1", (3,)),
        (PARTS, "Book the Second", (3, 4, 5)),
        (PARTS, "part 1", (1, 2)),
        (PARTS, "2.1-2", (3, 4)),
        (PARTS, "1.2-2.1", (2, 3)),
        (PARTS, "3", (5,)),
        (PARTS, "slack", (5,)),
        (STORIES, "2", (2,)),
        (STORIES, "the red-haired boy", (2,)),
        (STORIES, "Fog, and After", (3,)),
        (STORIES, "two bridges", (4,)),
        (STORIES, "fog to two bridges", (3, 4)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_chapters_go_by_the_books_own_names(book, typed, positions):
    assert choose_chapters(book, typed, None) == positions


@pytest.mark.parametrize("book", [FRAMED, PARTS, STORIES])
def test_each_label_chooses_its_own_chapter(book):
    assert all(choose_chapters(book, chapter.label, None) == (chapter.number,) for chapter in book.chapters)


def test_through_takes_in_everything_before():
    assert choose_chapters(FRAMED, None, "2") == (1, 2, 3, 4)
    assert choose_chapters(PARTS, None, "Book 1") == (1, 2)
    assert choose_chapters(FRAMED, "1-9", "2") == (3, 4)


@pytest.mark.parametrize("typed", ["2", "1-2", "1,2", "chapter 2", "flood"])
def test_an_ambiguous_name_lists_the_choices(typed):
    with pytest.raises(QgenError, match=r"could mean 2 chapters.*1\.\d \(BOOK THE FIRST.*2\.\d \(BOOK THE SECOND"):
        choose_chapters(PARTS, typed, None)


@pytest.mark.parametrize("typed", ["23", "0", "-1", "20-30", "Letter 3", "Letter 1-3", "2.1", "nonsense", "9" * 30])
def test_a_chapter_out_of_range(typed):
    with pytest.raises(QgenError, match=r"there is no chapter .* from Letter 1 to Epilogue"):
        choose_chapters(FRAMED, typed, None)


@pytest.mark.parametrize("typed", ["5-3", "", ","])
def test_a_list_that_makes_no_sense(typed):
    with pytest.raises(UsageError):
        choose_chapters(FRAMED, typed, None)


def test_positions_count_from_one_in_reading_order():
    assert choose_positions(FRAMED, "2-3, 9", None) == (2, 3, 9)
    assert choose_positions(FRAMED, [9, 2], 5) == (2,)
    assert choose_positions(FRAMED, None, 2) == (1, 2)


@pytest.mark.parametrize(("chapters", "through"), [("26", None), ([0], None), (None, 26), ("Letter 1", None), ("4", 3)])
def test_bad_positions(chapters, through):
    with pytest.raises(QgenError):
        choose_positions(FRAMED, chapters, through)
