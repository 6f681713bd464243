# SPDX-License-Identifier: MIT
# What this checkout adds to Debian's files, on the virtual boards and on the SD card.

BOARD_LIB := /usr/lib/arm-linux-gnueabihf

# In each, $1 is the root of the tree.
define install_target_files
	@install -D -t $1/usr/bin $(filter $(TARGET)/bin/%,$(TARGET_FILES))
	@install -d $1$(BOARD_LIB) && cp --archive $(TARGET)/lib/. $1$(BOARD_LIB)
	@install -D -m 644 -t $1/etc/ssl openssl-engine/zpka.cnf
endef

# FULL_FILES holds words of the form SOURCE:/PATH, for the card and the full virtual board.
FULL_SOURCES := $(shell find ps/rootfs/root -type f) \
    $(foreach file,$(FULL_FILES),$(firstword $(subst :, ,$(file))))

define install_full_files
	@cp --recursive ps/rootfs/root/. $1
	@for file in $(FULL_FILES); do to=$1$${file#*:}; \
	    mkdir -p $${to%/*} && cp --remove-destination $${file%%:*} $$to; done
endef
