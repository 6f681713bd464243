# SPDX-License-Identifier: MIT
# The clocks. The bitstream, the boot files, the device trees and the simulation all follow them.

# CLOCK_MHZ, which the configuration sets, is the accelerator's clock. Up to the GP port's 250 MHz it
# is FCLK0 itself, which the PS makes by dividing 1000 MHz by a whole number. Faster ones come from a
# PLL in the fabric.

# The PLL's multiplier and divider, from FCLK0 at 250 MHz. flow/timing.py reads this list.
PLL_300 := 6 5
PLL_312.5 := 5 4

# A bitstream that is named with BIT= is taken to be Vivado's, which has no PLL.
CLOCK_MHZ := $(if $(and $(BIT),$(PLL_$(CLOCK_MHZ))),250,$(CLOCK_MHZ))

# The list goes by spelling, so 312.50 must become 312.5. What is no number becomes nothing.
TYPED_CLOCK := $(strip $(CLOCK_MHZ))
override CLOCK_MHZ := $(shell LC_ALL=C; printf -v mhz %g '$(subst ','\'',$(TYPED_CLOCK))' 2>&- && echo $$mhz)
PLL := $(PLL_$(CLOCK_MHZ))

# FCLK0, which clocks the GP port.
BUS_MHZ := $(if $(PLL),250,$(CLOCK_MHZ))

# For C and the device trees, which want whole numbers.
CLOCK_HZ := $(shell LC_ALL=C printf %.0f '$(or $(CLOCK_MHZ),0)e6' 2>&-)

ifeq ($(PLL)$(shell (( $(CLOCK_HZ) >= 1000000 && $(CLOCK_HZ) <= 250000000 )) && echo fits),)
RATES_OF_THE_PLL := $(patsubst PLL_%,%,$(sort $(filter PLL_%,$(.VARIABLES))))
$(error CLOCK_MHZ must be a number from 1 to 250, or one of: $(RATES_OF_THE_PLL). It is '$(TYPED_CLOCK)')
endif
