# SPDX-License-Identifier: MIT
# The virtual board: its device tree, its file system, and the commands that boot it.

include ps/rootfs/rootfs.mk

VIRTUAL := build/virtual
GUEST_CC = $(TARGET_CC) -O2 -Wall -Wextra -Werror -MMD -MP
GUEST_PROGRAMS := $(addprefix $(VIRTUAL)/guest/,board-agent op-cost)
GUEST_LIBRARIES := $(VIRTUAL)/guest/short-alarm.so

$(VIRTUAL)/guest/op-cost: GUEST_LIBS := -lcrypto

$(VIRTUAL)/guest/%: boards/virtual/guest/%.c $(SYSROOT)
	@mkdir -p $(@D)
	$(GUEST_CC) -o $@ $< $(GUEST_LIBS)

$(VIRTUAL)/guest/%.so: boards/virtual/guest/%.c $(SYSROOT)
	@mkdir -p $(@D)
	$(GUEST_CC) -shared -fPIC -o $@ $<

-include $(wildcard $(VIRTUAL)/guest/*.d)

$(VIRTUAL)/virtual.dtb: ZYNQ_DTS := $(LINUX)/arch/arm/boot/dts/xilinx
$(VIRTUAL)/virtual.dtb: boards/virtual/virtual.dts boards/virtual/qemu/harness.h $(LINUX) \
    boards/microzed/clock.mk
	@mkdir -p $(@D)
	cpp -nostdinc -undef -x assembler-with-cpp -I$(ZYNQ_DTS) -DCLOCK_MHZ=$(CLOCK_MHZ) $< | \
	    dtc --quiet -i $(ZYNQ_DTS) -o $@

# Linux unpacks one archive after another, so this checkout's files simply follow Debian's.
# $1: Debian's archive, $2: the folder of files to follow it.
define pack_initramfs
	@chmod -R a+rX,go-w $2
	(cd $2 && find . | cpio --quiet --create --format=newc --owner=0:0) | cat $1 - >$@
endef

GUEST_FILES := boards/virtual/guest/init.sh $(DRIVER) $(TARGET_FILES) $(GUEST_PROGRAMS) \
    $(GUEST_LIBRARIES)

define install_guest_files
	@rm -rf $1
	@install -D boards/virtual/guest/init.sh $1/init
	@install -D -t $1/lib/modules $(DRIVER)
	@install -D -t $1/usr/bin $(GUEST_PROGRAMS)
	@install -D -t $1$(BOARD_LIB) $(GUEST_LIBRARIES)
	$(call install_target_files,$1)
endef

$(VIRTUAL)/initramfs.cpio: $(ROOTFS) $(GUEST_FILES)
	$(call install_guest_files,$(VIRTUAL)/overlay)
	$(call pack_initramfs,$<,$(VIRTUAL)/overlay)

$(VIRTUAL)/full-initramfs.cpio: $(FULL_ROOTFS) $(GUEST_FILES) $(FULL_SOURCES)
	$(call install_guest_files,$(VIRTUAL)/full-overlay)
	$(call install_full_files,$(VIRTUAL)/full-overlay)
	$(call pack_initramfs,$<,$(VIRTUAL)/full-overlay)

# CMD is the user's text. Neither this make nor one below it may expand it.
ifdef CMD
override CMD := $(value CMD)
export CMD
MAKEOVERRIDES :=
endif

# Building talks on standard error, which leaves standard output to the board.
ON_BOARD = @$(MAKE) --silent $(if $(FULL),full-)board-files CONFIG=$(CONFIG) >&2 </dev/null && \
    python -m boards.virtual --config $(CONFIG) $(if $(FULL),--full)

.PHONY: board-files full-board-files board run bench bench-board

board-files: $(QEMU) $(MODEL) $(VIRTUAL)/virtual.dtb $(VIRTUAL)/initramfs.cpio

full-board-files: board-files $(VIRTUAL)/full-initramfs.cpio

board: ## Run CMD='...' on the virtual board; without CMD, open its console; FULL=1 for more programs
	$(ON_BOARD) shell

run: ## Boot the virtual board, sign, derive, and run `openssl speed` on the RTL
	$(ON_BOARD) run

bench: bench-board

bench-board:
	$(ON_BOARD) bench
