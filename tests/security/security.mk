# SPDX-License-Identifier: MIT
# The measurements behind docs/algorithms.md and docs/security.md, and the model that they probe.

SECURITY := build/security

.PHONY: probed-model bench-algorithms faults leakage

$(SECURITY)/state.vlt: $(wildcard pl/rtl/*.sv pl/rtl/*/*.sv pl/rtl/prim/generic/*.sv) \
    tests/security/list_state.py | $(REGS_SV) $(PROGRAMS_SV) $(TOOLS)
	@mkdir -p $(@D)
	@$(VERILATOR) --json-only --json-only-output $(@D)/tree.json --Mdir $(@D) $(SIM_RTL)
	@python tests/security/list_state.py $(@D)/tree.json > $@

probed-model: $(SECURITY)/state.vlt
	@$(MAKE) -s model CONFIG=default LANES=2 MPL_DIGIT_BITS=0 SIM_RTL='$< $(SIM_RTL)' \
	    MODEL=$(SECURITY)/libzpka_model.so MODEL_SOURCE=tests/security/probe.cpp

bench: bench-algorithms

bench-algorithms: | $(TOOLS) ## Compare the six RSA algorithms, and redraw their chart
	PYTHONPATH=tests python -m security.comparison docs/algorithms.svg

faults: | $(TOOLS) ## Run the whole fault campaign on the RTL
	PYTHONPATH=tests python -m security.campaign

leakage: | $(TOOLS) ## Run the t-tests on simulated switching activity, and redraw their plots
	PYTHONPATH=tests python -m security.leakage docs/leakage.png
