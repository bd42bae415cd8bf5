PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test lint neural bench

run: $(READY)
	$(BIN)/python main.py

test: $(READY)
	$(BIN)/python -m pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.everywhere

# Adds PyTorch, for the neural pronunciation models. TORCH may name a version or an index.
neural: $(READY)
	$(BIN)/python -m pip install --editable ".[neural]" $(TORCH)

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Motamot needs Python 3.15 or later: make PYTHON=/path/to/it")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
