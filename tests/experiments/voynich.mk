# `make voynich-figures` runs the Makefile that pfilters-voynich(7) prints, and checks the entropies of text-stats(1).

STUDY := $(BUILD)/voynich

$(STUDY)/tables.done: man/pfilters-voynich.md $(READERS) $(call code,tests/experiments/voynich.py) pfilters/data/splits.npz \
	$(call command,normalize resample text-stats tally svd-split plot-image)
	@mkdir -p $(@D)
	cp -f "$$($(EXPORT) path ZL3b-n)" $(@D)
	sed -n '/^```make/,/^```$$/p' $< | grep -v '^```' > $(@D)/Makefile
	$(MAKE) -B -C $(@D)
	$(MAKE) -C $(@D) -n -W letters.tsv --no-print-directory letters.pdf | sed 's/letters.pdf/letters.png/' | (cd $(@D) && bash)
	cp $(@D)/letters.png man/voynich.png
	$(PYTHON) -m tests.experiments.voynich $(@D)
	@touch $@

EXPERIMENTS += $(STUDY)/tables.done

.PHONY: voynich-figures
voynich-figures: $(STUDY)/tables.done
