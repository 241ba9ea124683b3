# The experiments of Thaine & Penn (2019). `make thaine-penn` builds them all; pfilters-papers(7) reads them.

TP := $(BUILD)/thaine-penn
TP_CODE := $(call command,svd-split sukhotin moler-morrison hmm-split kl-abjad avocalic score plot-ascii plot-image) \
	pfilters/data/splits.npz

# ---- Texts: the paper's languages, each with the corpus that stands in for the paper's own.

TP_LATIN := Afrikaans=udhr_afr Czech=udhr_ces Dutch=udhr_nld Finnish=finnish-ud French=udhr_fra German=german \
	Hawaiian=udhr_haw Hungarian=udhr_hun Latin=udhr_lat Maltese=udhr_mlt Portuguese=udhr_por_PT Spanish=udhr_spa \
	Tagalog=udhr_tgl Vietnamese=udhr_vie Old-English=beowulf Middle-English=troilus Modern-English=alice
TP_OTHER := Abkhaz=udhr_abk Greek=udhr_ell_monotonic Russian=russian-ud Serbian=udhr_srp_cyrl
TP_ABJADS := Arabic=arabic-ud Aramaic=Syriac-NT Farsi=udhr_pes_1 Hebrew=hebrew-ud Urdu=urdu-ud
tp_names = $(foreach pair,$1,$(firstword $(subst =, ,$(pair))))
tp_files = $(addprefix $(TP)/plain/,$(call tp_names,$1))

$(TP)/plain/%: $(READERS)
	@mkdir -p $(@D)
	$(EXPORT) text $(patsubst $*=%,%,$(filter $*=%,$(TP_LATIN) $(TP_OTHER) $(TP_ABJADS))) > $@

$(TP)/plain/No-vowel-English: $(TP)/plain/Modern-English
	tr -d aeiouAEIOU < $< > $@

# --script drops foreign words, of which the treebanks have many.
$(BUILD)/texts/paper.tsv: $(call tp_files,$(TP_LATIN) $(TP_OTHER)) $(NORMALIZE_CODE)
	@mkdir -p $(@D)
	(cd $(TP)/plain && normalize --per-file --script Latin $(call tp_names,$(TP_LATIN)) \
	  && normalize --per-file --script Greek,Cyrillic $(call tp_names,$(TP_OTHER))) > $@

$(TP)/5000-words.tsv: $(call tp_files,$(TP_LATIN) $(TP_OTHER) $(TP_ABJADS) No-vowel-English) $(NORMALIZE_CODE)
	(cd $(TP)/plain \
	  && normalize --per-file --max-words 5000 --script Latin $(call tp_names,$(TP_LATIN)) No-vowel-English \
	  && normalize --per-file --max-words 5000 --script Greek,Cyrillic,Arabic,Hebrew,Syriac \
	    $(call tp_names,$(TP_OTHER) $(TP_ABJADS))) > $@

# ---- Table 2: the sums of x times y over each class.

$(TP)/table-2.tsv: $(BUILD)/texts/paper.tsv $(TP_CODE)
	svd-split --paper $< | awk -F '\t' 'NR > 1 { seen[$$1]; sum[$$1, $$3] += $$5 * $$6 } END { for (s in seen) \
	  printf "%s\t%.10f\t%.10f\n", s, sum[s, "vowel"], -sum[s, "consonant"] }' \
	  | sort | cat <(printf 'source\tvowels\tconsonants\n') - > $@

# ---- Table 3, the three contexts and sample size. $(TP)/scores/TEXTS/METHOD.tsv has a row for each language.

tp.svd-split := svd-split
tp.svd-split-paper := svd-split --paper
tp.sukhotin := sukhotin
tp.sukhotin-paper := sukhotin --paper
tp.moler-morrison := moler-morrison
tp.moler-morrison-paper := moler-morrison --paper
tp.hmm-split := hmm-split
tp.bigram := pframes --context bigram | svd-split
tp.bigram-paper := pframes --context bigram | svd-split --paper
tp.trigram := pframes --context trigram | svd-split
tp.trigram-paper := pframes --context trigram | svd-split --paper

TP_TEXTS := paper lists letters
TP_SHORT := $(addprefix lists-first-,50 100 250 500 1000 2000)

# The commonest so many distinct words of each language.
$(BUILD)/texts/lists-first-%.tsv: $(BUILD)/texts/lists.tsv
	(head -n 1 $< && tail -n +2 $< | sort -s -t $$'\t' -k 1,1 -k 3,3nr | awk -F '\t' '++rows[$$1] <= $*') > $@

define tp_scores
$(TP)/scores/$1/%.tsv: $(BUILD)/texts/$1.tsv $(BUILD)/texts/$(firstword $(subst -, ,$1)).classes.tsv $(TP_CODE)
	@mkdir -p $$(@D)
	< $$< $$(tp.$$*) | pfilters score --paper --gold $$(word 2,$$^) > $$@
endef
$(foreach texts,$(TP_TEXTS) $(TP_SHORT),$(eval $(call tp_scores,$(texts))))
tp_runs = $(foreach texts,$1,$(foreach method,$2,$(TP)/scores/$(texts)/$(method).tsv))

$(TP)/table-3.tsv: $(call tp_runs,$(TP_TEXTS),svd-split-paper svd-split sukhotin-paper sukhotin \
	moler-morrison-paper moler-morrison hmm-split)
$(TP)/contexts.tsv: $(call tp_runs,paper lists,svd-split-paper svd-split bigram-paper bigram trigram-paper trigram)
$(TP)/sample-size.tsv: $(call tp_runs,$(TP_SHORT),svd-split-paper svd-split sukhotin-paper sukhotin)

# The mean of each run, and in how many languages it has more than half of the letters wrong.
$(TP)/table-3.tsv $(TP)/contexts.tsv $(TP)/sample-size.tsv:
	cd $(TP)/scores && awk -F '\t' -v OFS='\t' 'NR == 1 { $$1 = "texts\tmethod"; print $$0, "swapped" } \
	  FNR == 1 { swapped = 0; next } $$1 != "(mean)" { swapped += $$4 < 50; next } \
	  { split(FILENAME, run, "[/.]"); $$1 = run[1] OFS run[2]; print $$0, swapped }' \
	  $(patsubst $(TP)/scores/%,%,$^) > $(abspath $@)

# ---- Tables 4 and 5: abjads against alphabets.

$(TP)/table-4.tsv: $(TP)/5000-words.tsv $(TP_CODE)
	kl-abjad --paper $< > $@

$(TP)/table-5.tsv: $(TP)/5000-words.tsv $(TP_CODE)
	avocalic --paper $< > $@

# The verdicts of both forms, counted: on every whole alphabet and abjad of the corpora.
$(TP)/verdicts.tsv: $(BUILD)/texts/alphabet.tsv $(BUILD)/texts/abjad.tsv $(TP_CODE)
	(printf 'texts\tmethod\talphabet\tabjad\tundetermined\n'; \
	for texts in $(filter %.tsv,$^); do for method in 'kl-abjad --paper' kl-abjad 'avocalic --paper' avocalic; do \
	  $$method $$texts | awk -F '\t' -v OFS='\t' -v texts=$$(basename $$texts .tsv) -v method="$$method" \
	    '{ n[$$2]++ } END { print texts, method, n["alphabet"] + 0, n["abjad"] + 0, n["undetermined"] + 0 }'; \
	done; done) > $@

$(TP)/table-4-default.tsv: $(TP)/5000-words.tsv $(TP_CODE)
	kl-abjad $< > $@

# ---- Figures 2 to 7: the letters of single languages.

$(TP)/figures-2-7.tsv: $(BUILD)/texts/paper.tsv $(TP_CODE)
	grep -E '^(source|Modern-English|Maltese|French|Hawaiian|Greek|Russian)\s' $< | svd-split --paper > $@

# ---- Section 5 and Figure 8: English through time, on 25,700 letters of each stage.

$(TP)/figure-8.tsv: $(BUILD)/texts/paper.tsv $(TP_CODE)
	grep -E '^(source|[A-Za-z]+-English)\s' $< | $(EXPORT) first_letters 25700 | svd-split --paper > $@

# ---- Section 6 and Figures 9 and 10: Currier's transliteration of the Voynich manuscript.

$(TP)/voynich.tsv: $(READERS) $(NORMALIZE_CODE)
	@mkdir -p $(@D)
	for language in A B; do normalize --from ivtff --where L=$$language "$$($(EXPORT) path CD2a-n)" \
	  | awk -v source=$$language '{ print (NR == 1 ? "source" : source) "\t" $$0 }'; done > $@

$(TP)/figures-9-10.tsv: $(TP)/voynich.tsv $(TP_CODE)
	svd-split --paper $< > $@

$(TP)/voynich-sukhotin.tsv: $(TP)/voynich.tsv $(TP_CODE)
	sukhotin --paper $< > $@

# In language A, 9 lies on the line. The paper has it among the consonants.
$(TP)/voynich-avocalic-svd.tsv: $(TP)/voynich.tsv $(TP)/figures-9-10.tsv
	avocalic --paper --classes <(sed '/^A.9/s/vowel/consonant/' $(word 2,$^)) $< > $@

$(TP)/voynich-avocalic-sukhotin.tsv: $(TP)/voynich.tsv $(TP)/voynich-sukhotin.tsv
	avocalic --paper --classes $(word 2,$^) $< > $@

$(TP)/voynich-divergence.tsv: $(TP)/voynich.tsv $(TP)/voynich-sukhotin.tsv
	kl-abjad --paper --classes $(word 2,$^) $< > $@

$(TP)/voynich-divergence-default.tsv: $(TP)/voynich.tsv $(TP)/voynich-sukhotin.tsv
	kl-abjad --classes $(word 2,$^) $< > $@

$(TP)/%.txt: $(TP)/%.tsv
	plot-ascii --width 100 --height 30 $< > $@

$(TP)/%.pdf: $(TP)/%.tsv
	plot-image --output $@ $<

TP_RESULTS := $(addprefix $(TP)/,$(addsuffix .tsv,table-2 table-3 table-4 table-4-default table-5 \
	verdicts contexts sample-size voynich-avocalic-svd voynich-avocalic-sukhotin voynich-divergence \
	voynich-divergence-default) $(foreach figure,figures-2-7 figure-8 figures-9-10,$(figure).txt $(figure).pdf))
$(TP)/tables.done: $(TP_RESULTS) $(call code,tests/experiments/thaine_penn.py)
	$(PYTHON) -m tests.experiments.thaine_penn $(TP)
	@touch $@

EXPERIMENTS += $(TP)/tables.done

.PHONY: thaine-penn
thaine-penn: $(TP)/tables.done
