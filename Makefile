PYTHON ?= python3
BIN := .venv/bin
EVAL ?= ../shared/eval
DEMO := --store demo/store

.PHONY: install demo test lint neo4j bench examples score train

install: .venv/.installed

# The demo has a store of its own, so it never touches your graph.
demo: install
	$(BIN)/bibgraph ingest examples/corpus $(DEMO)
	$(BIN)/bibgraph export gephi demo/gephi $(DEMO)
	$(BIN)/bibgraph query most-cited $(DEMO)
	$(BIN)/bibgraph export html demo/map.html $(DEMO)
	@echo "Open demo/map.html in your browser."

test: .venv/.installed-test
	$(BIN)/python -m pytest -n 2 --dist loadfile -rs $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Neo4j on loopback until Ctrl-C, with its data in .neo4j/. It needs Java 17 or 21 and Maven.
neo4j: install
	$(BIN)/python scripts/neo4j_server.py --home .neo4j --port 7687 --browser 7474 --megabytes 1024 $(ARGS)

bench: .venv/.installed-test
	$(BIN)/python -m benchmarks $(ARGS)

# EVAL is the folder of evaluation sets. ARGS=--record takes the figures as the ones to hold.
score: install
	$(BIN)/python scripts/score.py $(EVAL) $(ARGS)

# Rebuilds the labeller from EVAL/strings/train and the grammar. It installs PyTorch.
train: .venv/.installed-train
	$(BIN)/python -m bibgraph.extract.labeller.training $(EVAL)/strings/train $(ARGS)

examples: .venv/.installed-test
	$(BIN)/python examples/typeset.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "bibgraph needs Python 3.11 or later; name one with PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@ .venv/.installed
