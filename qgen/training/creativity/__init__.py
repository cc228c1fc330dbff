"""Trains and measures the models of `qgen.creativity`."""
