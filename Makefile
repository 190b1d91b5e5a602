PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint bench docs

demo: .venv/ready
	$(BIN)/iorender tap --mode eightbit -o out.gif

# Many tests start the command, which would compile the package each time where Python is told to write no bytecode.
test: .venv/ready-dev
	-test -d build/node_modules/lottie-web || npm install --silent --no-save --prefix build lottie-web@5.13.0
	$(BIN)/python -m compileall -q iorender
	$(BIN)/pytest -n auto -q -rs

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# An installed wheel has its bytecode already, so the checkout is given the same start.
bench: .venv/ready-dev
	$(BIN)/python -m compileall -q iorender
	-npm install --silent --no-save --prefix build gifski-wasm lottie-web@5.13.0 satori @resvg/resvg-js hyperframes@0.9.84 gsap@3.15.1
	for name in gif images scenes passes layout styles doodles story peer scaling delivery batch cards preview; do $(BIN)/python -m benchmarks.$$name || exit; done

docs: .venv/ready
	$(BIN)/python docs/make_reference.py > docs/options.md
	$(BIN)/iorender batch docs/gallery.toml

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/ready-dev: .venv/ready
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
