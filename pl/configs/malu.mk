# Two lanes on a carry-save MALU, with no DSP block. See docs/multipliers.md.
LANES := 2
CELLS := 1
MPL_DIGIT_BITS := 0
MULTIPLIER := 1
MALU_DIGIT_BITS := 4
CLOCK_MHZ := 100
