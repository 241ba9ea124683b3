# `make morphemes-figures` measures morphemes(1), on languages that its models have not seen.
# `make morphemes-model` trains both models, which takes about half an hour.

MORPH := $(BUILD)/morphemes

$(MORPH)/tables.done: $(call code,tests/experiments/morphemes.py) $(wildcard pfilters/data/morphemes-*.npz)
	$(PYTHON) -m tests.experiments.morphemes
	@mkdir -p $(@D) && touch $@

EXPERIMENTS += $(MORPH)/tables.done
MODELS += morphemes

.PHONY: morphemes-figures morphemes-model morphemes-priors
morphemes-figures: $(MORPH)/tables.done

morphemes-model morphemes-priors:
	$(PYTHON) -m pfilters.training.morphemes pfilters/data/morphemes-word.npz word
	$(PYTHON) -m pfilters.training.morphemes pfilters/data/morphemes-morph.npz morph
