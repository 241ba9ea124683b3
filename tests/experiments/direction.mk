# `make direction-figures` measures the reading direction of script-type(1). `make direction-model` trains its model.

$(TABLES)/direction-accuracy.tsv: $(call code,tests/experiments/direction.py) pfilters/data/direction.npz pfilters/data/vowels.npz
	$(PYTHON) -m tests.experiments.direction

EXPERIMENTS += $(TABLES)/direction-accuracy.tsv
MODELS += direction

.PHONY: direction-figures direction-model
direction-figures: $(TABLES)/direction-accuracy.tsv

direction-model:
	$(PYTHON) -m pfilters.training.direction pfilters/data/direction.npz
