"""A file that cannot be read gets one line that names the cause."""

import gzip
import io
import struct
import sys
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qgen.books import limits
from qgen.books.language import require_english
from qgen.errors import QgenError
from tests.books import making
from tests.books.making import CHAPTERS, STORY, all_sentences, epub_members, gutenberg, read, zipped


def scanned_pdf():
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(buffer := io.BytesIO())
    for _ in range(3):
        canvas.rect(50, 50, 400, 600, fill=True)
        canvas.drawString(50, 20, "Scanned with a phone")
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def encrypted(name):
    cipher = f'<encryption><CipherData><CipherReference URI="{name}"/></CipherData></encryption>'
    return zipped(epub_members() | {"META-INF/encryption.xml": cipher})


def declaring(size, content):
    """A zip of one member, whose directory gives a false size for it."""
    at = content.rindex(b"PK\x01\x02") + 24
    return content[:at] + struct.pack("<I", size) + content[at + 4 :]


BAD_FILES = {
    "is empty": lambda: b" \r\n",
    "has no story text": lambda: gutenberg("[Illustration]"),
    "is not text": lambda: bytes(range(256)) * 20,
    "is not text,": lambda: bytes(5000),
    "is a picture": lambda: b"\x89PNG\r\n\x1a\n" + bytes(100),
    "old Word .doc": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    "Rich Text Format": lambda: r"{\rtf1\ansi She rang.}",
    "OpenDocument": lambda: zipped({"content.xml": "<document/>"}),
    "pictures of pages but no text": scanned_pdf,
    "locked with a password": lambda: making.pdf(encrypt="secret"),
    "cut-off PDF": lambda: making.pdf()[:3000],
    "locked with DRM": lambda: encrypted("text/page%200.xhtml"),
    "cut-off archive": lambda: zipped(epub_members())[:2000],
    "damaged or cut-off": lambda: gzip.compress(STORY.text.encode())[:500],
    "it lacks 'text/page 1.xhtml'": lambda: zipped({k: v for k, v in epub_members().items() if "page 1" not in k}),
    "holds 2 books": lambda: zipped({"a.txt": "One.", "b.txt": "Two."}),
    "holds no book": lambda: zipped({"cover.jpg": ""}),
    "inside an archive": lambda: gzip.compress(gzip.compress(b"She rang.")),
    "unpacks to more than 200 MB": lambda: declaring(10**9, zipped({"a.txt": "She rang."})),
    "is a damaged": lambda: declaring(10, zipped({"a.txt": " " * 10**6})),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_the_message_names_the_file_and_the_cause(cause):
    with pytest.raises(QgenError, match=f"^the-file .*{cause}|^the-file {cause}") as raised:
        read(BAD_FILES[cause](), "the-file")
    assert "\n" not in str(raised.value)


def test_an_epub_with_encrypted_fonts_is_read():
    assert read(encrypted("text/font.otf")).text == STORY.text


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("FILE_BYTES", lambda: STORY.text),
        ("UNPACKED_BYTES", lambda: gzip.compress(STORY.text.encode())),
        ("WORDS", lambda: STORY.text),
        ("WORDS", making.html),
        ("WORDS", making.pdf),
        ("WORDS", making.docx),
        ("WORDS", lambda: zipped(epub_members())),
        ("TAGS", making.html),
        ("TAGS", making.docx),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, make):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(QgenError, match=r"(larger|more) than"):
        read(make())


def padded_pdf(spaces):
    """One page, whose stream is mostly spaces and is packed twice."""
    stream = zlib.compress(zlib.compress(b"BT /F 12 Tf 50 300 Td (She rang the bell.) Tj ET" + b" " * spaces, 1))
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 600]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Filter[/FlateDecode/FlateDecode]/Length %d>>stream\n%b\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ) % (len(stream), stream)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_small_pdf_cannot_unpack_without_bound(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10**7)
    assert read(padded_pdf(10**7 - 100)).text == "She rang the bell."
    with pytest.raises(QgenError, match="unpacks to more than 10 MB"):
        read(padded_pdf(15 * 10**7))


def test_entities_are_not_expanded_and_read_no_file(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("PRIVATE")
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(3))
    doctype = f'<!DOCTYPE x [<!ENTITY file SYSTEM "{other.as_uri()}"><!ENTITY e0 "PRIVATE">{nested}]>'
    members = epub_members(["<p>She rang &file; and &e3; again.</p>"])
    members["text/book.opf"] = doctype + members["text/book.opf"].replace("Saltby", "&file;&e3;")
    members["text/page 0.xhtml"] = members["text/page 0.xhtml"].replace("?>", f"?>{doctype}")
    book = read(zipped(members))
    assert "PRIVATE" not in book.title
    assert "She rang &file; and &e3; again." in book.text


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.txt", "does not exist"), (".", "is a folder"), ("empty.txt", "is empty")]
)
def test_the_command_prints_one_line(qgen, tmp_path, name, cause):
    (tmp_path / "empty.txt").touch()
    result = qgen("chapters", tmp_path / name)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "Die Fähre lag am Ufer, und niemand kam, um sie zu holen. Es war so still, dass man den Regen hörte. " * 3,
        "Le bac attendait sur la rive, et personne ne venait le chercher. On entendait la pluie sur le toit. " * 3,
        "Het veer lag aan de oever, en niemand kwam het halen. Het was zo stil dat je de regen kon horen. " * 3,
        "Паром стоял у берега.",
        "渡船停在岸边。",
    ],
)
def test_other_languages_are_read_but_not_asked_about(text):
    book = read(text)
    with pytest.raises(QgenError, match="English"):
        require_english(book, "book")


@pytest.mark.parametrize("text", [STORY.text, making.VERSE, "Fog swallowed Saltby.", CHAPTERS[2][1][0].upper()])
def test_english_passes(text):
    assert require_english(read(text), "book") is None


def check_read_or_refused(content):
    try:
        book = read(content)
    except QgenError as error:
        assert "\n" not in str(error)
        return
    assert "\n\n".join(chapter.span.of(book.text) for chapter in book.chapters) == book.text
    assert all(paragraph == " ".join(paragraph.split()) != "" for paragraph in book.text.split("\n\n"))
    assert len({chapter.label for chapter in book.chapters}) == len(book.chapters)
    assert book.words == len(book.text.split())
    assert " ".join(sentence for chapter in all_sentences(book) for sentence in chapter).split() == book.text.split()


LINES = [
    *("I", "II", "III", "1", "2", "3", "One", "0", "CHAPTER", "FOG", "by", "]", "*", "_", "Title:"),
    *("CONTENTS", "PREFACE", "PROLOGUE", "EPILOGUE", "NOTES", "APPENDIX", "INTRODUCTION"),
    *("CHAPTER I", "CHAPTER II", "Chapter the Last", "Letter 1", "Letter 2", "PART I", "PART II", "ACT I", "ACT II"),
    *("THE END", "THE BELL", "By Mary Shelley", "I. The Bell", "II. Fog", "[Illustration:", "[1] A note.", "Title: A"),
    *("*** START OF THE PROJECT GUTENBERG EBOOK", "*** END OF THE PROJECT GUTENBERG EBOOK ***", "She rang."),
    *(making.prose(1), making.prose(6), making.prose(20), making.VERSE),
]
TAGS = [
    *("<h1>", "</h1>", "<h2>", "</h2>", "<p>", "</p>", "<br>", "<pre>", "<title>", "<td>"),
    *("<div class=stanza>", "<a href=#n>", "</a>", "<img alt=S>"),
]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(LINES) | st.text(max_size=8), st.integers(0, 4)), max_size=25))
def test_any_arrangement_of_lines(lines):
    check_read_or_refused("".join(line + "\n" * breaks for line, breaks in lines))


@settings(max_examples=150)
@given(st.lists(st.sampled_from(LINES) | st.sampled_from(TAGS), max_size=40))
def test_any_arrangement_of_tags(pieces):
    check_read_or_refused("<html>" + "".join(pieces))


DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6)), min_size=1, max_size=4)


def damaged(content, damage):
    for place, length, patch in damage:
        at = int(place * len(content))
        content = content[:at] + patch + content[at + (len(patch) if length % 2 else length) :]
    return content


@pytest.fixture(scope="module")
def files():
    return {
        "text": making.SAMPLE.read_bytes(),
        "epub": zipped(epub_members(contents=["One", "Two"])),
        "docx": making.docx(),
        "pdf": making.pdf(CHAPTERS[:1], pageCompression=0),
        "gzip": gzip.compress(STORY.text.encode(), mtime=0),
    }


@pytest.mark.parametrize("kind", ["text", "epub", "docx", "pdf", "gzip"])
@given(damage=DAMAGE)
def test_any_damage_to_a_file(files, kind, damage):
    check_read_or_refused(damaged(files[kind], damage))


@pytest.mark.parametrize(
    ("kind", "member"), [("epub", "text/book.opf"), ("epub", "text/toc"), ("docx", "word/document.xml")]
)
@given(damage=DAMAGE)
def test_any_damage_inside_an_archive(files, kind, member, damage):
    with zipfile.ZipFile(io.BytesIO(files[kind])) as archive:
        check_read_or_refused(
            zipped(
                {
                    name: damaged(archive.read(name), damage) if name == member else archive.read(name)
                    for name in archive.namelist()
                    if "styles" not in name
                }
            )
        )
