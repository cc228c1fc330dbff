"""Builds and evaluates everything in `qgen/weights`. Needs the `train` extra."""
