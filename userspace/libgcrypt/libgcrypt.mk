# SPDX-License-Identifier: MIT
# libgcrypt: Debian's patched source, built in the cache, and linked here with mpi-zpka.c.

LIBGCRYPT := build/gcrypt/libgcrypt.so.20
HOST_LIBGCRYPT := build/gcrypt-host/libgcrypt.so.20
# The file of Debian's package that it replaces.
LIBGCRYPT_ON_BOARD := /usr/lib/arm-linux-gnueabihf/libgcrypt.so.20.4.1

build/libgcrypt build/libgcrypt-host: FORCE | $(SYSROOT)
	$(set_up)

# $1: the library, $2: its built tree, $3: the compiler, $4: the folder of libzpka.
define libgcrypt_rule
$1: userspace/libgcrypt/mpi-zpka.c $2 $4/libzpka.so
	@echo "Building $$@"
	@mkdir -p $$(@D)
	@$3 $$(USER_CFLAGS) $(addprefix -isystem $2/,. mpi src) $$< -shared -o $$@ $$(USER_LDFLAGS) \
	    -Wl,-soname,$$(@F),--version-script,$2/src/libgcrypt.vers \
	    -Wl,--whole-archive,$2/src/.libs/libgcrypt.a,--no-whole-archive -lgpg-error -L$4 -lzpka
endef

$(eval $(call libgcrypt_rule,$(LIBGCRYPT),build/libgcrypt,$(TARGET_CC),$(TARGET)/lib))
$(eval $(call libgcrypt_rule,$(HOST_LIBGCRYPT),build/libgcrypt-host,$(CC),$(HOST)/lib))

FULL_FILES += $(LIBGCRYPT):$(LIBGCRYPT_ON_BOARD)

test-long: $(HOST_LIBGCRYPT)
