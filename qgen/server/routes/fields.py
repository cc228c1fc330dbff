"""Fields that several routes take."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from qgen.books.book import Book
from qgen.books.choose import choose_positions
from qgen.server.contract import Input

LARGEST = 2**31 - 1
NO_NUL = r"^[^\x00]*$"  # PostgreSQL's text cannot hold one

Through = Annotated[int, Meta(ge=1, le=LARGEST, description="The last chapter read. Nothing after it is revealed.")]
Chapters = Annotated[str, Meta(max_length=20_000, description="Positions, such as 3-5,8.", examples=["1-2"])]
Words = Annotated[str, Meta(max_length=200, pattern=NO_NUL, description="Words of the title or the author's name.")]


class Reach(Input, kw_only=True):
    """Which chapters are meant. Without either field, all."""

    chapters: Chapters | UnsetType = UNSET
    through: Through | UnsetType = UNSET

    def positions(self, book: Book) -> tuple[int, ...]:
        return choose_positions(book, None if self.chapters is UNSET else self.chapters, self.through or None)
