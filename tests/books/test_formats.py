"""The same story, saved in every way, reads the same."""

import gzip
import textwrap

import pytest

from tests.books import making
from tests.books.making import CHAPTERS, STORY, all_sentences, epub_members, markup, read, titles, zipped

TEXT = making.SAMPLE.read_text("utf-8")
UNNUMBERED = [(title.partition(". ")[2], paragraphs) for title, paragraphs in CHAPTERS]


def laid_out(paragraph, between="\n\n", around="\n\n"):
    return around.join(title + around + between.join(map(paragraph, body)) for title, body in CHAPTERS)


def in_bold(document, title):
    document.add_paragraph().add_run(title).bold = True


FILES = {
    "narrow lines": lambda: laid_out(lambda text: textwrap.fill(text, 45, break_on_hyphens=False)),
    "a line a paragraph": lambda: laid_out(str, "\n", "\n"),
    "a line a paragraph, spaced headings": lambda: laid_out(str, "\n"),
    "indents": lambda: laid_out(
        lambda text: textwrap.fill(text, initial_indent="  ", break_on_hyphens=False), "\n", "\n"
    ),
    "tab indents": lambda: laid_out(lambda text: "\t" + textwrap.fill(text, break_on_hyphens=False), "\n"),
    "neither indents nor blank lines": lambda: laid_out(
        lambda text: textwrap.fill(text, break_on_hyphens=False), "\n", "\n"
    ),
    "double spacing": lambda: TEXT.replace("\n", "\n\n"),
    "a margin": lambda: textwrap.indent(TEXT, "    "),
    "wide spaces": lambda: TEXT.replace(". ", ".\xa0 ").replace("\n", " \t\n"),
    "Windows line ends": lambda: TEXT.replace("\n", "\r\n"),
    "Mac line ends": lambda: TEXT.replace("\n", "\r"),
    "doubled returns": lambda: TEXT.replace("\n", "\r\r\n"),
    "zip": lambda: zipped({"__MACOSX/._a.txt": "\0", "a.txt": TEXT, "README.txt": "Read me.", "cover.jpg": ""}),
    "gzip": lambda: gzip.compress(TEXT.encode()),
    "HTML": making.html,
    "HTML in capitals": lambda: making.html().replace("<p>", "<P>").replace("</p>", "").replace("h2>", "H2>"),
    "HTML with line breaks": lambda: making.html().replace("<p>", "").replace("</p>", "<br>"),
    "HTML with unclosed tags": lambda: making.html().replace("<p>", "<div><font>" * 10 + "<p>"),
    "preformatted HTML": lambda: f"<html><body><pre>{TEXT}</pre></body></html>",
    "a paragraph a printed line": lambda: "<html>" + markup(TEXT.splitlines()).replace("<p></p>", ""),
    "Markdown": lambda: "# The Ferry\n\n" + laid_out(str).replace("CHAPTER", "## CHAPTER").replace("toad", "*toad*"),
    "EPUB 3": lambda: zipped(epub_members()),
    "EPUB 2": lambda: zipped(epub_members(version=2)),
    "a zipped EPUB folder": lambda: zipped({f"book/{name}": content for name, content in epub_members().items()}),
    "DOCX": making.docx,
    "DOCX without styles": lambda: making.docx(lambda document, title: document.add_paragraph(title)),
    "PDF": making.pdf,
    "ragged PDF in one size": lambda: making.pdf(heading_size=10, indent=0, space=8, align=0),
}


@pytest.mark.parametrize("kind", FILES)
def test_chapters_and_sentences_are_the_same(kind):
    book = read(FILES[kind]())
    assert titles(book) == titles(STORY)
    assert all_sentences(book) == all_sentences(STORY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("source", [TEXT, making.html().replace("<head>", '<head><meta charset="iso-8859-1">')])
def test_encodings(source, encoding):
    source = source.replace("tea caddy", "“café” caddy—the 5 € one")
    assert read(source.encode(encoding)).text == STORY.text.replace("tea caddy", "“café” caddy—the 5 € one")


@pytest.mark.parametrize(
    "make",
    [
        lambda: making.docx(chapters=UNNUMBERED),
        lambda: making.docx(in_bold, UNNUMBERED),
        lambda: making.pdf(UNNUMBERED),
        lambda: making.pdf(UNNUMBERED, heading_size=10),
        lambda: "<html><h1>The Ferry</h1>" + "".join(f"<h2>{title}</h2>{markup(body)}" for title, body in UNNUMBERED),
    ],
)
def test_chapters_with_titles_alone(make):
    assert titles(read(make())) == [title for title, _ in UNNUMBERED]


@pytest.mark.parametrize("version", [2, 3])
def test_an_epubs_contents_supply_headings_that_are_pictures(version):
    pages = [f'<img src="heading.png"/>{markup(body)}' for _, body in CHAPTERS]
    book = read(zipped(epub_members(pages, titles(STORY), version)))
    assert (book.title, book.author, book.text, titles(book)) == (STORY.title, STORY.author, STORY.text, titles(STORY))


def test_a_publishers_epub():
    front = {"Title Page": "<h1>The Ferry</h1>", "Copyright": "<p>All rights are reserved to the publisher.</p>"}
    chapters = {
        title: f"<p><b>{n}</b></p><p>{title}</p>{markup(body)}" for n, (title, body) in enumerate(UNNUMBERED, 1)
    }
    back = {"About the Author": "<p>The author lives by a river.</p>"}
    pages = front | chapters | back
    book = read(zipped(epub_members(list(pages.values()), list(pages))))
    assert (book.text, titles(book)[0]) == (STORY.text, "1. The Letter")


def test_what_a_page_marks_as_apart_from_the_story():
    page = (
        '<html><nav>Home</nav><section epub:type="dedication"><p>For the river, with thanks.</p></section>'
        '<p><img alt="S"/>he rang<span class="pagenum">[12]</span> the<a href="#n1"><sup>1</sup></a> bell &amp; '
        "wait&shy;ed.<script>track()</script></p><figure><figcaption>A bell</figcaption></figure>"
        '<p><a href="#r1">1</a>. It was bronze.</p></html>'
    )
    assert read(page).text == "She rang the bell & waited."


def test_markdown_pasted_with_unseen_characters():
    book = read(
        f"\x1b[1m#\xa0The Ferry\x1b[0m\0\n\n##\xa0Fog\n\n{making.prose()}\n\n## Bell\n\n{making.prose()}", "a.md"
    )
    assert (book.title, [chapter.title for chapter in book.chapters]) == ("The Ferry", ["Fog", "Bell"])


def test_markdown_front_matter_and_notes():
    book = read('---\ntitle: "The Ferry"\nauthor: Mary Shelley\n---\nShe **rang**.[^1]\n\n[^1]: A bell.\n', "a.md")
    assert (book.title, book.author, book.text) == ("The Ferry", "Mary Shelley", "She rang.")


def test_a_files_properties_do_not_make_its_typist_the_author():
    book = read(making.pdf(title="Microsoft Word - draft.doc", author="Front Office"))
    assert (book.title, book.author) == (None, None)


def test_word_numbers_headings_by_itself():
    def numbered(document, title):
        heading = document.add_paragraph(style="List Number")
        heading.add_run(title).bold = True

    assert titles(read(making.docx(numbered, UNNUMBERED)))[1] == "2. The Passenger"


def test_hyphens_at_the_ends_of_a_pdfs_lines():
    lines = "The well-kept ferry was a well-<br/>kept secret, and the pas-<br/>senger in it a happy passenger."
    book = read(making.pdf([("Chapter 1", [lines])], align=0))
    assert book.text == "The well-kept ferry was a well-kept secret, and the passenger in it a happy passenger."


def test_accents_saved_apart_from_their_letters_give_the_same_book():
    assert read("The cafe\u0301 was shut.").text == "The café was shut."
