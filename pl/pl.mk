# SPDX-License-Identifier: MIT
# The hardware: generated sources, the simulation model and its lint.

CONFIGS := $(basename $(notdir $(wildcard pl/configs/*.mk)))
ifeq ($(filter $(CONFIG),$(CONFIGS)),)
$(error CONFIG=$(CONFIG) is unknown; choose from: $(CONFIGS))
endif

# What a configuration may leave out. docs/choosing.md says which have been routed.
LUT_CELLS := 0
CORE_BITS := 2048
CLOCK_MHZ := 250
SEED := 1
include pl/configs/$(CONFIG).mk
include boards/microzed/clock.mk

PL := build/pl
REGS_H := $(PL)/include/zpka_regs.h
MODEL := $(PL)/$(CONFIG)/libzpka_model.so

REGS_SV := $(PL)/rtl/zpka_regs_pkg.sv $(PL)/rtl/zpka_regs.sv
PROGRAMS_SV := $(PL)/rtl/zpka_programs_pkg.sv

# Packages come before their users. A flow adds one folder of pl/rtl/prim/.
RTL_PACKAGES := pl/rtl/zpka_pkg.sv $(wildcard pl/rtl/*/*_pkg.sv)
RTL := $(REGS_SV) $(PROGRAMS_SV) $(RTL_PACKAGES) \
    $(filter-out $(RTL_PACKAGES),$(wildcard pl/rtl/*.sv pl/rtl/*/*.sv))
RTL_PARAMETERS := Lanes=$(LANES) Cells=$(CELLS) LutCells=$(LUT_CELLS) MplDigitBits=$(MPL_DIGIT_BITS)
ifdef MULTIPLIER
RTL_PARAMETERS += Multiplier=$(MULTIPLIER) CoreBits=$(CORE_BITS) $(MALU_DIGIT_BITS:%=MaluDigitBits=%)
endif
include pl/rns/rns.mk

CLOCK_GATE := pl/rtl/prim/generic/zpka_clock_gate.sv
SIM_RTL := pl/verilator.vlt $(RTL) $(CLOCK_GATE) \
    $(filter-out %/zpka_clock_gate.sv,$(wildcard pl/rtl/prim/generic/*.sv))
VERILATOR := verilator -Wall --quiet --top-module zpka_axi3 --prefix Vzpka $(RTL_PARAMETERS:%=-G%)

# $(call stamp,TEXT) is the recipe of a file that changes only when TEXT does.
stamp = @mkdir -p $(@D); [ "$$(cat $@ 2> /dev/null)" = '$1' ] || echo '$1' > $@

CLOCK_SETTING := $(PL)/$(CONFIG)/clock
$(CLOCK_SETTING): FORCE
	$(call stamp,$(CLOCK_HZ))

PARAMETER_SETTING := $(dir $(MODEL))parameters
$(PARAMETER_SETTING): FORCE
	$(call stamp,$(RTL_PARAMETERS))

$(REGS_SV) &: pl/regs/zpka.rdl pl/pl.mk | $(TOOLS)
	@peakrdl regblock $< -o $(PL)/rtl --cpuif passthrough --rt-read-fanin \
	    --module-name zpka_regs --package-name zpka_regs_pkg

$(REGS_H): pl/regs/zpka.rdl pl/regs/export.py | $(TOOLS)
	@mkdir -p $(@D)
	@python pl/regs/export.py c $< > $@

include pl/assembler/assembler.mk

# Each file uses what those before it define.
LIBRARY_PROGRAMS := $(addprefix pl/programs/,operands.zp montgomery.zp power.zp release.zp)
PROGRAMS := $(LIBRARY_PROGRAMS) $(addprefix pl/programs/,modexp.zp rsa.zp) \
    $(patsubst %,pl/programs/algorithms/%.zp,binary ladder bfr hardened) \
    $(patsubst %,pl/programs/curves/%.zp,field slots invert ladder weierstrass comb multiply ecdsa xdh)

$(PL)/rtl/constants.zp: pl/regs/zpka.rdl pl/regs/export.py | $(TOOLS)
	@mkdir -p $(@D)
	@python pl/regs/export.py constants $< > $@

$(PROGRAMS_SV): $(ASSEMBLER) $(PL)/rtl/constants.zp $(PROGRAMS)
	@$^ > $@

# The RTL tests build variants of the model by overriding these two, PL, CLOCK_GATE and the
# parameters.
MODEL_SOURCE := pl/sim/zpka_model.cpp
MODEL_STATE := fast

MODEL_CFLAGS := -std=gnu++23 -fPIC -fvisibility=hidden -fno-semantic-interposition -I$(CURDIR)/$(PL)/include \
    -DCLOCK_HZ=$(CLOCK_HZ)

# It runs no faster at -O2, and takes twice as long to compile. One file beats many, too.
$(MODEL): $(SIM_RTL) $(MODEL_SOURCE) $(wildcard pl/sim/*) $(REGS_H) $(PARAMETER_SETTING) \
    $(CLOCK_SETTING) | $(TOOLS)
	@echo "Building the simulation model for CONFIG=$(CONFIG)"
	@mkdir -p $(@D)
	@$(VERILATOR) --cc --exe -O3 --x-assign fast --x-initial $(MODEL_STATE) --no-assert --Mdir $(@D)/obj \
	    -CFLAGS '$(MODEL_CFLAGS)' -LDFLAGS '-shared -Wl,-Bsymbolic' -o ../$(@F) \
	    $(SIM_RTL) $(CURDIR)/$(MODEL_SOURCE)
	@$(MAKE) -s -C $(@D)/obj -f Vzpka.mk CXX=$(CXX) LINK=$(CXX) AR=$(AR) \
	    OPT_FAST=-O1 OPT_GLOBAL=-O2 VM_PARALLEL_BUILDS=0 > /dev/null
	@touch $@

.PHONY: model lint-rtl
model: $(MODEL)

lint-rtl: $(SIM_RTL) | $(TOOLS)
	$(VERILATOR) --lint-only $(SIM_RTL)
