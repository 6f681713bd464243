# SPDX-License-Identifier: MIT
# Area against time, for docs/choosing.md. `make explore-NAME` measures one point, and no step that
# is up to date runs again.

EXPLORE := build/explore

# A point is a configuration, or a variant of one. The cores are compared at a width where all fit
# the chip, and at their full width only synthesised. SBMM takes neither workload.
CORES := malu systolic systolic-2slow interleaved serial-squarer
POINTS := default nodsp mpl-k8 mpl-k16 compact mpl-k48 mpl-k64 $(CORES:%=%-522) rns rns-sbmm
settings_of = $(or $(patsubst mpl-k%,CONFIG=compact MPL_DIGIT_BITS=%,$(filter mpl-k%,$1)), \
    $(patsubst %-522,CONFIG=% CORE_BITS=522,$(filter %-522,$1)), \
    CONFIG=$1 $(if $(filter rns-sbmm,$1),OPERATIONS=))

# What `zpka bench` runs on a point: all that its units can.
OPERATIONS := $(if $(filter-out 0,$(LANES) $(MPL_DIGIT_BITS)),modexp512) \
    $(if $(filter-out 0,$(LANES) $(RNS_DESIGN)),ecdh-p192)

# $(call at_point,NAME) is make for that point. A configuration shares its work with other targets.
at_point = $(MAKE) $(call settings_of,$1) FPGA=$(MICROZED)/$1 MODEL=$(PL)/$1/libzpka_model.so \
    HOST=$(EXPLORE)/$1

$(HOST)/cycles/%.json: $(HOST)/bin/zpka $(HOST)/lib/libzpka_model.so
	@echo "Counting the cycles of $* in $(HOST)"
	@mkdir -p $(@D)
	@ZPKA_DEVICE=sim $< bench --json $* > $@

.PHONY: explore $(addprefix explore-,$(POINTS) $(CORES)) point-area point-figures point-limits bench-nodsp
point-area: $(FPGA)/area.json
point-figures: $(FPGA)/timing.json $(OPERATIONS:%=$(HOST)/cycles/%.json)

$(POINTS:%=explore-%): explore-%: | $(TOOLS)
	+@$(call at_point,$*) point-area
	+@if $(FLOW) fits $(MICROZED)/$*; then $(call at_point,$*) point-figures; fi

$(CORES:%=explore-%): explore-%: | $(TOOLS)
	+@$(call at_point,$*) point-area

# One point after another, since they share the generated sources and the flow's programs.
explore: | $(TOOLS) ## Route every option and count its cycles, for the table and plot of docs/choosing.md
	+@for point in $(POINTS) $(CORES); do $(MAKE) explore-$$point; done
	@python -m boards.microzed.explore docs/choosing.md $(POINTS) --unrouted $(CORES)

bench-nodsp: | $(TOOLS) ## Route CONFIG=nodsp, and check its area and its RSA-2048 rate
	+@$(call at_point,nodsp) point-limits OPERATIONS=rsa2048

point-limits: point-figures
	@PYTHONPATH=. python tests/microzed/nodsp_limits.py $(CLOCK_MHZ)
