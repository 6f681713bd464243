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
PLL := $(PLL_$(CLOCK_MHZ))

# FCLK0, which clocks the GP port.
BUS_MHZ := $(if $(PLL),250,$(CLOCK_MHZ))

# For C and the device trees, which want whole numbers.
CLOCK_HZ := $(shell LC_ALL=C printf %.0f '$(CLOCK_MHZ)e6')
