PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: demo test lint

demo: .venv/qgen
	@$(BIN)/qgen corpora/sample.txt

test: .venv/dev
	$(BIN)/pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# PyPI's torch for Linux is a CUDA build of several GB. Take a wheel that pip already has, or PyTorch's CPU build.
.venv/torch:
	$(PYTHON) -m venv .venv
	$(PIP) --no-deps --no-index torch 2>/dev/null \
		|| $(PIP) --no-deps --retries 1 --index-url https://download.pytorch.org/whl/cpu torch \
		|| $(PIP) --no-deps torch
	@touch $@

.venv/qgen: .venv/torch pyproject.toml constraints.txt
	$(PIP) --editable .
	@touch $@

.venv/dev: .venv/torch pyproject.toml constraints.txt
	$(PIP) --editable '.[dev]'
	@touch $@
