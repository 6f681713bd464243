# SPDX-License-Identifier: MIT
# What this checkout adds to Debian's files, on the virtual boards and on the SD card.

BOARD_LIB := /usr/lib/arm-linux-gnueabihf

# In each, $1 is the root of the tree.
define install_target_files
	@install -D -t $1/usr/bin $(filter $(TARGET)/bin/%,$(TARGET_FILES))
	@install -d $1$(BOARD_LIB) && cp --archive $(TARGET)/lib/. $1$(BOARD_LIB)
	@install -D -m 644 -t $1/etc/ssl $(PROVIDER_CONFIG)
endef

# Debian's configuration, with the provider switched on for every program.
build/board/openssl.cnf: $(ROOTFS)
	@mkdir -p $(@D)
	@cpio --quiet --extract --to-stdout etc/ssl/openssl.cnf <$< >$@
	@printf '\n.include /etc/ssl/zpka.cnf\n' >>$@

FULL_FILES += build/board/openssl.cnf:/etc/ssl/openssl.cnf

# FULL_FILES holds words of the form SOURCE:/PATH, for the card and the full virtual board.
FULL_SOURCES := $(shell find ps/rootfs/root -type f) \
    $(foreach file,$(FULL_FILES),$(firstword $(subst :, ,$(file))))

define install_full_files
	@cp --recursive ps/rootfs/root/. $1
	@for file in $(FULL_FILES); do to=$1$${file#*:}; \
	    mkdir -p $${to%/*} && cp --remove-destination $${file%%:*} $$to; done
endef
