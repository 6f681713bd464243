# SPDX-License-Identifier: MIT
# Third-party tools. Each is built once in a cache outside the checkout and linked into build/.

TOOLS := build/tools
SYSROOT := build/sysroot
ROOTFS := build/rootfs.cpio
FULL_ROOTFS := build/full-rootfs.cpio
LINUX := build/linux
QEMU := build/qemu-system-arm
OPENSSLS := build/openssl

CROSS_COMPILE := arm-linux-gnueabihf-
TARGET_CC := $(CROSS_COMPILE)gcc --sysroot=$(CURDIR)/$(SYSROOT)

export PATH := $(CURDIR)/$(TOOLS)/bin:$(PATH)
export PYTHONPYCACHEPREFIX := $(CURDIR)/build/pycache
# Verilator compiles through ccache; relative paths let checkouts share its objects.
export CCACHE_BASEDIR := $(CURDIR)

# $(set_up) is the recipe of a link that is named after a part of boards/toolchain/__main__.py.
PYTHON := python3.15
define set_up
$(if $(shell command -v $(PYTHON)),,$(error $(PYTHON) is missing: see docs/development.md))
@$(PYTHON) -m boards.toolchain $(@F) $@
endef

# The set-up script decides what is stale, so it always runs. Its links count as new when they move.
MAKEFLAGS += --check-symlink-times

$(TOOLS) $(SYSROOT) $(ROOTFS) $(FULL_ROOTFS) $(LINUX) $(QEMU) $(OPENSSLS): FORCE
	$(set_up)

# The tools come first: that step also checks the machine's own packages.
$(SYSROOT) $(ROOTFS) $(FULL_ROOTFS) $(LINUX) $(QEMU): | $(TOOLS)

.PHONY: tools
tools: $(TOOLS) ## Install Verilator, Yosys, pytest and the linters in build/tools/bin
