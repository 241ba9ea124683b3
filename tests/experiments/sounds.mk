# `make sounds-figures` measures sound-values(1). `make sounds-model` trains its model, in about a quarter of an hour.

SOUNDS_CODE := $(call code,tests/experiments/sounds.py) pfilters/data/vowels.npz pfilters/data/direction.npz

$(BUILD)/sounds/tables.done: $(SOUNDS_CODE) pfilters/data/sounds.npz pfilters/data/grid.npz
	$(PYTHON) -m tests.experiments.sounds
	@mkdir -p $(@D) && touch $@

$(BUILD)/sounds/without-families.npz: $(SOUNDS_CODE) pfilters/training/sources.toml
	$(PYTHON) -m tests.experiments.sounds $@

SOUNDS_FIGURES := $(BUILD)/sounds/tables.done $(BUILD)/sounds/without-families.npz
EXPERIMENTS += $(SOUNDS_FIGURES)
MODELS += sounds

.PHONY: sounds-figures sounds-model
sounds-figures: $(SOUNDS_FIGURES)

sounds-model:
	$(PYTHON) -m pfilters.training.sounds pfilters/data/sounds.npz
