# SPDX-License-Identifier: MIT
# The RNS unit. Its sources are compiled only where a configuration names an RNS_DESIGN.

RNS_BUILD := $(PL)/$(CONFIG)
RNS_PACKAGE := $(RNS_BUILD)/zpka_rns_design_pkg.sv

RTL := $(filter-out pl/rtl/rns/%,$(RTL))
ifdef RNS_DESIGN
RTL += pl/rtl/rns/zpka_rns_pkg.sv $(RNS_PACKAGE) $(filter-out %_pkg.sv,$(wildcard pl/rtl/rns/*.sv))
RTL_PARAMETERS += RnsUnits=1
endif

$(RNS_BUILD)/rns-design: FORCE
	$(call stamp,$(RNS_DESIGN))

$(RNS_PACKAGE): $(RNS_BUILD)/rns-design $(filter-out %/compare.py,$(wildcard pl/rns/*.py)) | $(TOOLS)
	@python -m pl.rns package '$(RNS_DESIGN)' > $@

# Any design, beside the others: the area of the unit alone, a route of it on the MicroZed, and the
# tool with a model of it.
FOR_RNS_DESIGN = $(MAKE) CONFIG=rns RNS_DESIGN=$* RNS_BUILD=$(@D)

build/rns/%/area.json: FORCE
	@$(FOR_RNS_DESIGN) TOP=zpka_rns SYNTH=$(@D)/synth $(@D)/synth/area.json
	@cp $(@D)/synth/area.json $@

build/rns/%/routed: FORCE
	@$(FOR_RNS_DESIGN) FPGA=$(MICROZED)/rns-$* $(MICROZED)/rns-$*/timing.json
	@ln -sfnr $(MICROZED)/rns-$* $@

build/rns/%/host: FORCE
	@$(FOR_RNS_DESIGN) MODEL=$(@D)/libzpka_model.so HOST=build/rns/tool model build/rns/tool/bin/zpka
	@mkdir -p $@ && cp --archive --update build/rns/tool/. $@
	@install --compare $(@D)/libzpka_model.so $@/lib

.PHONY: rns-table
rns-table: | $(TOOLS) ## Compare SBMM with RNS Montgomery at 192, 384 and 512 bits
	@python -m pl.rns.compare
