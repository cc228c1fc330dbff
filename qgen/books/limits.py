"""The largest book that qgen reads."""

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 200_000_000
WORDS = 6_000_000
