# `make roles-figures` measures sign-roles(1). `make roles-model` trains its model, in about five minutes.

$(BUILD)/roles.done: $(call code,tests/experiments/roles.py) pfilters/data/roles.npz pfilters/data/vowels.npz
	$(PYTHON) -m tests.experiments.roles
	@touch $@

EXPERIMENTS += $(BUILD)/roles.done
MODELS += roles

.PHONY: roles-figures roles-model
roles-figures: $(BUILD)/roles.done

roles-model:
	$(PYTHON) -m pfilters.training.roles pfilters/data/roles.npz
