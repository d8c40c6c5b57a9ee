PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
MIRROR := build/typecheck
LOWEST := build/lowest
NEWEST := build/newest
NEWEST_VERSION := 3.14
LEAN := build/lean
LEAN_VERSION := 4.33.0
SMOKE_NEEDS := --editable '.[cluster,languages,plot,xlsx]' 'hypothesis>=6.100' 'pytest>=8'

.PHONY: demo test test-slow test-lowest test-newest lint typecheck layers docs bench results lean formal $(MIRROR)

demo: $(VENV)/.installed
	$(BIN)/lexact solve wordle

test: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

test-slow: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m slow --durations=5

# The smoke test, on the oldest version of each dependency that pyproject.toml allows.
test-lowest: $(VENV)/.installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct $(SMOKE_NEEDS)
	NUMBA_CACHE_DIR=$(LOWEST)/numba $(LOWEST)/bin/pytest -q -m slow tests/test_smoke.py

# The same on the newest allowed Python. It comes from micromamba if that is there, or else from uv.
test-newest: $(VENV)/.installed-dev
	! command -v micromamba >/dev/null || test -x $(NEWEST)-python/bin/python$(NEWEST_VERSION) || \
		micromamba create --quiet --yes --prefix "$(CURDIR)/$(NEWEST)-python" \
		--override-channels --channel conda-forge python=$(NEWEST_VERSION)
	PATH="$(CURDIR)/$(NEWEST)-python/bin:$$PATH" \
		$(BIN)/uv venv --quiet --clear --python $(NEWEST_VERSION) $(NEWEST)
	$(BIN)/uv pip install --quiet --python $(NEWEST) $(SMOKE_NEEDS)
	NUMBA_CACHE_DIR=$(NEWEST)/numba $(NEWEST)/bin/pytest -q -m slow tests/test_smoke.py

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# Static tools cannot follow setuptools' folder mapping, so they read a mirror of the installed layout.
$(MIRROR):
	rm -rf $@ && mkdir -p $@/lexact
	for part in lexact/* wordlists models graphs optimal; do ln -s "$(CURDIR)/$$part" $@/lexact/; done

layers: $(VENV)/.installed-dev $(MIRROR)
	cd $(MIRROR) && "$(abspath $(BIN))/lint-imports" --no-cache "$(CURDIR)/pyproject.toml"

typecheck: $(VENV)/.installed-dev $(MIRROR)
	cd $(MIRROR) && "$(abspath $(BIN))/mypy" --config-file "$(CURDIR)/pyproject.toml" \
		--cache-dir "$(CURDIR)/.mypy_cache" -p lexact

docs: $(VENV)/.installed-dev
	$(BIN)/python docs/generate.py

bench: $(VENV)/.installed-dev
	$(BIN)/python benchmarks/run.py $(JOBS)

results: $(VENV)/.installed
	$(BIN)/python results/check.py $(CHECK)

# Only the proved checker needs Lean. This fetches it, for those who have no `lake` of their own.
lean:
	test -x $(LEAN)/bin/lake || micromamba create --quiet --yes --prefix "$(CURDIR)/$(LEAN)" \
		--override-channels --channel conda-forge lean4=$(LEAN_VERSION)

# The program is linked only once the proofs have passed their audit.
formal: $(VENV)/.installed
	cd formal && PATH="$(CURDIR)/$(LEAN)/bin:$$PATH" && lake build Audit && lake build checker

$(BIN)/python:
	@$(PYTHON) .ci/supported.py
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed
