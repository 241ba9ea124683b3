# `make mapping` measures letter-map(1) and word-map(1). Each part is a target, so that -j can spread them.

MAP_RESULTS := $(patsubst %,$(BUILD)/mapping-%.done,ciphers claims languages)

$(MAP_RESULTS): $(BUILD)/mapping-%.done: $(call code,tests/experiments/mapping.py) $(READERS)
	$(PYTHON) -m tests.experiments.mapping $*
	@touch $@

EXPERIMENTS += $(MAP_RESULTS)

.PHONY: mapping
mapping: $(MAP_RESULTS)
