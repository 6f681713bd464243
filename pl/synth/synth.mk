# SPDX-License-Identifier: MIT
# Maps the RTL to 7-series cells with Yosys. TOP and PARAMETERS pick a part of the design:
#   make synth TOP=zpka_mpl_core PARAMETERS=DigitBits=32

TOP := zpka
PARAMETERS := $(if $(filter zpka,$(TOP)),$(RTL_PARAMETERS))

nothing :=
SYNTH_PART := $(subst =,,$(subst $(nothing) $(nothing),-,$(strip $(TOP) $(PARAMETERS))))
SYNTH := build/synth/$(if $(filter file,$(origin TOP)),$(CONFIG),$(SYNTH_PART))

XILINX_CELLS := build/synth/cells.v
XILINX_RTL := $(RTL) $(wildcard pl/rtl/prim/xilinx/*.sv)

$(XILINX_CELLS): pl/synth/cells.py | $(TOOLS)
	@mkdir -p $(@D)
	@python $< > $@

SYNTH_INPUTS := $(XILINX_RTL) $(XILINX_CELLS) $(wildcard pl/synth/*.*)

# -nodsp: Yosys would fold a flip-flop into a DSP register that is already on, and lose a cycle.
SYNTH_XILINX := synth_xilinx -flatten -nodsp -nowidelut -noiopad -noclkbuf

# ABC cannot see through a carry chain, and a short one is slower than LUTs.
WIDEST_SUM_IN_LUTS := 9

# A wire costs several times a LUT. Left alone, ABC also lets every path grow as long as the longest.
ABC_SCRIPT := +&scorr;&sweep;&dch,-f,-r;&if,-W,700,-t,-C,32;&mfs

# A flip-flop's reset pin is slower than a LUT, and a slice has only one. It is worth using only
# where it spares a level of logic.
RESET_BY_A_REGISTER := t:$$_*DFF* %co1:+[Q] t:* %d %co1:+[R] t:$$_SDFF*_PP* %i
FED_BY_A_SUM := t:CARRY4 %co1:+[O] %co1:+[D]

# $(call synthesize,TOP,PARAMETERS) writes the target, area.json, and netlist.json beside it. It reads
# the Verilog among the prerequisites, so a rule may add its own top level.
define synthesize
@mkdir -p $(@D)
@yosys -q -l $(@D)/yosys.log -p ' \
    read_verilog -lib +/xilinx/cells_xtra.v; \
    read_slang --top $1 $(2:%=-G %) $(filter %.sv,$^) $(XILINX_CELLS); \
    scratchpad -set abc9.script $(ABC_SCRIPT); \
    $(SYNTH_XILINX) -top $1 -run :fine; \
    opt -full; \
    techmap t:$$alu r:Y_WIDTH<=$(WIDEST_SUM_IN_LUTS) %i; \
    $(SYNTH_XILINX) -top $1 -run fine:map_ffs; \
    dffunmap -srst-only t:$$_SDFF* $(RESET_BY_A_REGISTER) %d $(FED_BY_A_SUM) %d; \
    $(SYNTH_XILINX) -top $1 -run map_ffs:; \
    check -assert; \
    write_json $(@D)/mapped.json' || { grep -A2 'error:' $(@D)/yosys.log; false; } >&2
@python -m pl.synth $(@D) > $@
endef

$(SYNTH)/parameters: FORCE
	$(call stamp,$(PARAMETERS))

$(SYNTH)/area.json: $(SYNTH_INPUTS) $(SYNTH)/parameters | $(TOOLS)
	$(call synthesize,$(TOP),$(PARAMETERS))

.PHONY: synth
synth: $(SYNTH)/area.json ## Map the RTL to 7-series cells, and print its LUTs, flip-flops, DSPs and RAMB36s
	@cat $<
