# `make grid-figures` measures syllable-grid(1) with the shipped model, which has seen none of the texts' languages.
# `make grid-model` trains that model, in about twenty minutes.

$(BUILD)/grid.done: $(call code,tests/experiments/grid.py) pfilters/data/grid.npz pfilters/training/sources.toml
	$(PYTHON) -m tests.experiments.grid
	@touch $@

EXPERIMENTS += $(BUILD)/grid.done
MODELS += grid

.PHONY: grid-figures grid-model
grid-figures: $(BUILD)/grid.done

grid-model:
	$(PYTHON) -m pfilters.training.grid pfilters/data/grid.npz
