# make demo         the main job and its plot, on the sample text
# make test         the tests                  make lint    ruff and mypy
# make corpora      download the public data   make bench   time every command
# make experiments  measure the manual's figures in $(BUILD), and write them into its pages; takes -j
# make models       train every shipped model again; make NAME-model trains one
# make man          rewrite the options and the examples' output in the manual, and generate man1 and man7
# make pins         rewrite tests/pinned, after a change that is meant to alter an answer

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DELETE_ON_ERROR:
.SECONDARY:

SYSTEM_PYTHON ?= python3
CORPORA ?= corpora
BUILD ?= build
TABLES := $(BUILD)/tables
export CORPORA BUILD
VENV := $(CURDIR)/.venv
PYTHON := .venv/bin/python
export PATH := $(VENV)/bin:$(PATH)

.PHONY: demo venv test lint man tables pins models bench experiments clean

demo: venv
	@pfilters sample | normalize | pframes | svd-split --format table
	@echo
	@pfilters sample | normalize | pframes | svd-split | plot-ascii

# Compiling here keeps start-up quick where Python is set not to write bytecode itself.
venv: .venv/installed
	@$(PYTHON) -m compileall -q pfilters

.venv/installed: pyproject.toml
	$(SYSTEM_PYTHON) -m venv .venv
	$(PYTHON) -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

test: venv
	$(PYTHON) -m pytest -q

lint: venv
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy

man: venv
	$(PYTHON) -m man.examples
	$(PYTHON) -m man.pages

tables: venv
	$(PYTHON) -m man.tables $(TABLES)
	$(PYTHON) -m man.pages

pins: venv
	$(PYTHON) -m man.examples tests/pinned/*.md

bench: venv
	$(PYTHON) -m tests.benchmarks.bench $(BUILD)/bench $(BENCH)
	@$(MAKE) --no-print-directory tables

clean:
	rm -rf $(BUILD)

EXPERIMENTS :=
MODELS :=
include $(sort $(wildcard tests/experiments/*.mk))

experiments: venv
	@$(MAKE) --no-print-directory $(EXPERIMENTS)
	@$(MAKE) --no-print-directory tables

models: venv
	@for name in $(MODELS); do $(MAKE) --no-print-directory $$name-model; done
