"""Timings of qgen. `python -m benchmarks --help` lists them."""
