# SPDX-License-Identifier: MIT
# The OpenSSL engine and provider, for this machine and for the board.

ENGINE := lib/engines-3/zpka.so
PROVIDER := lib/ossl-modules/zpka.so
METHOD_SOURCES := $(wildcard openssl-engine/methods/*.[ch])
ENGINE_SOURCES := openssl-engine/engine.c $(METHOD_SOURCES)
PROVIDER_SOURCES := $(wildcard openssl-engine/provider/*.[ch]) $(METHOD_SOURCES)

# $1: the output folder, $2: the compiler, $3: the module, $4: its sources, $5: how to link OpenSSL.
# The code stays mapped after an unload, since keys and other threads may still lead into it.
define openssl_module_rules
$1/$3: $4 $1/lib/libzpka.so openssl-engine/engine.mk
	@echo "Building $$@"
	@mkdir -p $$(@D)
	@$2 $$(USER_CFLAGS) -DOPENSSL_SUPPRESS_DEPRECATED $$(filter %.c,$$^) -shared -o $$@ \
	    $$(USER_LDFLAGS) -Wl,-z,nodelete,-rpath,'$$$$ORIGIN/..' -L$1/lib -lzpka $5
endef

# $1: the output folder, $2: the compiler.
engine_rules = $(call openssl_module_rules,$1,$2,$(ENGINE),$(ENGINE_SOURCES),-lcrypto)
provider_rules = $(call openssl_module_rules,$1,$2,$(PROVIDER),$(PROVIDER_SOURCES),-lcrypto)

$(eval $(call engine_rules,$(HOST),$(CC)))
$(eval $(call engine_rules,$(TARGET),$(TARGET_CC)))
$(eval $(call provider_rules,$(TARGET),$(TARGET_CC)))

# On this machine one provider serves OpenSSL 3 and 4. Linked against an empty libcrypto, its
# symbols carry no version, and so bind to whichever libcrypto the program has.
EMPTY_LIBCRYPTO := build/empty-libcrypto.so
LINK_ANY_LIBCRYPTO := -Wl,-z,undefs,--no-as-needed $(EMPTY_LIBCRYPTO)

$(EMPTY_LIBCRYPTO):
	@mkdir -p $(@D)
	@$(CC) -shared -Wl,-soname,libcrypto.so.3 -x c /dev/null -o $@

$(eval $(call openssl_module_rules,$(HOST),$(CC),$(PROVIDER),\
    $(PROVIDER_SOURCES) $(EMPTY_LIBCRYPTO),$$(LINK_ANY_LIBCRYPTO)))

HOST_FILES += $(HOST)/$(ENGINE) $(HOST)/$(PROVIDER)
TARGET_FILES += $(TARGET)/$(ENGINE) $(TARGET)/$(PROVIDER)
