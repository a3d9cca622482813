PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.13

.PHONY: run test test-slow lint format bench requirements

# make run FLAGS="--server.port 8600"
run: .venv/app-installed
	REGLAB_MEMORY_MB=$${REGLAB_MEMORY_MB:-4000} \
		$(BIN)/streamlit run serve.py --server.address localhost $(FLAGS)

test: .venv/tools-installed
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile -m "not slow"

test-slow: .venv/tools-installed
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile -m slow

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

format: .venv/tools-installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) check --write

# make bench ONLY="pages hall"
bench: .venv/tools-installed
	$(BIN)/python -m benchmarks $(ONLY)

# Pins for every platform and Python version, from the dependencies in pyproject.toml.
requirements: .venv/tools-installed
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.15 --upgrade --no-annotate \
		--custom-compile-command "make requirements" --quiet --output-file requirements.txt

.venv/app-installed: requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/tools-installed: .venv/app-installed pyproject.toml
	$(BIN)/pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@
