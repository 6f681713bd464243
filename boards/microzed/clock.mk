# SPDX-License-Identifier: MIT
# The clocks. The bitstream, the boot files, the device trees and the simulation all follow them.

# The accelerator's clock. Up to the GP port's 250 MHz it is FCLK0 itself, which the PS makes by
# dividing 1000 MHz by a whole number. 280, 300 and 320 come from a PLL in the fabric.
# A bitstream that is named with BIT= is taken to be Vivado's, which has no PLL.
CLOCK_MHZ := $(if $(BIT),250,$(if $(filter default,$(CONFIG)),280,250))

# The PLL's multiplier and divider.
PLL_280 := 7 5
PLL_300 := 6 4
PLL_320 := 8 5
PLL := $(PLL_$(CLOCK_MHZ))

# FCLK0, which clocks the GP port.
BUS_MHZ := $(if $(PLL),200,$(CLOCK_MHZ))
