# The figures of morphemes(1): `make morphemes-figures`. No text here is in a language that the models learned from.

MORPH := $(BUILD)/morphemes
MORPH_CODE := $(call command,morphemes score) $(wildcard pfilters/data/morphemes-*.npz)

morph.word := br-phono czech natugu japanese-ud russian-ud english-ud hebrew-ud hindi-ud turkish-ud
morph.morph := czech natugu

# ---- Gold texts: $(MORPH)/SIZE/LEVEL.tsv, where SIZE is `full` or a number of letters.

$(MORPH)/full/%.tsv: $(READERS)
	@mkdir -p $(@D)/$*
	for name in $(morph.$*); do $(EXPORT) segmented $$name $* > $(@D)/$*/$$name; done
	(cd $(@D)/$* && normalize --verbatim --per-file $(morph.$*)) > $@

morph_sizes := 1000 10000
morph_golds := $(foreach size,$(morph_sizes),$(MORPH)/$(size)/word.tsv $(MORPH)/$(size)/morph.tsv)
$(morph_golds): $(MORPH)/%.tsv: $(MORPH)/full/word.tsv $(MORPH)/full/morph.tsv
	@mkdir -p $(@D)
	$(EXPORT) first_letters $(*D) < $(MORPH)/full/$(@F) > $@

# ---- Scores, with the baseline of a cut after every letter: $(MORPH)/SIZE/LEVEL.METHOD.tsv.

$(MORPH)/%.learned.tsv: $(MORPH)/%.tsv $(MORPH_CODE)
	tr -d ' ' < $< | morphemes --level $(*F) | pfilters score --gold $< > $@

$(MORPH)/%.sukhotin.tsv: $(MORPH)/%.tsv $(MORPH_CODE)
	tr -d ' ' < $< | morphemes --method sukhotin | pfilters score --gold $< > $@

MORPH_SCORES := $(foreach size,$(morph_sizes) full,$(foreach level,word morph,\
	$(MORPH)/$(size)/$(level).learned.tsv $(MORPH)/$(size)/$(level).sukhotin.tsv))
EXPERIMENTS += $(MORPH_SCORES)

.PHONY: morphemes-figures morphemes-model morphemes-priors
morphemes-figures: $(MORPH_SCORES)

MODELS += morphemes
morphemes-model morphemes-priors:
	$(PYTHON) -m pfilters.training.morphemes pfilters/data/morphemes-word.npz word
	$(PYTHON) -m pfilters.training.morphemes pfilters/data/morphemes-morph.npz morph
