# Two lanes on a serial squarer and its reduction, with no DSP block. See docs/multipliers.md.
LANES := 2
CELLS := 1
MPL_DIGIT_BITS := 0
MULTIPLIER := 5
CLOCK_MHZ := 200
