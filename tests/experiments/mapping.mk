# The figures of letter-map(1) and word-map(1). `make mapping` builds them all.

MAP := $(BUILD)/mapping
MAP_STEP = $(PYTHON) -m tests.experiments.mapping
MAP_CODE := $(call command,letter-map word-map)
MAP_READERS := $(call code,tests/experiments/mapping.py)
MAP_METHODS := default sukhotin frequency

# $(call map_METHOD,KNOWN,RELATION,OPTIONS) reads a text table and writes a key.
map_default = letter-map --known $1 --relation $2 $3
map_sukhotin = letter-map --known $1 --method sukhotin $3
map_frequency = $(MAP_STEP) by_frequency $1 letter
# The nth part of a stem such as english+64+keep+default.
map_part = $(word $1,$(subst +, ,$*))
# A row for each prerequisite: the parts of its name, and the figure that it holds.
map_table = (echo $1 | tr ' ' '\t'; for file in $^; do printf '%s\t' $$(basename $$file .score | tr + ' '); cat $$file; done)

# ---- Simple ciphers: 100 passages a row, from other books or chapters than the known text.

$(MAP)/english.known: $(MAP_READERS)
	@mkdir -p $(@D)
	$(MAP_STEP) english pride moby-dick expectations holmes | normalize > $@

$(MAP)/english.plain: $(MAP_READERS)
	@mkdir -p $(@D)
	$(MAP_STEP) english alice time-machine > $@

$(MAP)/%-NT.known: $(MAP_READERS)
	@mkdir -p $(@D)
	$(MAP_STEP) chapters $*-NT 0 | normalize --verbatim > $@

$(MAP)/%-NT.plain: $(MAP_READERS)
	@mkdir -p $(@D)
	$(MAP_STEP) chapters $*-NT 1 > $@

MAP_CIPHERS := $(foreach cell,english+64 english+128 Ukranian-NT+64,$(cell)+keep $(cell)+ignore)
MAP_CIPHER_KEYS := $(foreach method,$(MAP_METHODS),$(MAP_CIPHERS:%=$(MAP)/%+$(method).key))

$(MAP_CIPHER_KEYS): $(MAP)/%.key: $(foreach text,english Ukranian-NT,$(MAP)/$(text).known $(MAP)/$(text).plain) $(MAP_CODE)
	$(MAP_STEP) passages $(call map_part,2) < $(MAP)/$(call map_part,1).plain \
	  | $(call map_$(call map_part,4),$(MAP)/$(call map_part,1).known,cipher,--spaces $(call map_part,3)) > $@ 2> $@.notes

$(MAP_CIPHER_KEYS:.key=.score): %.score: %.key
	$(MAP_STEP) cipher_error < $< > $@

$(MAP)/ciphers.tsv: $(MAP_CIPHER_KEYS:.key=.score)
	$(call map_table,language letters spaces method error) > $@

$(MAP)/cipher-confidence.tsv: $(filter %+default.key,$(MAP_CIPHER_KEYS))
	cat $^ | $(MAP_STEP) calibration > $@

# ---- The Zodiac 408, a homophonic cipher, with five seeds.

$(MAP)/zodiac/%.score: $(MAP)/english.known $(MAP_CODE)
	@mkdir -p $(@D)
	$(MAP_STEP) zodiac | normalize --sign-separator - | letter-map --known $< --seed $* \
	  | $(MAP_STEP) cipher_error zodiac > $@

$(MAP)/zodiac.tsv: $(patsubst %,$(MAP)/zodiac/%.score,0 1 2 3 4)
	$(call map_table,seed error) > $@

# ---- Related languages: declarations in both directions, and Ugaritic from Hebrew.

MAP_PAIRS := por_PT+spa spa+por_PT ces+slk slk+ces rus+ukr ukr+rus est+fin fin+est deu_1996+nld nld+deu_1996
MAP_RELATED_KEYS := $(foreach method,$(MAP_METHODS),$(MAP_PAIRS:%=$(MAP)/%+$(method).key))

$(MAP)/udhr_%.text: $(BUILD)/plain/udhr_%.txt
	@mkdir -p $(@D)
	normalize $< > $@

$(MAP_RELATED_KEYS): $(MAP)/%.key: $(patsubst %,$(MAP)/udhr_%.text,$(subst +, ,$(MAP_PAIRS))) $(MAP_CODE)
	$(call map_$(call map_part,3),$(MAP)/udhr_$(call map_part,2).text,language) \
	  < $(MAP)/udhr_$(call map_part,1).text > $@ 2> $@.notes

$(MAP_RELATED_KEYS:.key=.score): $(MAP)/%.score: $(MAP)/%.key
	$(MAP_STEP) letters_right $(MAP)/udhr_$(call map_part,2).text < $< > $@

$(MAP)/ugaritic.unknown $(MAP)/ugaritic.known: $(MAP)/ugaritic.%: $(MAP_READERS)
	@mkdir -p $(@D)
	$(MAP_STEP) ugaritic $* | normalize --verbatim > $@

$(MAP)/ugaritic+hebrew+%.score: $(MAP)/ugaritic.unknown $(MAP)/ugaritic.known $(MAP_CODE)
	$(call map_$*,$(MAP)/ugaritic.known,language) < $< | $(MAP_STEP) letters_right $(MAP)/ugaritic.known ugaritic > $@

$(MAP)/related.tsv: $(MAP_RELATED_KEYS:.key=.score) $(MAP_METHODS:%=$(MAP)/ugaritic+hebrew+%.score)
	$(call map_table,unknown known method right) > $@

# ---- Which language? The end of each declaration, against the first halves of all.

$(MAP)/ranks-%.tsv: $(MAP_READERS) $(MAP_CODE)
	$(MAP_STEP) declarations $(MAP)/halves-$* $*
	(cd $(MAP)/halves-$*/known && normalize --verbatim --per-file *) > $(MAP)/halves-$*/known.tsv
	(cd $(MAP)/halves-$*/unknown && normalize --verbatim --per-file *) \
	  | letter-map --known $(MAP)/halves-$*/known.tsv --rank > $@

$(MAP)/ranking.tsv: $(MAP)/ranks-200.tsv $(MAP)/ranks-1000.tsv
	(printf 'ranks\tpatterns_alone\twith_solves\n'; for file in $^; do printf '%s\t%s\t%s\n' $$(basename $$file) \
	  $$($(MAP_STEP) ranked_first patterns < $$file) $$($(MAP_STEP) ranked_first score < $$file); done) > $@

# ---- Dictionaries: cognates by spelling, and translations by context from a Bible's odd and even chapters.

$(MAP)/words/ugaritic+hebrew+spelling.score: $(MAP)/ugaritic.unknown $(MAP)/ugaritic.known $(MAP_CODE)
	@mkdir -p $(@D)
	word-map --known $(MAP)/ugaritic.known --by spelling $< | $(MAP_STEP) cognates_right > $@

MAP_BIBLES := Achuar-NT+Shuar-NT Estonian-PART+Latvian-NT Ukranian-NT+Latvian-NT Syriac-NT+Ukranian-NT
MAP_DICTIONARIES := $(foreach method,context frequency,$(MAP_BIBLES:%=$(MAP)/words/%+$(method).score))
map_words_context = word-map --known $1 --by context
map_words_frequency = $(MAP_STEP) by_frequency $1 word

$(MAP_DICTIONARIES): $(MAP)/words/%.score: $(patsubst %,$(MAP)/%-NT.known,Shuar Latvian Ukranian) $(MAP_CODE)
	@mkdir -p $(@D)
	$(MAP_STEP) chapters $(call map_part,1) 1 | normalize --verbatim \
	  | $(call map_words_$(call map_part,3),$(MAP)/$(call map_part,2).known) \
	  | $(MAP_STEP) translations_right $(call map_part,1) $(call map_part,2) > $@

$(MAP)/dictionaries.tsv: $(MAP)/words/ugaritic+hebrew+spelling.score $(MAP_DICTIONARIES)
	$(call map_table,unknown known method right) > $@

MAP_RESULTS := $(patsubst %,$(MAP)/%.tsv,ciphers cipher-confidence zodiac related ranking dictionaries)
EXPERIMENTS += $(MAP_RESULTS)

.PHONY: mapping
mapping: $(MAP_RESULTS)
