"""The ways in which a call to the store can fail. The service gives each its own HTTP status."""

from qgen.errors import QgenError


class Missing(QgenError):
    """There is no such book, sheet, discussion or reader."""


class Conflict(QgenError):
    """The request does not fit the present state: a book is not ready, or something newer has been saved."""


class Unavailable(QgenError):
    """The database cannot be reached or written. Nothing was changed."""
