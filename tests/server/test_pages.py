"""The web pages, driven in Chromium. Any script error, refused resource or outside request fails a test."""

import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from qgen.store.database import open_database
from tests.server.running import Server
from tests.store.library import SAMPLE, shelve

SIZES = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 375, "height": 740}}
# Chromium has no voice here, so this stands in for the device's and records what it is given.
VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-US", default: true }, { lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice.localService]);
"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(viewport=SIZES["desktop"], reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        context.on("request", lambda r: re.match(r"http://127\.0\.0\.1:|data:|blob:", r.url) or faults.append(r.url))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
    assert faults == []


def inspect(page, name):
    """Check the page with axe-core, and that it fits: on a desktop in light colours, and on a phone in dark."""
    for size, scheme in (("phone", "dark"), ("desktop", "light")):
        page.set_viewport_size(SIZES[size])
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("QGEN_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{size}.png", full_page=not page.get_by_role("dialog").count())
        found = Axe().run(page).response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[size]["width"]


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def wordings(page):
    return page.locator(".wording").evaluate_all("fields => fields.map(field => field.value)")


def open_sheet(page, server, book):
    sheet = server.call("POST", f"/books/{book}/sheets", json={"n": 3})
    page.goto(f"{server.url}/#/{book}/{sheet['id']}")
    expect(page.locator(".card")).to_have_count(3)
    return f"/sheets/{sheet['id']}"


def test_a_teacher_makes_edits_keeps_and_prints_a_sheet(page, server):
    page.goto(server.url)
    page.locator("#file").set_input_files(SAMPLE)
    expect(page.locator("#map .stem").first).to_be_attached()
    bands = page.locator(".band")
    bands.nth(0).drag_to(bands.nth(2))
    expect(page.get_by_role("combobox", name="To", exact=True)).to_have_value("3")
    page.get_by_role("spinbutton", name="Questions").fill("4")
    page.get_by_role("button", name=re.compile("Make a.* sheet")).click()
    cards = page.locator(".card")
    expect(cards).to_have_count(4)
    expect(cards.first.locator("mark").first).to_be_visible()

    before = wordings(page)
    expect(page.get_by_label("The sheet’s title")).to_have_value("Chapters 1 to 3")
    button(cards.nth(0), "Reword").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Why <b>this</b> picture?")
    button(cards.nth(0), "Note").click()
    page.keyboard.type("Recall Noah")
    button(cards.nth(1), "Keep").click()
    button(cards.nth(2), "Swap").click()
    expect(cards.nth(2).locator(".wording")).not_to_have_value(before[2])
    button(cards.nth(0), "Move down").press("Enter")
    expect(button(cards.nth(1), "Move down")).to_be_focused()
    button(cards.nth(3), "Remove").click()
    button(page, "Undo").click()
    expect(cards.nth(3).locator(".wording")).to_have_value(before[3])

    button(page, "Ask about any sentence").click()
    page.locator("#prose span").first.focus()
    inspect(page, "sentences")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".card mark", has_text="She knew what it said")).to_have_count(1)

    edited = wordings(page)
    expect(page.locator("#saving")).to_have_text("Saved")
    page.reload()
    expect(cards).to_have_count(5)
    assert wordings(page) == edited
    assert edited.index(before[1]) < edited.index("Why <b>this</b> picture?")
    expect(page.locator(".card.kept")).to_have_count(2)
    inspect(page, "teacher")

    button(page, "Download").click()
    with page.expect_download() as download:
        button(page.get_by_role("dialog"), "Download").click()
    assert b"&lt;b&gt;this" in zipfile.ZipFile(download.value.path()).read("word/document.xml")
    page.get_by_role("button", name="Guide").click()
    expect(page.frame_locator("#printer").locator("body")).to_contain_text("Recall Noah")


def test_a_teacher_finds_adds_and_deletes_a_gutenberg_book(page, server, book):
    page.goto(server.url)
    page.locator("#file").set_input_files({"name": "torn.epub", "mimeType": "text/plain", "buffer": b"PK\3\4"})
    expect(page.get_by_role("alert")).to_contain_text("torn.epub")
    page.get_by_label("Or search Project Gutenberg").fill("frankenstein")
    page.keyboard.press("Enter")
    expect(page.locator("#found li").first).to_be_visible()
    inspect(page, "library")
    page.get_by_label("Or search Project Gutenberg").fill("mirror saltby")
    page.get_by_role("button", name="Download the whole catalogue").click()
    page.get_by_role("button", name="Add A Mirror at Saltby").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A Mirror at Saltby")
    button(page, "Delete book").click()
    expect(page.locator("#shelf")).to_be_visible()
    assert server.call("GET", "/books?q=mirror")["total"] == 0


def test_typing_survives_a_lost_connection_and_a_change_in_another_window(page, server, book):
    address = open_sheet(page, server, book)
    page.context.set_offline(True)
    page.get_by_label("Question 1", exact=True).fill("Typed offline?")
    expect(page.locator("#saving")).to_have_text("Not saved yet")
    items = [{"id": item["question"]["id"], "note": "elsewhere"} for item in server.call("GET", address)["items"]]
    server.call("PUT", address, json={"revision": 1, "title": "Other", "items": items})
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("Saved")
    first = server.call("GET", address)["items"][0]
    assert (first["wording"], first["note"]) == ("Typed offline?", "elsewhere")


def test_a_passage_keeps_its_italics_and_its_mark(page, server):
    page.goto(server.url)
    script = """async () => (await import("/static/scripts/passage.js"))
        .paragraphs("𝔄 <b>\\n\\nIt _was a_ toad, a_b", 15, 22).map((p) => p.innerHTML)"""
    assert page.evaluate(script) == ["𝔄 &lt;b&gt;", "It <i>was <mark>a</mark></i><mark> toad</mark>, a_b"]


def test_a_reader_talks_by_keyboard_hears_it_and_is_remembered(page, server, book):
    page.add_init_script(VOICE)
    page.goto(f"{server.url}/reader?book={book}")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("You have read to the end of").select_option(label="Chapter 2")
    assert "The Fog" not in page.content()
    inspect(page, "opening")
    button(page, "Read aloud").click()
    button(page, "Begin").press("Enter")
    turn = page.locator("#turn")
    expect(turn.locator("mark").first).to_be_visible()
    inspect(page, "reader")
    page.keyboard.type("it makes me think the letter is a threat that sits and waits for her")
    page.keyboard.press("Enter")
    expect(page.locator("#heard")).to_contain_text("a threat")
    id = page.evaluate("JSON.parse(sessionStorage.visit).id")
    last = server.call("GET", f"/discussions/{id}")["turn"]
    assert (last["number"], page.evaluate("spoken")[-1]) == (2, [last["say"], True])

    page.reload()
    expect(turn).to_contain_text(last["lines"][-1]["text"])
    button(page, "Stop").click()
    button(page, "Start another visit").click()
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Tab")
    expect(page.get_by_label("You have read to the end of")).to_have_value("2")
    button(page, "Forget me").click()
    expect(page.get_by_role("alert")).to_contain_text("forgotten")
    assert server.call("GET", "/readers/Ada") == {"places": []}


def test_a_teacher_scores_answers_and_a_file(page, server):
    page.goto(f"{server.url}/score")
    page.get_by_label("The prompt").fill("The old house is")
    page.get_by_label("The answers").fill("a grandmother who has stopped answering the door\n\nold\nthe old house is")
    button(page, "Score").click()
    expect(page.locator("#scores li")).to_have_count(3)
    expect(page.locator("#scores li").last.locator(".flag")).to_be_visible()
    inspect(page, "score")
    with page.expect_download() as download:
        page.locator("#file").set_input_files({"name": "7B.csv", "mimeType": "text/csv", "buffer": b"response\na ship"})
    assert download.value.suggested_filename == "7B-scored.csv"
    assert "creativity_high" in download.value.path().read_text("utf-8")


def test_the_api_documentation_works_offline(page, server):
    page.goto(f"{server.url}/docs")
    page.get_by_text("/healthz").click()
    button(page, "Try it out").click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
    if folder := os.environ.get("QGEN_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / "docs.png", full_page=True)


def test_the_pages_ask_for_the_key(page, tmp_path):
    with open_database(f"sqlite:///{tmp_path}/qgen.db") as db:
        shelve(db)
    with Server(tmp_path, "--no-worker", env={"QGEN_API_KEY": "a-long-enough-secret"}) as server:
        page.goto(server.url)
        page.get_by_label("API key").fill("a guess")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("not accepted")
        page.get_by_label("API key").fill("a-long-enough-secret")
        page.keyboard.press("Enter")
        expect(page.locator("#shelf")).to_contain_text("The Last Ferry")
        page.get_by_role("link", name="Discuss").click()
        expect(page.get_by_label("Your book")).to_contain_text("The Last Ferry")
