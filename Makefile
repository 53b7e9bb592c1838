VENV := .venv
BUILD := build/engine
NATIVE := src/civreader/engine/native

.PHONY: engine

engine:
	@mkdir -p $(BUILD) $(NATIVE)
	@flock $(BUILD)/lock sh -ec '\
	  test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja -DCMAKE_BUILD_TYPE=Release \
	    -DCIVREADER_LTO=OFF -DCMAKE_C_COMPILER_LAUNCHER=ccache -DPython_EXECUTABLE=$(abspath $(VENV))/bin/python; \
	  cmake --build $(BUILD); \
	  cp -ru $(BUILD)/freeciv/data $(NATIVE); \
	  cp $(BUILD)/libcivreader.so $(NATIVE)/.new; mv $(NATIVE)/.new $(NATIVE)/libcivreader.so'
