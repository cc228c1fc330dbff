"""The errors that qgen reports to people. Each message is one line: the file, the cause and the way out."""


class QgenError(Exception):
    """Bad input, or something else that the user can put right. The command line exits with 1."""


class UsageError(QgenError):
    """A request that makes no sense, whatever the book. The command line exits with 2."""
