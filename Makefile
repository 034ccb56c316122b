PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
PYTHON_READY := .venv/.installed
NODE_READY := frontend/node_modules/.installed
PAGES := docsep_app/site/index.html
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
API_SCHEMA := $(BIN)/python manage.py spectacular --settings tests.settings --format openapi-json --fail-on-warn

.PHONY: setup demo test drills lint format api-types

setup: $(PYTHON_READY) $(PAGES)

demo: setup
	DOCSEP_HOME="$${DOCSEP_HOME:-.demo}" exec $(BIN)/docsep demo $(if $(PORT),--port $(PORT))

test: lint
	cd frontend && npm test
	$(PYTEST)
ifdef DOCSEP_SERVICES
	DOCSEP_TEST_DATABASE=postgresql $(PYTEST) tests/docsep_app --ignore tests/docsep_app/test_cli.py
endif

drills: setup
	$(BIN)/python -m benchmarks.drills $(ONLY)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	cd frontend && npm run lint && npm run typecheck
	$(API_SCHEMA) | (cd frontend && npm run --silent types -- --check)

format: setup
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	cd frontend && npm run format

api-types: $(PYTHON_READY)
	$(API_SCHEMA) | (cd frontend && npm run --silent types)

$(PYTHON_READY): requirements.txt pyproject.toml | $(PAGES)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

$(NODE_READY): frontend/package.json frontend/package-lock.json
	cd frontend && npm ci --include=dev
	touch $@

$(PAGES): $(NODE_READY) frontend/index.html frontend/vite.config.ts $(shell find frontend/src frontend/public -type f)
	cd frontend && npm run build -- --logLevel warn
