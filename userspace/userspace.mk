# SPDX-License-Identifier: MIT
# libzpka and the zpka tool: for this machine with the simulator, and for the board without it.

# C23, by the name that the boards' own compilers know: Debian 12 has GCC 12, and Yocto 5.0 GCC 13.
USER_CFLAGS := -std=gnu2x -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -O2 -g -Wall -Wextra -Werror \
    -fPIC -fvisibility=hidden -fstack-protector-strong -D_FORTIFY_SOURCE=2 -Iuserspace/include
USER_LDFLAGS := -Wl,-z,relro,-z,now,-z,defs

LIBZPKA_SONAME := libzpka.so.0
LIBZPKA_SIM_SOURCES := $(wildcard userspace/libzpka/sim*.c kernel-driver/core/*.c)
LIBZPKA_SOURCES := $(filter-out $(LIBZPKA_SIM_SOURCES),$(wildcard userspace/libzpka/*.c)) \
    $(ASSEMBLER_SOURCES)
LIBZPKA_HEADERS := $(wildcard userspace/include/*.h userspace/libzpka/*.h \
    userspace/libzpka/generated/* kernel-driver/uapi/*.h) $(ASSEMBLER_HEADERS)
LIBZPKA_SIM_CFLAGS := -Ikernel-driver/core -Iuserspace/libzpka -Ipl/sim -I$(dir $(REGS_H)) \
    -DCLOCK_HZ=$(CLOCK_HZ)

# $1: the output folder, $2: the compiler, $3: more prerequisites, $4: more flags for the library.
# The library is never unloaded, so that ZPKA_STATS covers the whole process.
define userspace_rules
$1/lib/$(LIBZPKA_SONAME): $(LIBZPKA_SOURCES) $(LIBZPKA_HEADERS) userspace/userspace.mk $3
	@echo "Building $$@"
	@mkdir -p $$(@D)
	@$2 $$(USER_CFLAGS) -Ikernel-driver/uapi $(ASSEMBLER_INCLUDES) $4 $$(filter %.c,$$^) \
	    -shared -o $$@ $$(USER_LDFLAGS) -Wl,-z,nodelete,-soname,$$(@F)

$1/lib/libzpka.so: $1/lib/$(LIBZPKA_SONAME)
	@ln -sf $$(<F) $$@

$1/bin/zpka: $(wildcard userspace/tool/*) $1/lib/libzpka.so
	@echo "Building $$@"
	@mkdir -p $$(@D)
	@$2 $$(USER_CFLAGS) $$(filter %.c,$$^) -o $$@ \
	    $$(USER_LDFLAGS) -Wl,-rpath,'$$$$ORIGIN/../lib' -L$1/lib -lzpka -lcrypto
endef

# Configurations share this folder, and differ in their clocks.
$(HOST)/clock: FORCE
	$(call stamp,$(CLOCK_HZ))

$(eval $(call userspace_rules,$(HOST),$(CC),\
    $(LIBZPKA_SIM_SOURCES) $(wildcard kernel-driver/core/*.h pl/sim/*.h) $(REGS_H) $(HOST)/clock,\
    -DZPKA_SIMULATOR=1 $(LIBZPKA_SIM_CFLAGS)))
$(eval $(call userspace_rules,$(TARGET),$(TARGET_CC),$(SYSROOT),-DZPKA_SIMULATOR=0))

# Compared and not dated, since CONFIG may have changed. Replaced whole, since it may be in use.
$(HOST)/lib/libzpka_model.so: $(MODEL) FORCE
	@install --compare -D $< $@

USERSPACE_FILES := bin/zpka lib/libzpka.so lib/$(LIBZPKA_SONAME)
HOST_FILES += $(USERSPACE_FILES:%=$(HOST)/%) $(HOST)/lib/libzpka_model.so
TARGET_FILES += $(USERSPACE_FILES:%=$(TARGET)/%)
