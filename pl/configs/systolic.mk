# Two lanes on a bit-serial systolic array, with no DSP block. See docs/multipliers.md.
LANES := 2
CELLS := 1
MPL_DIGIT_BITS := 0
MULTIPLIER := 2
CLOCK_MHZ := 200
