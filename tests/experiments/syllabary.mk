# `make syllabary-figures` measures --relation syllabary, for pfilters-syllabary(7).

$(BUILD)/syllabary.done: $(call code,tests/experiments/syllabary.py) $(READERS) pfilters/data/grid.npz
	$(PYTHON) -m tests.experiments.syllabary
	@touch $@

EXPERIMENTS += $(BUILD)/syllabary.done

.PHONY: syllabary-figures
syllabary-figures: $(BUILD)/syllabary.done
