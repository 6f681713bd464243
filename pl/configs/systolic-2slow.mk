# Two lanes on a 2-slow systolic array, with no DSP block. See docs/multipliers.md.
LANES := 2
CELLS := 1
MPL_DIGIT_BITS := 0
MULTIPLIER := 3
CLOCK_MHZ := 200
