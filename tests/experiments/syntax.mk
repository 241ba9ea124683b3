# The figures of word-classes(1) and deptree(1): `make syntax-figures`.
# Each treebank is parsed with a model that was trained without its language.

SYNTAX := $(BUILD)/syntax
SYNTAX_CODE := $(call command,word-classes deptree score)
SYNTAX_TRAINING := $(PYTHON) -m pfilters.training.syntax
TREEBANKS := $(addsuffix -ud,arabic chinese english finnish hindi japanese russian turkish)

$(SYNTAX)/models/all.npz: $(call code,pfilters/training/syntax.py) $(READERS)
	$(SYNTAX_TRAINING) $(@D) $(TREEBANKS)

# ---- Words tables: $(SYNTAX)/SIZE/CLASSES/TREEBANK.tsv, where SIZE is `full` or a number of sentences.

$(SYNTAX)/full/gold/%.tsv: $(READERS)
	@mkdir -p $(@D)
	$(EXPORT) trees $* > $@

$(SYNTAX)/100/gold/%.tsv: $(SYNTAX)/full/gold/%.tsv
	@mkdir -p $(@D)
	awk -F'\t' 'NR == 1 || $$1 <= 100' $< > $@

define syntax_induce
@mkdir -p $(@D)
awk -F'\t' 'NR > 1 { printf "%s%s", $$1 == last ? " " : "\n", $$2; last = $$1 }' $< \
	| normalize --verbatim | word-classes > $@
endef

$(SYNTAX)/full/induced/%.tsv: $(SYNTAX)/full/gold/%.tsv $(SYNTAX_CODE)
	$(syntax_induce)

$(SYNTAX)/100/induced/%.tsv: $(SYNTAX)/100/gold/%.tsv $(SYNTAX_CODE)
	$(syntax_induce)

# ---- Trees of all the treebanks, a source for each: $(SYNTAX)/SIZE/CLASSES.METHOD.tsv.

SYNTAX_INPUTS := full/gold full/induced 100/gold 100/induced
SYNTAX_WORDS := $(foreach input,$(SYNTAX_INPUTS),$(TREEBANKS:%=$(SYNTAX)/$(input)/%.tsv))
SYNTAX_TREES := $(foreach method,grammar sukhotin,$(SYNTAX_INPUTS:%=$(SYNTAX)/%.$(method).tsv))
add_source = awk -v name=$$name '{ print (NR == 1 ? "source" : name) "\t" $$0 }'

$(SYNTAX_TREES): $(SYNTAX)/%.tsv: $(SYNTAX_WORDS) $(SYNTAX)/models/all.npz $(SYNTAX_CODE)
	for name in $(TREEBANKS); do \
		deptree --method $(subst .,,$(suffix $*)) --model $(SYNTAX)/models/$$name.npz \
			$(SYNTAX)/$(basename $*)/$$name.tsv | $(add_source); \
	done > $@

$(SYNTAX)/full/answers.tsv $(SYNTAX)/100/answers.tsv: $(SYNTAX_WORDS)
	for name in $(TREEBANKS); do $(add_source) $(@D)/gold/$$name.tsv; done > $@

# ---- Attachment, beside the chain's; how often arcs of each confidence are right; and the purity of the classes.

$(SYNTAX)/%.score.tsv: $(SYNTAX)/%.tsv $(SYNTAX)/full/answers.tsv $(SYNTAX)/100/answers.tsv
	pfilters score --gold $(@D)/answers.tsv $< > $@

$(SYNTAX)/full/%.confidence.tsv: $(SYNTAX)/full/answers.tsv $(SYNTAX)/full/%.grammar.tsv
	paste $^ | awk -F'\t' '$$1 != "source" { b = int($$NF * 4.999); n[b]++; right[b] += $$5 == $$(NF - 1); all++ } \
		END { print "from\tarcs\tright"; \
			for (b = 0; b < 5; b++) printf "%.1f\t%.0f\t%.0f\n", b / 5, 100 * n[b] / all, 100 * right[b] / n[b] }' > $@

# A word is right if its part of speech is the commonest in its class. The baseline is a single class.
$(SYNTAX)/full/purity.tsv: $(SYNTAX_WORDS)
	for name in $(TREEBANKS); do \
		paste $(@D)/gold/$$name.tsv $(@D)/induced/$$name.tsv | awk -F'\t' -v name=$$name 'NR > 1 { \
			sub(/\..*/, "", $$3); if (++n[$$NF, $$3] > best[$$NF]) { best[$$NF]++; right++ }; if (++all[$$3] > top) top++ } \
			END { printf "source\tpurity\tone_class\n%s\t%.1f\t%.1f\n", name, 100 * right / (NR - 1), 100 * top / (NR - 1) }'; \
	done > $@

SYNTAX_FIGURES := $(SYNTAX_TREES:.tsv=.score.tsv) \
	$(addprefix $(SYNTAX)/full/,gold.confidence.tsv induced.confidence.tsv purity.tsv)
EXPERIMENTS += $(SYNTAX_FIGURES)

.PHONY: syntax-figures syntax-model syntax-prior
syntax-figures: $(SYNTAX_FIGURES)

MODELS += syntax
syntax-model syntax-prior:
	$(SYNTAX_TRAINING) $(SYNTAX)/shipped
	cp $(SYNTAX)/shipped/all.npz pfilters/data/syntax.npz
