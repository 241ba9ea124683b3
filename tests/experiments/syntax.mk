# `make syntax-figures` measures word-classes(1) and deptree(1), on languages that the model has not seen.
# `make syntax-model` trains the model, which takes about twenty minutes.

SYNTAX := $(BUILD)/syntax

$(SYNTAX)/tables.done: $(call code,tests/experiments/syntax.py) pfilters/data/syntax.npz
	$(PYTHON) -m tests.experiments.syntax
	@mkdir -p $(@D) && touch $@

EXPERIMENTS += $(SYNTAX)/tables.done
MODELS += syntax

.PHONY: syntax-figures syntax-model syntax-prior
syntax-figures: $(SYNTAX)/tables.done

syntax-model syntax-prior:
	$(PYTHON) -m pfilters.training.syntax pfilters/data/syntax.npz
