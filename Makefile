PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# With it, pytest would compile every test again at each run.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo check kinds test lint bench soak docs clean

demo: $(VENV)/installed
	@rm -rf .demo && mkdir .demo
	@$(BIN)/moth demo .demo/salt-road.db

check: lint
	$(PYTEST) tests/domain -m 'not long'

kinds: $(VENV)/installed-dev
	$(PYTEST) -m kinds --tb=line

test: $(VENV)/installed-dev
	$(PYTEST)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Its own environment, so that no development package adds to a command's start-up.
# The second peer is another version of the first, so it needs one too.
bench:
	$(PYTHON) -m venv .bench/venv
	.bench/venv/bin/pip install --quiet --editable '.[bench,book]'
	$(PYTHON) -m venv .bench/peer
	.bench/peer/bin/pip install --quiet eventsourcing==10.0.0a7 msgspec
	.bench/venv/bin/python -m tests.benchmarks $(ONLY)

soak: $(VENV)/installed-dev
	MOTH_SOAK=1 $(PYTEST) -o timeout=4800 -o faulthandler_timeout=6000 \
		$$(grep -lwE 'SOAK|TIMES' tests/*/test_*.py) tests/frontends/test_manual.py

docs: $(VENV)/installed-dev
	$(BIN)/python -m tests.support.reference > docs/commands.md
	$(BIN)/python -m tests.support.checker_policy
	$(BIN)/python -m tests.support.books

clean:
	rm -rf $(VENV) .demo .bench .tools

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
