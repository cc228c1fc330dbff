"""Finds a book's figures of speech: scan every sentence, then judge, parse and rank the shortlist."""
