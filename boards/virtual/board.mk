# SPDX-License-Identifier: MIT
# The virtual board: its device tree, its file system, and the commands that boot it.

include ps/rootfs/rootfs.mk

VIRTUAL := build/virtual
GUEST_CC = $(TARGET_CC) -std=gnu2x -O2 -Wall -Wextra -Werror
GUEST_PROGRAMS := $(addprefix $(VIRTUAL)/guest/,board-agent openssl-cost)
GUEST_LIBRARIES := $(VIRTUAL)/guest/short-alarm.so

# The benchmark's, on the full board only.
COST := boards/virtual/guest/cost
COST_PROGRAMS := $(patsubst %,$(VIRTUAL)/guest/%-cost,kernel libgcrypt libzpka python tls tool)

$(VIRTUAL)/guest/libgcrypt-cost: COST_FLAGS := -lgcrypt
$(VIRTUAL)/guest/libzpka-cost: COST_FLAGS := -Iuserspace/include -L$(TARGET)/lib -lzpka
$(VIRTUAL)/guest/libzpka-cost: $(TARGET)/lib/libzpka.so
$(VIRTUAL)/guest/tls-cost: COST_FLAGS := -lssl

$(VIRTUAL)/guest/%-cost: $(COST)/%.c $(COST)/main.c $(COST)/meter.c $(wildcard $(COST)/*.h) \
    boards/virtual/guest/probe.h $(SYSROOT)
	@mkdir -p $(@D)
	$(GUEST_CC) -o $@ $(filter %.c,$^) $(COST_FLAGS) -lcrypto

$(VIRTUAL)/guest/python-cost: $(COST)/python.py
	@install -D $< $@

$(VIRTUAL)/guest/board-agent: boards/virtual/guest/board-agent.c $(SYSROOT)
	@mkdir -p $(@D)
	$(GUEST_CC) -o $@ $<

$(VIRTUAL)/guest/short-alarm.so: boards/virtual/guest/short-alarm.c
$(VIRTUAL)/guest/meter.so: $(COST)/meter.c $(COST)/meter.h boards/virtual/guest/probe.h
$(VIRTUAL)/guest/%.so: $(SYSROOT)
	@mkdir -p $(@D)
	$(GUEST_CC) -shared -fPIC -o $@ $(filter %.c,$^)

DEVICE_TREE := $(VIRTUAL)/$(CONFIG).dtb

$(DEVICE_TREE): ZYNQ_DTS := $(LINUX)/arch/arm/boot/dts/xilinx
$(DEVICE_TREE): boards/virtual/virtual.dts boards/virtual/qemu/harness.h $(LINUX) $(CLOCK_SETTING)
	@mkdir -p $(@D)
	cpp -nostdinc -undef -x assembler-with-cpp -I$(ZYNQ_DTS) -DCLOCK_HZ=$(CLOCK_HZ) $< | \
	    dtc --quiet -i $(ZYNQ_DTS) -o $@

# Linux unpacks one archive after another, so this checkout's files simply follow Debian's.
# $1: Debian's archive, $2: the folder of files to follow it.
define pack_initramfs
	@chmod -R a+rX,go-w $2
	(cd $2 && find . | cpio --quiet --create --format=newc --owner=0:0) | cat $1 - >$@
endef

GUEST_FILES := boards/virtual/guest/init.sh $(DRIVER) $(TARGET_FILES) $(GUEST_PROGRAMS) \
    $(GUEST_LIBRARIES) boards/virtual/guest/zpka-engine.cnf $(PROVIDER_CONFIG)

define install_guest_files
	@rm -rf $1
	@install -D boards/virtual/guest/init.sh $1/init
	@install -D -m 644 -t $1/etc/ssl boards/virtual/guest/zpka-engine.cnf
	@install -D -t $1/lib/modules $(DRIVER)
	@install -D -t $1/usr/bin $(GUEST_PROGRAMS)
	@install -D -t $1$(BOARD_LIB) $(GUEST_LIBRARIES)
	$(call install_target_files,$1)
endef

$(VIRTUAL)/initramfs.cpio: $(ROOTFS) $(GUEST_FILES)
	$(call install_guest_files,$(VIRTUAL)/overlay)
	$(call pack_initramfs,$<,$(VIRTUAL)/overlay)

$(VIRTUAL)/full-initramfs.cpio: $(FULL_ROOTFS) $(GUEST_FILES) $(FULL_SOURCES) $(COST_PROGRAMS) \
    $(VIRTUAL)/guest/meter.so
	$(call install_guest_files,$(VIRTUAL)/full-overlay)
	@install -t $(VIRTUAL)/full-overlay/usr/bin $(COST_PROGRAMS)
	@install -t $(VIRTUAL)/full-overlay$(BOARD_LIB) $(VIRTUAL)/guest/meter.so
	$(call install_full_files,$(VIRTUAL)/full-overlay)
	$(call pack_initramfs,$<,$(VIRTUAL)/full-overlay)

# CMD and ONLY are the user's text. Neither this make nor one below it may expand them.
ifneq ($(value CMD)$(value ONLY),)
override CMD := $(value CMD)
override ONLY := $(value ONLY)
export CMD ONLY
MAKEOVERRIDES :=
endif

# Building talks on standard error, which leaves standard output to the board.
ON_BOARD = @$(MAKE) --silent $(if $(FULL),full-)board-files CONFIG=$(CONFIG) \
    CLOCK_MHZ=$(CLOCK_MHZ) >&2 </dev/null && python -m boards.virtual --config $(CONFIG) $(if $(FULL),--full)

.PHONY: board-files full-board-files board run bench bench-board bench-page

board-files: $(QEMU) $(MODEL) $(DEVICE_TREE) $(VIRTUAL)/initramfs.cpio

full-board-files: board-files $(VIRTUAL)/full-initramfs.cpio

board: ## Run CMD='...' on the virtual board; without CMD, open its console; FULL=1 for more programs
	$(ON_BOARD) shell

run: ## Boot the virtual board, sign, derive, and run `openssl speed` on the RTL
	$(ON_BOARD) run

bench: bench-board

bench-board bench-page: FULL := 1
bench-board: ## Time each interface beside software; ONLY='provider 512' picks parts and sizes
	$(ON_BOARD) bench

bench-page: ## Rewrite the interfaces' tables in docs/performance.md; ONLY='alone tls' picks some
	$(ON_BOARD) page
