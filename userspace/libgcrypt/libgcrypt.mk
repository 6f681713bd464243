# SPDX-License-Identifier: MIT
# The board's libgcrypt: Debian's patched source, built in the cache, linked with mpi-zpka.c.

LIBGCRYPT_TREE := build/libgcrypt
LIBGCRYPT := build/gcrypt/libgcrypt.so.20
# The file of Debian's package that it replaces.
LIBGCRYPT_ON_BOARD := /usr/lib/arm-linux-gnueabihf/libgcrypt.so.20.4.1

$(LIBGCRYPT_TREE): FORCE | $(SYSROOT)
	@python3 -m boards.toolchain $(@F) $@

$(LIBGCRYPT): userspace/libgcrypt/mpi-zpka.c $(LIBGCRYPT_TREE) $(TARGET)/lib/libzpka.so
	@echo "Building $@"
	@mkdir -p $(@D)
	@$(TARGET_CC) $(USER_CFLAGS) $(addprefix -isystem $(LIBGCRYPT_TREE)/,. mpi src) \
	    $< -shared -o $@ $(USER_LDFLAGS) \
	    -Wl,-soname,$(@F),--version-script,$(LIBGCRYPT_TREE)/src/libgcrypt.vers \
	    -Wl,--whole-archive,$(LIBGCRYPT_TREE)/src/.libs/libgcrypt.a,--no-whole-archive \
	    -lgpg-error -L$(TARGET)/lib -lzpka

FULL_FILES += $(LIBGCRYPT):$(LIBGCRYPT_ON_BOARD)
