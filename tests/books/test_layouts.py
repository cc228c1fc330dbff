"""Each kind of layout, in plain text."""

import pytest

from tests.books.making import VERSE, gutenberg, labels, prose, read, sections, titles

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
STORIES = ["THE LETTER", "A PASSENGER", "FOG", "THE NEW BRIDGE"]
THREE = ("CHAPTER I", "CHAPTER II", "CHAPTER III")


@pytest.mark.parametrize("gap", [1, 4])
@pytest.mark.parametrize(
    "headings",
    [
        THREE,
        ("Chapter 1. The Letter", "Chapter 2. Fog", "Chapter the Last"),
        ("chapter one", "chapter two", "chapter three"),
        ("CHAP. I.", "CHAP. II.", "CHAP. III."),
        ("STAVE I: THE LETTER", "STAVE II: FOG", "STAVE III: THE END OF IT"),
        ("I", "II", "III"),
        ("1.", "2.", "3."),
        ("[ 1 ]", "[ 2 ]", "[ 3 ]"),
        ("One", "Two", "Three"),
        ("01 The Letter", "02 Fog", "03 The Bridge"),
        ("I. The letter comes", "II. Fog", "III. A bridge is opened"),
        ("ADVENTURE I. THE LETTER", "ADVENTURE II. FOG", "III. THE BRIDGE"),
        ("LETTER I", "LETTER II [Enclosed in the last]", "LETTER III"),
        ("FIRST ACT", "SECOND ACT", "THIRD ACT"),
        ("Book I", "Book II", "Book III"),
        ("THE FIRST CHAPTER", "THE SECOND CHAPTER", "THE LAST CHAPTER"),
        ("Erstes Kapitel", "Zweites Kapitel", "Drittes Kapitel"),
        ("CHAPITRE PREMIER", "CHAPITRE II", "CHAPITRE III"),
    ],
    ids=lambda headings: headings[0],
)
def test_numbered_headings(headings, gap):
    book = read(gutenberg("THE FERRY\n\nCONTENTS\n\n" + "\n".join(headings) + "\n" + sections(*headings, gap=gap)))
    assert titles(book) == list(headings)
    assert labels(book) == ["1", "2", "3"]
    assert {chapter.words for chapter in book.chapters} == {len(prose().split())}


def test_an_extract_keeps_the_books_numbers():
    book = read(prose(2) + sections("Chapter Ninety-nine", "Chapter One Hundred", "Chapter One Hundred and One"))
    assert labels(book) == ["Opening", "99", "100", "101"]


def test_one_chapter_alone_keeps_its_number():
    assert labels(read(sections("Chapter 7"))) == ["7"]


def test_very_short_and_uneven_chapters():
    book = read(f"Chapter 1\n\nShe left.\n\nChapter 2\n\nHe stayed.\n\nChapter 3\n\n{prose(40)}")
    assert [chapter.words for chapter in book.chapters][:2] == [2, 2]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_title_under_the_number_joins_the_heading(between):
    book = read(sections(*(f"{n}{between}{title}" for n, title in zip(ROMAN, STORIES, strict=False))))
    assert [title.replace(".", "") for title in titles(book)[:2]] == ["I THE LETTER", "II A PASSENGER"]
    assert book.text.startswith("The letter came")


def test_a_heading_with_no_blank_line_beneath_it():
    book = read("".join(f"\n\nCHAPTER {n}\n{prose()}" for n in (1, 2)))
    assert titles(book) == ["CHAPTER 1", "CHAPTER 2"]


def test_a_short_first_line_is_not_a_title():
    book = read(sections("CHAPTER 1\n\n“NORA!”", "CHAPTER 2\n\nNo answer.", "CHAPTER 3", "CHAPTER 4"))
    assert book.text.startswith("“NORA!”")
    assert "No answer." in book.text


@pytest.mark.parametrize("headings", [THREE, ("I", "II", "III")])
def test_contents_with_a_summary_of_each_chapter(headings):
    summary = "A letter comes.—Nora will not open it.—Edwin calls, and is given bread without butter."
    book = read("CONTENTS" + sections(*THREE, body=summary, gap=2) + sections("PREFACE", *headings))
    assert titles(book) == list(headings)
    assert "without butter" not in book.text


def test_contents_at_the_back():
    book = read(sections(*THREE) + "\n\n\nCONTENTS\n\n" + "\n\n".join(THREE))
    assert titles(book) == list(THREE)
    assert "CONTENTS" not in book.text


def test_parts_that_restart_the_numbering():
    book = read("".join(f"\n\n\nBook the {n}--A Title\n{sections('I', 'II')}" for n in ("First", "Second")))
    assert labels(book) == ["1.1", "1.2", "2.1", "2.2"]
    assert titles(book)[2] == "Book the Second, Chapter I"


def test_parts_with_one_chapter_each_and_their_contents():
    parts = {"PART ONE": THREE[:2], "PART TWO": THREE[:1], "PART THREE": THREE}
    contents = "\n\n".join(line for part, chapters in parts.items() for line in (part, *chapters))
    book = read(contents + sections("PREFACE") + "".join(f"\n\n\n{p}\n{sections(*c)}" for p, c in parts.items()))
    assert labels(book) == ["1.1", "1.2", "2.1", "3.1", "3.2", "3.3"]


def test_parts_with_continuous_numbering():
    book = read(f"PART I{sections('1', '2')}\n\n\nPART II\n\nThe Fog\n{sections('3', '4')}")
    assert [(chapter.label, chapter.part) for chapter in book.chapters][1:3] == [("2", "PART I"), ("3", "PART II")]
    assert "PART" not in book.text


def test_parts_that_group_titled_chapters():
    book = read(
        f"FIRST PART{sections(*STORIES[:3])}\n\n\n\nSECOND PART\n\nFor the river\n{sections('EBB', 'FLOOD', 'SLACK')}"
    )
    assert titles(book) == [*STORIES[:3], "EBB", "FLOOD", "SLACK"]


def test_letters_before_the_chapters():
    assert labels(read(sections("Letter 1", "Letter 2", *THREE))) == ["Letter 1", "Letter 2", "1", "2", "3"]


@pytest.mark.parametrize("chapters", [THREE, ("I. THE LETTER", "II. FOG", "III. THE BRIDGE")])
def test_numbered_sections_stay_within_their_chapter(chapters):
    book = read(sections(*chapters, body="I\n\n" + prose() + sections("II", "III", gap=2)))
    assert titles(book) == list(chapters)


def test_scenes_stay_within_their_act():
    headings = [f"ACT {act}. SCENE {scene}." for act in ("I", "II") for scene in (1, 2, 3)]
    assert titles(read(sections(*headings))) == ["ACT I. SCENE 1.", "ACT II. SCENE 1."]


def test_a_play_with_contents_cast_and_prologue():
    contents = (
        "Contents\n\nTHE PROLOGUE.\n\nACT I\nScene I. A river slip.\nScene II. The boat.\n\nACT II\nScene I. Fog."
    )
    cast = "\n\n\n\nDramatis Personæ\n\nNORA, who works the ferry.\nEDWIN, her brother."
    acts = sections("ACT I", "ACT II", body=f"SCENE I. A slip.\n\n{prose()}\n\nSCENE II. The boat.\n\n{prose()}")
    book = read(contents + cast + sections("THE PROLOGUE", body=VERSE) + acts)
    assert titles(book) == ["THE PROLOGUE", "ACT I", "ACT II"]
    assert book.text.startswith("The ferry leans")


def test_a_misprinted_number_does_not_shift_the_rest():
    book = read(sections(*(f"CHAPTER {n}" for n in ("I", "II", "II", "IV", "XV", "VI"))))
    assert labels(book) == ["1", "2", "3", "4", "5", "6"]


@pytest.mark.parametrize(
    "line",
    [
        "CHAPTER XII",
        "CHAPTER I",
        "Chapter 3",
        "CHAPTER 1",
        "II",
        "BOOK II",
        "PREFACE",
        "EPILOGUE",
        "THE END",
        "CONTENTS",
        "NOTES",
    ],
)
def test_a_line_that_only_looks_like_a_heading_is_story(line):
    body = f"{prose(2)}\n\n{line}\n\n{prose(1)}"
    book = read(sections("CHAPTER 1", "CHAPTER 2", "CHAPTER 3", body=body, gap=3))
    assert titles(book) == ["CHAPTER 1", "CHAPTER 2", "CHAPTER 3"]
    assert {chapter.words for chapter in book.chapters} == {len(body.split())}


def test_prefaces_and_back_matter_are_left_out_but_prologue_and_epilogue_are_not():
    front = sections("INTRODUCTION", "A LETTER FROM THE PRINTER", "PROLOGUE")
    book = read(gutenberg(front + sections(*THREE, body=prose(30)) + sections("EPILOGUE", "APPENDIX", "A PARODY")))
    assert titles(book) == ["PROLOGUE", *THREE, "EPILOGUE"]
    assert book.left_out == ("INTRODUCTION", "A LETTER FROM THE PRINTER", "APPENDIX", "A PARODY")


def test_a_preface_and_notes_with_numbered_sections_of_their_own():
    chapters = sections(*ROMAN[:4], body=prose(30))
    book = read("INTRODUCTION" + sections("I", "II") + chapters + "\n\n\nNOTES" + sections("I", "II"))
    assert labels(book) == ["1", "2", "3", "4"]


def test_an_opening_with_no_heading_is_story():
    book = read(gutenberg(f"THE FERRY\n\nby The qgen project\n\n\n{prose()}{sections(*ROMAN[:3])}"))
    assert labels(book) == ["Opening", "1", "2", "3"]
    assert book.text.startswith("The letter came")


@pytest.mark.parametrize("headings", [THREE, STORIES])
def test_advertisements_after_the_end(headings):
    book = read(sections(*headings, body=prose(20)) + "\n\nTHE END" + sections("NEW NOVELS", body=prose(4)))
    assert titles(book) == list(headings)
    assert book.chapters[-1].words == book.chapters[0].words


@pytest.mark.parametrize("gap", [1, 2, 4])
@pytest.mark.parametrize(
    "contents", ["", "CONTENTS\n\nThe Letter    1\nA Pasenger    9\nFog    20\nThe New Bridge    31\n"]
)
def test_titled_stories(contents, gap):
    assert titles(read(gutenberg(f"THE FERRY\n\n{contents}{sections(*STORIES, gap=gap)}"))) == STORIES


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_story_misspelt_in_the_contents_is_still_found(case):
    stories = ["The Letter", "Slack Water", "Counterweights", "The Bell", "Low Tide"]
    contents = "\n".join(stories).replace("Counter", "Couter")
    book = read(case(f"Contents\n\n{contents}{sections(*stories)}"))
    assert titles(book) == list(map(case, stories))


def test_a_notice_in_capitals_does_not_divide_a_story():
    story = f"{prose()}\n\nNO MOORING\n\n{prose()}"
    assert titles(read(sections(*STORIES, body=story))) == STORIES
    assert titles(read(f"THE FERRY\n\n{story}")) == [""]


@pytest.mark.parametrize("numbers", [ROMAN[:3], THREE])
def test_a_collection_in_which_some_stories_have_numbered_sections(numbers):
    divided = "".join(f"\n\n\n\n{title}\n{sections(*numbers, gap=2)}" for title in STORIES[:2])
    assert titles(read(divided + sections(*STORIES[2:], body=prose(20)))) == STORIES


def test_a_short_novel_keeps_its_chapters_after_a_long_introduction():
    book = read("THE FERRY" + sections("INTRODUCTION", "HER LIFE", "HER WORK") + sections(*THREE, body=prose(20)))
    assert titles(book) == list(THREE)


def test_a_novel_bound_with_short_stories():
    book = read("THE FERRY" + sections(*ROMAN) + sections(*STORIES))
    assert titles(book) == ROMAN + STORIES
    assert labels(book)[-1] == "The New Bridge"


def test_poems_in_parts():
    poems = sections("INTRODUCTION", "THE GULL", "SLACK WATER", "LONDON, 1802", body=f"{VERSE}\n\n{VERSE}", gap=3)
    book = read(f"SONGS OF THE EBB\n{poems}\n\n\n\nSONGS OF THE FLOOD\n{poems}")
    assert titles(book) == ["INTRODUCTION", "THE GULL", "SLACK WATER", "LONDON, 1802"] * 2


def test_poems_of_which_some_are_in_numbered_sections():
    long = "\n\n".join([VERSE] * 8)
    divided = "".join(f"\n\n\n\n{title}\n{sections(*ROMAN[:4], body=long, gap=2)}" for title in ("The Tides", "Fog"))
    book = read(sections("The Gull", body=long * 3) + divided + sections("Slack Water", "Ebb", "A Bell", body=long))
    assert titles(book) == ["The Gull", "The Tides", "Fog", "Slack Water", "Ebb", "A Bell"]


def test_numbered_poems_in_numbered_groups():
    book = read("".join(f"\n\n\n\n{group}\n{sections(*ROMAN, body=VERSE)}" for group in ("I. EBB.", "II. FLOOD.")))
    assert labels(book)[11:13] == ["1.12", "2.1"]


def test_titled_poems_in_numbered_books():
    poems = sections("The Gull", "Slack Water", "To a Bell", body=VERSE)
    book = read("".join(f"\n\n\n\nBOOK {n}. TIDES\n{poems}" for n in ROMAN[:2]))
    assert titles(book) == ["The Gull", "Slack Water", "To a Bell"] * 2


def test_a_long_piece_after_the_end_is_story():
    book = read(sections(*STORIES, body=prose(80)) + "\n\nTHE END" + sections("ON BRIDGES", body=prose(40)))
    assert titles(book) == [*STORIES, "ON BRIDGES"]


def test_a_first_chapter_whose_heading_is_missing():
    assert labels(read(prose() + sections(*THREE[1:]))) == ["1", "2", "3"]


def test_paragraphs_numbered_in_brackets_are_not_notes():
    assert read("[1] She rang the bell.\n\n[2] Nobody came.").words == 8


@pytest.mark.parametrize(
    ("page", "title", "author"),
    [
        ("PERSUASION\n\nby\n\nJANE AUSTEN", "Persuasion", "Jane Austen"),
        ("Kidnapped, by Robert Louis Stevenson", "Kidnapped", "Robert Louis Stevenson"),
        ("THE FERRY\n\nWith Illustrations\n\nby Hugh Thomson", None, None),
        ("Bitten by Frost", None, None),
        ("Title: The Ferry\n  A Tale\nAuthor: Shelley, Mary (Godwin), 1797-1851", "The Ferry: A Tale", "Mary Shelley"),
    ],
)
def test_title_and_author(page, title, author):
    book = read(page + sections(*THREE))
    assert (book.title, book.author) == (title, author)


def test_numbered_poems():
    assert labels(read(sections(*ROMAN, body=VERSE, gap=1))) == [str(n) for n in range(1, 13)]


def test_numbered_stanzas_do_not_divide_a_story():
    assert titles(read(prose(20) + sections(*ROMAN[:4], body=VERSE, gap=2) + "\n" + prose(20))) == [""]


def test_a_pasted_page_is_kept_whole():
    book = read('"Sit down."\n\nHe sat.\n\n' + prose(2))
    assert (book.title, book.author, titles(book)) == (None, None, [""])
    assert book.text.startswith('"Sit down."\n\nHe sat.')


def test_one_story_after_a_title_page_and_an_introduction():
    book = read(
        f"THE FERRY\n\nBy Mary Shelley{sections('INTRODUCTION', body='An editor praises it.')}{sections('THE FERRY')}"
    )
    assert (book.title, book.author, book.words) == ("The Ferry", "Mary Shelley", len(prose().split()))


def test_captions_notes_and_ornaments_are_not_story():
    asides = "[Illustration: THE BELL\n\n[1894.]]\n\n* * * * *\n\n[Footnote 1: A boat.]\n\n[2] A small skiff."
    book = read(sections(*THREE, body=f"She rang.*\n\n* That is, the bell.\n\n{asides}\n\n{prose(1)}"))
    assert book.chapters[0].span.of(book.text) == "She rang.*\n\n" + " ".join(prose(1).split())


def test_no_sentence_joins_the_words_on_either_side_of_a_caption():
    assert read("She rang [Illustration: A bell] and rang again.").text == "She rang\n\nand rang again."


def test_page_numbers_in_pasted_text_are_not_chapters():
    book = read("".join(f"{prose(2)} And so the\n\n{page}\n\nriver ran on.\n\n" for page in range(1, 6)))
    assert titles(book) == [""]
    assert not any(map(str.isdigit, book.text))


def test_epigraphs_by_other_writers_are_not_story():
    book = read(sections(*THREE, body=f"{VERSE}\n--Old Song.\n\n{prose()}"))
    assert "gulls" not in book.text


def test_a_line_of_verse_is_not_taken_for_a_title():
    assert read(f"The tide comes in\n\n{VERSE}").text.startswith("The tide")


def test_italic_marks_go_and_all_else_stays():
    assert read("It was _very_ late--in 17__, ‘they’ said.").text == "It was very late--in 17__, ‘they’ said."


def test_the_oldest_gutenberg_header():
    header = "**The Project Gutenberg Etext of The Ferry by Mary Shelley**\n\nWe need your donations.\n\n"
    header += "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\nScanned by a volunteer.\n\n"
    book = read(f"{header}{prose()}\n\nEnd of Project Gutenberg Etext of The Ferry\n\nMore small print.")
    assert (book.title, book.author, book.words) == ("The Ferry", "Mary Shelley", len(prose().split()))


def test_books_joined_in_one_file_are_all_read():
    book = read(gutenberg(sections(*THREE)) * 2)
    assert len(book.chapters) == 6
    assert "Updated editions" not in book.text


def test_a_book_on_one_line():
    book = read(" ".join(gutenberg(prose()).split()))
    assert book.text == " ".join(prose().split())
