PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

# PyTorch is large, so the trainer is checked only when asked for: make test TRAINING=1
ifdef TRAINING
CHECKED := .venv/dev .venv/train
else
CHECKED := .venv/dev
MYPY_FLAGS := --exclude hearts_engine/training/ --exclude cli/train.py
endif

.PHONY: run test lint openapi examples lock

run: .venv/run
	$(BIN)/hearts serve $(ARGS)

test: lint
	scripts/install-programs
	$(BIN)/pytest $(ARGS)

lint: $(CHECKED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(MYPY_FLAGS)
	$(BIN)/lint-imports

openapi: .venv/run
	$(BIN)/python -m scripts.export_openapi

examples: .venv/run
	$(BIN)/python -m scripts.record_examples
	$(BIN)/python -m scripts.export_openapi

lock: .venv/dev .venv/train
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

.venv/dev .venv/train: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[$(@F)]'
	touch $@
