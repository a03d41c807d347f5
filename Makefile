PYTHON ?= python3
SEED ?= 0
MINUTES ?= 60
BIN := .venv/bin

.PHONY: play demo test test-long lint balance mutation soak speed page-speed club-load clean

demo: .venv/has-run
	$(BIN)/pbem demo

play: .venv/has-run
	$(BIN)/pbem play

test: .venv/has-test
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal -m "not long"

test-long: .venv/has-test
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal -m long

lint: .venv/has-lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome check
	npx tsc

balance: .venv/has-run
	$(BIN)/python -m benchmarks.balance

mutation: .venv/has-test
	for game in coral-sea solomons samar tarawa atlantic; do \
	  $(BIN)/python benchmarks/mutation.py $$game --seed $(SEED) || exit 1; \
	done

soak: .venv/has-test
	$(BIN)/python -m benchmarks.soak $(SEED)

speed: .venv/has-speed
	$(BIN)/python benchmarks/speed.py

page-speed: .venv/has-test
	$(BIN)/python -m benchmarks.page_speed

club-load: .venv/has-run
	$(BIN)/python -m benchmarks.club_load --minutes $(MINUTES)

clean:
	rm -rf .venv node_modules build dist pbem.egg-info

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "pbem needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-test .venv/has-lint .venv/has-speed: .venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
