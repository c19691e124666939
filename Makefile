PYTHON ?= python3
GAME ?= carts/notice_to_quit
BIN := .venv/bin
READY := .venv/ready

.PHONY: all test lint play keys bench mutants showcase clean

all: $(READY)
	$(BIN)/cartsmith build $(GAME)
	$(BIN)/cartsmith check $(GAME)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

test: $(READY)
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

play: $(READY)
	$(BIN)/cartsmith play $(GAME)

keys: $(READY)
	$(BIN)/python docs/keys/generate.py
	$(BIN)/python docs/globals.py

bench: $(READY)
	$(BIN)/python -m benchmarks $(ONLY)

mutants: $(READY)
	$(BIN)/python -m mutants $(ONLY)

showcase: $(READY)
	for game in $(basename $(notdir $(wildcard showcase/[a-z]*.py))); do $(BIN)/python -m showcase.$$game || exit 1; done

clean:
	rm -rf .venv carts/*/build
