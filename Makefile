# SPDX-License-Identifier: MIT
# The table of contents. Each part keeps its rules beside its sources; all output goes to build/.

CONFIG ?= default
HOST := build/host
TARGET := build/target

SHELL := /bin/bash
.SHELLFLAGS := -eu -o pipefail -c
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:

HOST_FILES :=
TARGET_FILES :=

include boards/toolchain/toolchain.mk
include pl/pl.mk
include pl/synth/synth.mk
include userspace/userspace.mk
include openssl-engine/engine.mk
include userspace/libgcrypt/libgcrypt.mk
include userspace/python/python.mk
include ps/driver.mk
include ps/install.mk
include ps/packages.mk
include boards/microzed/bitstream.mk
include boards/microzed/explore/explore.mk
include boards/microzed/vivado/vivado.mk
include tests/bench/bench.mk
include tests/security/security.mk
include boards/virtual/board.mk
include boards/microzed/image/image.mk
include tests/validation/validation.mk
include tests/tests.mk
include tests/mutation/mutation.mk
include tests/lint.mk

.PHONY: help host target clean FORCE

help: ## List these commands
	@sed -n 's/^\([a-z-]*\):.* ## /\1|/p' $(filter %.mk Makefile,$(MAKEFILE_LIST)) | sort | \
	    awk -F'|' '{ printf "  make %-11s %s\n", $$1, $$2 }'

host: $(HOST_FILES) ## Build the library, tool and engine for this machine, on the simulated RTL

target: $(TARGET_FILES) ## Build the library, tool and engine for the board

clean: ## Remove build/; the toolchain cache stays
	rm -rf build
