"""The sheets on paper: HTML printed by Chromium, and DOCX by LibreOffice."""

import re
import shutil
import subprocess

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

from qgen.questions.question import QuestionSet
from qgen.sheets.render import render
from tests.sheets.made import BOOK, question

COPIES = {
    "handout": {},
    "guide": {"guide": True},
    "large-handout": {"large_print": True},
    "large-guide": {"guide": True, "large_print": True},
}
FILLER = "The tide went out over the flats and left the boats leaning on their elbows. "
LENGTHS = [1, 7, 3, 10, 2, 5, 9, 1, 4, 8, 6, 2, 10, 3]  # so that a page ends at every point of an item
QUESTIONS = QuestionSet(
    BOOK,
    tuple(
        question(f"Opening{number}x. {FILLER * length}\n\nThe sea yawned.", "sea yawned", f"Why? Asked{number}x.")
        for number, length in enumerate(LENGTHS)
    ),
)


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def assert_nothing_is_parted(pdf):
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]
    assert len(pages) > 3
    passages = [re.findall(r"Opening(\d+)x", page) for page in pages]
    assert passages == [re.findall(r"Asked(\d+)x", page) for page in pages]
    assert [len(found) for found in passages] == [page.count("Chapter I (") for page in pages]
    assert sum(map(len, passages)) == len(LENGTHS)


def test_chromium_keeps_each_question_with_its_passage_and_large_print_large():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        for options in COPIES.values():
            page.set_content(render(QUESTIONS, "html", **options).decode())
            for paper in ("A4", "Letter"):
                assert_nothing_is_parted(page.pdf(format=paper))
        pixels = page.eval_on_selector_all("body *", "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))")
        assert min(pixels) * 72 / 96 >= 18


def test_libreoffice_keeps_each_question_with_its_passage(tmp_path):
    for name, options in COPIES.items():
        (tmp_path / f"{name}.docx").write_bytes(render(QUESTIONS, "docx", **options))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    call = [program("soffice"), profile, "--headless", "--convert-to", "pdf", *tmp_path.glob("*.docx")]
    subprocess.run(call, cwd=tmp_path, check=True, capture_output=True)
    for name in COPIES:
        assert_nothing_is_parted(tmp_path / f"{name}.pdf")
