"""Open questions about a book's freshest metaphors and similes. Programs use `qgen.api`."""
