# SPDX-License-Identifier: MIT
# The open FPGA flow for the MicroZed 7010. docs/bitstream.md describes it.

MICROZED := build/microzed
BITSTREAM := $(MICROZED)/zpka.bit
FPGA := $(MICROZED)/$(CONFIG)
FPGA_TOOLS := build/fpga

FPGA_PARAMETERS := $(RTL_PARAMETERS) $(if $(PLL),$(join ClockMultiply= ClockDivide=,$(PLL)))

FLOW := python -m boards.microzed.flow
FLOW_INPUTS := $(wildcard boards/microzed/flow/*.py) $(MICROZED)/placer $(MICROZED)/router $(FPGA_TOOLS)

$(FPGA_TOOLS): FORCE | $(TOOLS)
	$(set_up)

# Fused multiply-adds would round differently on different machines.
$(MICROZED)/placer: $(wildcard boards/microzed/placer/*)
$(MICROZED)/router: $(wildcard boards/microzed/router/*)
$(MICROZED)/placer $(MICROZED)/router: $(wildcard boards/microzed/common/*)
	@mkdir -p $(@D)
	@$(CC) -std=gnu23 -O2 -flto -ffp-contract=off -ffinite-math-only -fno-math-errno \
	    -Wall -Wextra -Werror -o $@ $(filter %.c,$^) -lm

$(FPGA)/parameters: FORCE
	$(call stamp,$(FPGA_PARAMETERS))

$(FPGA)/area.json: $(SYNTH_INPUTS) $(wildcard boards/microzed/zpka_microzed*.sv) \
        $(FPGA)/parameters | $(TOOLS)
	$(if $(filter 7020,$(CONFIG)),$(error The open flow is for the XC7Z010 only; use `make vivado`))
	@echo "Synthesising CONFIG=$(CONFIG) for the MicroZed"
	$(call synthesize,zpka_microzed,$(FPGA_PARAMETERS))

.PRECIOUS: $(MICROZED)/%/netlist.json $(MICROZED)/%/seed
$(MICROZED)/%/netlist.json: $(MICROZED)/%/area.json
	@[ -e $@ ] || python -m pl.synth $(@D) > /dev/null

$(MICROZED)/%/seed: FORCE
	$(call stamp,$(SEED))

$(MICROZED)/%/timing.json: $(MICROZED)/%/netlist.json $(MICROZED)/%/seed $(FLOW_INPUTS)
	@$(FLOW) route $(@D) --seed '$(SEED)'

$(FPGA)/zpka.bit: $(FPGA)/timing.json
	@$(FLOW) bitstream $(@D)

.PHONY: route bitstream
route: $(FPGA)/timing.json ## Place, route and time the design, and list its slowest paths
	@head -n 21 $(FPGA)/paths.txt
	@echo "More are in $(FPGA)/paths.txt"

# No bitstream stays behind from another configuration, or one that is too slow for the clock.
$(BITSTREAM): $(FPGA)/zpka.bit FORCE
	@$(FLOW) report $(FPGA) --clock '$(CLOCK_MHZ)' > $(MICROZED)/report.json || { rm -f $@; false; }
	@cmp -s $< $@ || cp $< $@

bitstream: $(BITSTREAM) ## Build build/microzed/zpka.bit with open tools, and check its timing
	@cat $(MICROZED)/report.json

MPL_ALONE := $(MICROZED)/mpl-16 $(MICROZED)/mpl-32

$(MPL_ALONE:%=%/area.json): $(MICROZED)/mpl-%/area.json: $(SYNTH_INPUTS) \
        boards/microzed/zpka_mpl_alone.sv | $(TOOLS)
	$(call synthesize,zpka_mpl_alone,DigitBits=$*)

$(MPL_ALONE:%=%/timing.json): SEED := 1

.PHONY: bench-mpl
bench-mpl: $(MPL_ALONE:%=%/timing.json) ## Route the bare MPL core, and check its time and area
	@PYTHONPATH=.:tests:tests/rtl python tests/microzed/mpl_alone.py
