# Each target installs what it needs into .venv first.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
JS := $(VENV)/js/node_modules/.bin
export PATH := $(PATH):$(CURDIR)/$(VENV)/node/bin
WIRING := $(if $(BOARD),--board "$(BOARD)")
USB := $(WIRING) $(if $(PORT),--port "$(PORT)")
CONTENTS := $(if $(GAMES),--games "$(GAMES)")
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: help run web quick test sweeps lint format flash check bench webbench soak docs case artwork micropython micropython32 node clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

run: $(VENV)/.user ## Play in the simulator: [GAMES=list]
	@$(BIN)/tabletimer sim $(WIRING) $(CONTENTS) $(ARGS)

web: $(VENV)/.user node ## Play in a browser, or write the page for a phone: [OUT=folder] [GAMES=list]
	@$(BIN)/tabletimer web $(CONTENTS) $(if $(OUT),--out "$(OUT)") $(ARGS)

quick: $(VENV)/.dev ## Run the short tests that need no browser, MicroPython or OpenSCAD
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow" $(ARGS)

test: $(VENV)/.dev micropython micropython32 node ## Run the tests, on CPython, on MicroPython and in three browsers
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

sweeps: $(VENV)/.dev micropython micropython32 ## Run every case of the long tests, of which `make test` takes a sample
	$(BIN)/pytest --numprocesses auto --dist worksteal tests/sweeps $(ARGS)

lint: $(VENV)/.dev $(VENV)/.js ## Check style everywhere, and types in the source
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(JS)/biome ci --error-on-warnings
	$(JS)/tsc --project host_sim/web/tsconfig.json
	$(JS)/tsc --project host_sim/web/tsconfig.workers.json
	$(JS)/tsc --project boards/installer/tsconfig.json

format: $(VENV)/.dev $(VENV)/.js ## Format the code
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(JS)/biome check --write

flash: $(VENV)/.user ## Put the firmware on a box: [BOARD=name] [PORT=port] [GAMES=list] [IMAGE=micropython.bin]
	@$(BIN)/tabletimer flash $(USB) $(CONTENTS) $(if $(IMAGE),--image "$(IMAGE)") $(ARGS)

check: $(VENV)/.user ## Try a box's wiring over USB: [BOARD=name] [PORT=port]
	@$(BIN)/tabletimer check $(USB) $(ARGS)

bench: $(VENV)/.user micropython micropython32 ## Measure timing, bus traffic, heap and CPU time
	@$(BIN)/tabletimer bench $(ARGS)

webbench: $(VENV)/.dev node ## Measure the page in Chromium, and redraw its pictures in docs/
	$(BIN)/python -m tests.web.measure docs

soak: $(VENV)/.dev micropython micropython32 ## A million random steps on MicroPython: [STEPS=n] [SEED=n]
	$(BIN)/python -m tests.soak $(if $(STEPS),--steps $(STEPS)) $(if $(SEED),--seed $(SEED))

docs: $(VENV)/.dev ## Redraw the screens, wiring pictures and templates in docs/
	$(BIN)/python -m host_sim.manual docs

case: $(VENV)/.dev ## Write and check the case's STL files (needs OpenSCAD)
	$(BIN)/python -m boards.case build/case docs/case/case.png
	cp build/case/*.stl docs/case/

artwork: $(VENV)/.user ## Redraw the glyphs and the kit's pictures (needs xfonts-base and xfonts-terminus)
	$(BIN)/python -m boards.pictures.artwork

clean: ## Remove .venv and build/
	rm -rf $(VENV) build

micropython: $(VENV)/.user
	@if $(BIN)/python -c 'import sys, host_sim.virtual.on_micropython as m; sys.exit(not m.find_micropython())'; then :; \
	elif command -v micromamba >/dev/null; then \
	    micromamba create --yes --quiet --prefix "$(CURDIR)/$(VENV)/micropython" -c conda-forge micropython=1.29 >&2; \
	else echo "No recent micropython on PATH, so what needs it is skipped. Install micromamba, and this will fetch it." >&2; fi

micropython32: $(VENV)/.user
	@[ -x $(VENV)/micropython32/micropython ] || .ci/get-micropython32 $(VENV)/micropython32 >&2 || \
	    echo "No 32-bit MicroPython, so what needs it is skipped. Fetching it needs Debian or Ubuntu on x86." >&2

node: $(VENV)/.user
	@if command -v npm >/dev/null; then :; \
	elif command -v micromamba >/dev/null; then \
	    micromamba create --yes --quiet --prefix "$(CURDIR)/$(VENV)/node" -c conda-forge nodejs >&2; \
	else echo "No npm on PATH, and the page needs it once. Install Node.js; or micromamba, and this will fetch it." >&2; fi

$(VENV)/.js: Makefile | node
	@npm install --silent --no-save --no-package-lock --prefix $(VENV)/js @biomejs/biome@2.6.11 typescript@7.1.2
	@touch $@

$(VENV)/.user: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON=")'
	@echo "Installing into $(VENV), once..." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.user $(VENV)/.stubs
	@$(INSTALL) --editable '.[dev]'
	@touch $@

# Apart from the packages, because they replace the standard library's stubs.
$(VENV)/.stubs: $(VENV)/.user
	@$(INSTALL) --upgrade --target $(VENV)/stubs micropython-esp32-stubs==1.29.0.post1 micropython-stdlib-stubs==1.29.0.post2
	@touch $@
