# SPDX-License-Identifier: MIT
# The MicroZed's SD card. ps/microzed/ holds its root file system's own files.

SDCARD := build/microzed/sdcard.img
CARD := build/microzed/card
CARD_SOURCES := boards/microzed/image
CARD_LINUX := build/card-linux
CARD_ROOTFS := build/card-rootfs
UBOOT := build/u-boot
JAVA := build/java

# The card's bitstream. The open flow covers only the 7010.
BIT := $(if $(filter 7020,$(CONFIG)),$(VIVADO_OUT)/zpka.bit,$(BITSTREAM))

$(VIVADO_OUT)/zpka.bit:
	$(error $@ is missing: run `make vivado CONFIG=$(CONFIG)`, or name a bitstream with BIT=)

$(CARD_LINUX) $(CARD_ROOTFS) $(UBOOT) $(JAVA): FORCE | $(TOOLS)
	$(set_up)

# That step also checks the packages that the card needs on this machine.
$(UBOOT): | $(CARD_ROOTFS)

$(CARD)/driver/zpka.ko: LINUX := $(CARD_LINUX)
$(CARD)/driver/zpka.ko: $(DRIVER_SOURCES) $(REGS_H) $(CARD_LINUX)
	$(call kbuild,$(@D))
	@touch $@

# Written afresh each time, like the card: CONFIG and CLOCK_MHZ may come from the command line.
.PHONY: card-boot card-root image test-image

card-boot: ZYNQ_DTS := $(CARD_LINUX)/arch/arm/boot/dts/xilinx
card-boot: $(BIT) $(UBOOT) $(CARD_LINUX)
	@(( 1000 % $(BUS_MHZ) == 0 && $(BUS_MHZ) >= 20 )) || \
	    { echo 'CLOCK_MHZ must divide 1000 and be 20 or more, or be a rate of the PLL in' \
	    'boards/microzed/clock.mk, not $(CLOCK_MHZ)' >&2; exit 1; }
	@install -D -m 644 -t $(CARD)/boot $(UBOOT)/{boot.bin,u-boot.img} $(CARD_LINUX)/arch/arm/boot/zImage
	@install -m 644 $(BIT) $(CARD)/boot/zpka.bit
	@printf '%s\n' 'config: $(CONFIG)' 'clock MHz: $(CLOCK_MHZ)' 'bus MHz: $(BUS_MHZ)' \
	    "source: $$(git describe --always --dirty)" >$(CARD)/boot/build.txt
	@sed "s/@DIVISOR@/$$(printf %02x $$((1000 / $(BUS_MHZ))))/" $(CARD_SOURCES)/boot.cmd >$(CARD)/boot.cmd
	@$(UBOOT)/mkimage -A arm -T script -C none -d $(CARD)/boot.cmd $(CARD)/boot/boot.scr >/dev/null
	@cpp -nostdinc -undef -x assembler-with-cpp -I$(ZYNQ_DTS) -DCLOCK_HZ=$(CLOCK_HZ) \
	    -DBUS_MHZ=$(BUS_MHZ) $(CARD_SOURCES)/microzed.dts | \
	    dtc --quiet -i $(ZYNQ_DTS) -o $(CARD)/boot/microzed.dtb

card-root: ROOT := $(CARD)/root
card-root: $(CARD_ROOTFS) $(CARD)/driver/zpka.ko $(TARGET_FILES) $(FULL_SOURCES)
	@rm -rf $(ROOT)
	@cp --archive $(CARD_ROOTFS)/tree $(ROOT)
	@cp --recursive ps/microzed/root/. $(ROOT)
	@install -D -m 644 -t $(ROOT)/lib/modules $(CARD)/driver/zpka.ko
	$(call install_target_files,$(ROOT))
	$(call install_full_files,$(ROOT))
	@$(MAKE) --silent install-validation DESTDIR=$(ROOT) PREFIX=/usr LIBDIR=$(BOARD_LIB)
	@install -d $(ROOT)/{boot,dev,proc,root,run,sbin,sys,tmp,usr/sbin}
	@ln -s /bin/busybox $(ROOT)/sbin/init
	@chmod -R a+rX,go-w $(ROOT) && chmod 700 $(ROOT)/root

# fakeroot makes the files root's.
image: card-boot card-root ## Build the MicroZed's SD card, build/microzed/sdcard.img
	@rm -rf $(CARD)/scratch $(SDCARD)
	PATH=$$PATH:/usr/sbin:/sbin fakeroot genimage --loglevel 0 --config $(CARD_SOURCES)/genimage.cfg \
	    --inputpath $(CARD)/boot --rootpath $(CARD)/root --tmppath $(CARD)/scratch --outputpath $(CARD)
	@mv $(CARD)/sdcard.img $(SDCARD)
	@echo "Wrote $(SDCARD): CONFIG=$(CONFIG) at $(CLOCK_MHZ) MHz. See docs/flashing.md."

test-long test-image: image $(QEMU) $(MODEL) $(JAVA) $(GUEST_LIBRARIES)

test-image: ## Boot the SD card in QEMU and run its validation
	pytest -m long tests/microzed/test_image.py $(PYTEST_ARGS)
