# SPDX-License-Identifier: MIT
# Runs Vivado in batch mode. The scripts take their settings from the environment.

VIVADO_OUT := build/vivado/$(CONFIG)
VIVADO_RTL := $(XILINX_RTL) boards/microzed/vivado/zpka_ip.v

vivado vivado-ip: export ZPKA_SOURCES = $(VIVADO_RTL)
vivado vivado-ip: export ZPKA_PARAMETERS = $(subst =, ,$(RTL_PARAMETERS))
vivado: export ZPKA_BOARD = microzed_$(if $(filter 7020,$(CONFIG)),7020,7010)
# The block design has no PLL, so it runs at the GP port's limit at most.
vivado: export ZPKA_CLOCK_MHZ = $(BUS_MHZ)
vivado: export ZPKA_BOARD_FILES = $(BOARD_FILES)

# $1: the script. Vivado litters its working folder, so that is the output folder.
run_vivado = export ZPKA_CHECKOUT=$$PWD && cd $(VIVADO_OUT) && vivado -mode batch -nojournal \
    -log $1.log -source "$$ZPKA_CHECKOUT/boards/microzed/vivado/$1.tcl"

.PHONY: vivado vivado-ip require-vivado

vivado: vivado-ip ## Build the MicroZed's bitstream and XSA with Vivado, in build/vivado/
	$(call run_vivado,microzed)

vivado-ip: require-vivado $(VIVADO_RTL) ## Package the accelerator as a Vivado IP core
	@rm -rf $(VIVADO_OUT) && mkdir -p $(VIVADO_OUT)
	$(call run_vivado,package_ip)

require-vivado:
	$(if $(shell command -v vivado),,$(error vivado is not on PATH. Source Vivado's settings64.sh \
	    first, or use `make bitstream`, which needs no vendor tool))
