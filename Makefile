# Every target creates the virtual environment that it needs.
PYTHON ?= python3
BASE := .venv/base
DEV := .venv/dev
TVM := .venv/tvm
BENCH := .venv/bench
LOWEST := .venv/lowest
REFERENCE := docs --package stubgen_ir --out docs/reference
PARALLEL := -n auto --dist worksteal
JSON_SCHEMA := schema/ir-stubgen.schema.json

.PHONY: generate check test test-slow test-stdlib test-tvm test-rust test-lowest coverage bench
.PHONY: test-pure test-huge lint lint-workflows clean

generate: $(BASE)/installed
	$(BASE)/bin/ir-stubgen generate
	$(BASE)/bin/ir-stubgen $(REFERENCE)
	$(BASE)/bin/ir-stubgen json-schema > $(JSON_SCHEMA)

check: $(DEV)/installed
	$(DEV)/bin/ir-stubgen check --host tvm_tirx
	$(DEV)/bin/ir-stubgen $(REFERENCE) --check
	$(DEV)/bin/ir-stubgen json-schema | diff -u --strip-trailing-cr $(JSON_SCHEMA) - \
		|| { echo "To mend this, run: make generate"; exit 1; }

test: $(DEV)/installed native
	$(DEV)/bin/pytest -q $(PARALLEL)

test-slow: $(DEV)/installed native
	$(DEV)/bin/pytest -q $(PARALLEL) -m 'slow and not huge'

# The runtime's tests again, with the native core off.
test-pure: $(DEV)/installed
	STUBGEN_RUNTIME_PURE=1 $(DEV)/bin/pytest -q $(PARALLEL) \
		$(addprefix tests/,bundled dropin engines frozen random_programs scopes storage) \
		$(addprefix tests/generator/test_,classes.py enum_members.py lazy_runtime.py \
			pinned_views.py python_manners.py view_values.py)

# What takes too long for every change: the largest passes, and depth in pure Python.
test-huge: $(DEV)/installed native
	$(DEV)/bin/pytest -q $(PARALLEL) -m huge
	STUBGEN_RUNTIME_PURE=1 $(DEV)/bin/pytest -q $(PARALLEL) -m slow -k 'not test_tvm_ffi' \
		tests/engines tests/scopes/test_size.py tests/storage/test_depth.py

test-stdlib: $(BASE)/installed
	PYTHONPATH=examples $(BASE)/bin/python -m python_ast.round_trip

test-tvm: $(TVM)/installed native
	$(TVM)/bin/pytest -q -m tvm $$(grep -rlE 'mark\.tvm\b' tests --include 'test_*.py')

# Needs Rust 1.95 or later. It fetches the crates, and keeps its build in .pytest_cache.
test-rust: $(DEV)/installed
	$(DEV)/bin/pytest -q -m rust tests/tvm_ffi_target/test_rust.py

# The tests that lean on a dependency. The lowest versions have wheels for Python 3.11.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/ir-stubgen check
	$(LOWEST)/bin/ir-stubgen $(REFERENCE) --check
	$(LOWEST)/bin/pytest -q $(PARALLEL) -k 'not (mypy or pyright or wheel)' \
		tests/adopt tests/random_programs tests/asdl/test_schema_writer.py \
		tests/text/test_mistakes.py tests/text/test_names.py \
		$(addprefix tests/generator/test_,bad_input.py ordinary_input.py output.py)
	$(LOWEST)/bin/pytest -q -k alone tests/tvm_ffi_target/test_both_targets.py

# With the native core on, most of the Python engines would never run.
coverage: $(DEV)/installed native
	STUBGEN_RUNTIME_PURE=1 $(DEV)/bin/pytest -q $(PARALLEL) --cov

bench: $(BENCH)/installed native
	$(BENCH)/bin/python -m benchmarks

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/black --check --quiet .
	$(DEV)/bin/clang-format --dry-run --Werror runtime/native/*.[ch]
	$(DEV)/bin/mypy

# Needs Go 1.25 or later. The optional linters are off, so that every machine agrees.
lint-workflows:
	go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 -shellcheck= -pyflakes= \
		.github/workflows/*.yml

clean:
	rm -rf .venv build runtime/stubgen_runtime/_native.*.so

include runtime/native/native.mk

$(BASE)/installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q -e .
	touch $@

$(LOWEST)/installed: .ci/lowest.py pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python .ci/lowest.py > $(@D)/pins.txt
	grep -E '^(jsonschema|markdown-it-py|numpy|pytest|ruff)' requirements-dev.txt >> $(@D)/pins.txt
	$(@D)/bin/pip install -q -r $(@D)/pins.txt editables
	$(@D)/bin/pip install -q --no-build-isolation -e .
	touch $@

.venv/%/installed: requirements-%.txt pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q -e . -r $<
	touch $@
