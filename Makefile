# Every target creates the virtual environment that it needs.
PYTHON ?= python3
BASE := .venv/base
DEV := .venv/dev
TVM := .venv/tvm

.PHONY: generate check test test-slow test-tvm lint clean

generate: $(BASE)/installed
	$(BASE)/bin/ir-stubgen generate

check: $(DEV)/installed
	$(DEV)/bin/ir-stubgen check

test: $(DEV)/installed
	$(DEV)/bin/pytest -q -n auto

test-slow: $(DEV)/installed
	$(DEV)/bin/pytest -q -n auto -m slow

test-tvm: $(TVM)/installed
	$(TVM)/bin/pytest -q -m tvm $$(grep -rlE 'mark\.tvm\b' tests --include 'test_*.py')

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/black --check --quiet .
	$(DEV)/bin/mypy

clean:
	rm -rf .venv

$(BASE)/installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q -e .
	touch $@

.venv/%/installed: requirements-%.txt pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q -e . -r $<
	touch $@
