# `make vowels-figures` measures vowels(1) and script-type(1), with a model for each fold of languages.
# `make vowels-model` trains the two that are shipped. Each fold takes about seven minutes.

VOWELS := $(BUILD)/vowels
VOWELS_TRAINING := $(call code,pfilters/training/vowels.py) pfilters/training/sources.toml

$(VOWELS)/fold-%/splits.npz: $(VOWELS_TRAINING)
	$(PYTHON) -m pfilters.training.vowels $(@D) $*

$(VOWELS)/tables.done: $(patsubst %,$(VOWELS)/fold-%/splits.npz,0 1 2 3) $(call code,tests/experiments/vowels.py)
	$(PYTHON) -m tests.experiments.vowels $(VOWELS)
	@touch $@

EXPERIMENTS += $(VOWELS)/tables.done
MODELS += vowels

.PHONY: vowels-figures vowels-model vowels-prior
vowels-figures: $(VOWELS)/tables.done

vowels-model vowels-prior:
	$(PYTHON) -m pfilters.training.vowels pfilters/data
