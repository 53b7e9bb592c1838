PYTHON ?= python3
# Options for `civreader play` or `civreader soak`, as in: make play ARGS="--seed 7"
ARGS ?=
# The version of Freeciv that `engine`, `fast-engine` and `sanitize` build.
ENGINE ?= 3.0

VENV := .venv
LOWEST := build/lowest
NATIVE = src/civreader/engine/native/$(ENGINE)
export PATH := $(abspath $(VENV))/bin:$(PATH)

# Python runs from the checkout, and the engine is built beside it by the rules below instead of by pip.
INSTALL := SKBUILD_WHEEL_CMAKE=false SKBUILD_EDITABLE_MODE=inplace \
  $(VENV)/bin/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt \
  'cmake>=3.25' ninja --editable

.NOTPARALLEL:
.PHONY: play setup test playthroughs stock-numba lowest engine fast-engine engines sanitize warm prerequisites

play: $(VENV)/has-core fast-engine warm
	@$(if $(filter 3.2 --engine=3.2,$(ARGS)),$(MAKE) --no-print-directory fast-engine ENGINE=3.2)
	$(VENV)/bin/civreader play $(if $(findstring --agent,$(ARGS)),,--agent best) $(ARGS)

setup: $(VENV)/has-extras engines warm
	@$(VENV)/bin/python -m civreader.envs.warm

test: setup
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports
	$(VENV)/bin/pytest

# After a change that is meant to alter play.
playthroughs:
	$(VENV)/bin/python tests/playthroughs/test_playthroughs.py

# The same games without our extensions to Numba's compiler.
stock-numba:
	CIVREADER_STOCK_NUMBA=1 $(VENV)/bin/pytest tests/playthroughs

# The tests, or those in ARGS, with each dependency at the lowest version that pyproject.toml allows.
# EXTRAS="dense envs" installs only those extras.
lowest: $(VENV)/has-core fast-engine
	$(PYTHON) -m venv $(LOWEST)
	$(PYTHON) .ci/lowest.py $(EXTRAS) > $(LOWEST)/requirements.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check -r $(LOWEST)/requirements.txt
	SKBUILD_WHEEL_CMAKE=false SKBUILD_EDITABLE_MODE=inplace \
	  $(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	CIVREADER_CACHE="$$PWD/$(LOWEST)/cache" $(LOWEST)/bin/python -m pytest $(ARGS)

# For work on the bridge: links in a second, and plays the same games more slowly.
engine:
	@$(call build,build/engine-$(ENGINE),-DCIVREADER_LTO=OFF)
	@$(call install,build/engine-$(ENGINE))

fast-engine:
	@echo "Building Freeciv $(ENGINE) into a library (the first time: a 50 MB download, then a few minutes)" >&2
	@$(call build,build/fast-engine-$(ENGINE),-DCIVREADER_LTO=ON)
	@$(call install,build/fast-engine-$(ENGINE))

engines:
	@$(MAKE) --no-print-directory fast-engine ENGINE=3.0
	@if $(VENV)/bin/python -B bridge/tools/fetch.py 3.2; then $(MAKE) --no-print-directory fast-engine ENGINE=3.2; \
	  else echo "Going on with Freeciv 3.0 alone. To add 3.2 later: make fast-engine ENGINE=3.2" >&2; fi

# A soak under AddressSanitizer and UBSan. This library is never installed. Freed memory that the sanitizer held
# back would count as growth, and Python leaks at exit on purpose.
sanitize:
	@$(call build,build/sanitize-$(ENGINE),-DCIVREADER_LTO=OFF -DCIVREADER_SANITIZE=ON)
	CIVREADER_LIBRARY="$$PWD/build/sanitize-$(ENGINE)/$(ENGINE)/libcivreader.so" \
	  LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" \
	  ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=0 UBSAN_OPTIONS=print_stacktrace=1 \
	  $(VENV)/bin/civreader soak --engine $(ENGINE) $(or $(ARGS),--games 50)

warm:
	@echo "Compiling the simulator and the search (the first time: a minute or two)" >&2
	@$(VENV)/bin/python -m compileall -q src
	@$(VENV)/bin/python -m civreader.warm

# The lock lets two builds run at once, and the rename spares programs that have the old library open.
build = mkdir -p $(1) && flock $(1)/lock sh -ec '\
  test -f $(1)/build.ninja || cmake -S . -B $(1) -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    $(2) -DCIVREADER_ENGINES=$(ENGINE) -DCMAKE_C_COMPILER_LAUNCHER="$$(command -v ccache || true)" \
    -DPython_EXECUTABLE="$$PWD/$(VENV)/bin/python"; \
  cmake --build $(1)' >&2
install = mkdir -p $(NATIVE) && flock $(1)/lock sh -ec '\
  cp -ru $(1)/$(ENGINE)/freeciv/data $(NATIVE); \
  cp $(1)/$(ENGINE)/libcivreader.so $(NATIVE)/.$(notdir $(1)); \
  mv $(NATIVE)/.$(notdir $(1)) $(NATIVE)/libcivreader.so'

$(VENV)/has-core: pyproject.toml | $(VENV)/bin/pip
	@echo "Installing the Python packages needed to play (a minute)" >&2
	@$(INSTALL) .
	@touch $@

$(VENV)/has-extras: pyproject.toml constraints.txt | $(VENV)/bin/pip
	@echo "Installing the Python packages with every extra, PyTorch among them (a few minutes)" >&2
	@$(INSTALL) '.[dense,dev,envs,lm,mcp,offline,parse,ray]'
	@touch $@ $(VENV)/has-core

$(VENV)/bin/pip: | prerequisites
	$(PYTHON) -m venv $(VENV)

missing = { echo "civreader needs $(1). On Debian or Ubuntu: apt-get install $(2)" >&2; exit 1; }

prerequisites:
	@$(PYTHON) -c 'import sys; assert sys.version_info >= (3, 11)' 2>/dev/null \
	  || $(call missing,Python 3.11 or later (name yours with PYTHON=...),python3)
	@$(PYTHON) -c 'import ensurepip, lzma' 2>/dev/null \
	  || $(call missing,Python's venv and lzma modules,python3-venv)
	@echo '#include <stdio.h>' | $(CC) -E - >/dev/null 2>&1 \
	  || $(call missing,a C compiler and the C library's headers,gcc libc6-dev)
	@command -v flock >/dev/null || $(call missing,the flock command,util-linux)
