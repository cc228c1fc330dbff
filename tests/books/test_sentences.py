import pytest

from qgen.books.book import Book, Chapter, Span
from tests.books.making import all_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "“Really?” said she.|“I had no idea.”",
        "“Really?” Nora asked.|He nodded.",
        "“Stop!” Mrs. Okoro cried sharply.|'Why?' I said.",
        "“Stop!”|Nora turned round.",
        "“Stop!”|I said nothing.",
        "“It is late.|We must go,” he said.|“Now.”",
        "Mr. and Mrs. Pell met Dr. Okoro at St. Anne's.|It rained.",
        "He lived in Water St.|The house was damp.",
        "It was signed by H. G. Wells and the Rev. J. Pell.",
        "It was I.|Nora knew it.",
        "They left at 6 a.m. on Monday.|It cost 3.50 at No. 9.",
        "Oh! Nora, what a day! what a night!|It was over.",
        "She waited . . . and waited....|Nobody came.",
        "“But I thought--”|She stopped.",
        "It was called a skiff.[1]|Nobody used it.",
        "(She was wrong.)|The boy came back.",
        "A heading\n\n|no stop here\n\n|The end.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    text = marked.replace("\n\n|", "\n\n").replace("|", " ")
    book = Book(None, None, text, (Chapter(1, "", "1", Span(0, len(text)), len(text.split())),))
    assert all_sentences(book) == [marked.replace("\n\n", "").split("|")]
