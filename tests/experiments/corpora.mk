# The public corpora of sources.toml, and the forms of them that several experiments share.

CORPORA_URL ?= https://github.com
EXPORT = $(PYTHON) -m tests.experiments.export

# $(call code,FILE...) is those Python files and every file of the project that they import, so no rule can miss one.
code = $(shell $(SYSTEM_PYTHON) tests/experiments/imports.py $1)
command = $(call code,$(patsubst %,pfilters/cli/commands/%.py,$(subst -,_,$1)))
READERS := $(call code,tests/experiments/export.py) pfilters/training/sources.toml
NORMALIZE_CODE := $(call command,normalize pframes)

.PHONY: corpora
corpora:
	$(PYTHON) -m pfilters.training.download $(CORPORA_URL)

# One corpus as plain text, as in $(BUILD)/plain/alice.txt.
$(BUILD)/plain/%.txt: $(READERS)
	@mkdir -p $(@D)
	$(EXPORT) text $* > $@

# Kim & Snyder's 503 word lists in one text table, a source for each language.
$(BUILD)/texts/lists.tsv: $(READERS) $(NORMALIZE_CODE)
	@mkdir -p $(@D)
	(cd "$$($(EXPORT) path lists)" && normalize --from wordlist --per-file *) > $@

# Every corpus with one role in one text table. `letters` is the declarations whose vowels are labelled.
$(patsubst %,$(BUILD)/texts/%.tsv,letters alphabet abjad syllabary): $(BUILD)/texts/%.tsv: $(READERS) $(NORMALIZE_CODE)
	$(EXPORT) texts $* $(@D)/$*
	(cd $(@D)/$* && normalize --per-file *) > $@

# The gold classes of a text table's letters, for `pfilters score`.
$(BUILD)/texts/%.classes.tsv: $(BUILD)/texts/%.tsv pfilters/training/gold_classes.py
	pframes $< | $(EXPORT) classes > $@
