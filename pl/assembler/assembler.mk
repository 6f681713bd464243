# SPDX-License-Identifier: MIT
# The assembler: a program for the build, and a part of libzpka. It needs none of the toolchain.

ASSEMBLER := $(PL)/zpka-as
ASSEMBLER_SOURCES := $(filter-out %/main.c,$(wildcard pl/assembler/*.c))
ASSEMBLER_HEADERS := $(wildcard pl/assembler/*.h) \
    $(addprefix $(PL)/assembler/,zpka_isa.h standard_library.inc)
ASSEMBLER_INCLUDES := -Ipl/assembler -I$(PL)/assembler

# What users' programs can call. Each file uses what those before it define.
STANDARD_LIBRARY := $(patsubst %,pl/programs/%.zp,operands montgomery power curves/field user)

EXAMPLE_PROGRAMS := $(wildcard pl/programs/examples/*.zp)
FULL_FILES += $(foreach file,$(EXAMPLE_PROGRAMS),$(file):/usr/share/zpka/examples/$(notdir $(file)))

$(PL)/assembler/zpka_isa.h: pl/rtl/coprocessor/zpka_isa_pkg.sv
	@mkdir -p $(@D)
	@sed -nE "s/.*\<((Op|Number|Role)\w+) *= [0-9]'d([0-9]+).*/#define \1 \3/p" $< > $@

# A C string: the outcomes, and then the sources without their comments.
$(PL)/assembler/standard_library.inc: kernel-driver/generated/zpka_regs.h $(STANDARD_LIBRARY)
	@mkdir -p $(@D)
	@sed -nE 's/#define ZPKA_OUTCOME__(\w+)/const \1 =/p' $< | cat - $(STANDARD_LIBRARY) | \
	    sed -E 's/^ *([^#]*).*/"\1\\n"/' > $@

$(ASSEMBLER): pl/assembler/main.c $(ASSEMBLER_SOURCES) $(ASSEMBLER_HEADERS)
	@$(CC) -std=gnu2x -O2 -Wall -Wextra -Werror $(ASSEMBLER_INCLUDES) -o $@ $(filter %.c,$^)
