# SPDX-License-Identifier: MIT
# The clocks. The bitstream, the boot files, the device trees and the simulation all follow them.

# CLOCK_MHZ, which the configuration sets, is the accelerator's clock. Up to the GP port's 250 MHz it
# is FCLK0 itself, which the PS makes by dividing 1000 MHz by a whole number. Faster ones come from a
# PLL in the fabric.

# The PLL's multiplier and divider.
PLL_280 := 7 5
PLL_300 := 6 4
PLL_320 := 8 5

# A bitstream that is named with BIT= is taken to be Vivado's, which has no PLL.
CLOCK_MHZ := $(if $(and $(BIT),$(PLL_$(CLOCK_MHZ))),250,$(CLOCK_MHZ))
PLL := $(PLL_$(CLOCK_MHZ))

# FCLK0, which clocks the GP port.
BUS_MHZ := $(if $(PLL),200,$(CLOCK_MHZ))
