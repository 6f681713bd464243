# Two lanes on an interleaved Booth multiplier, with no DSP block. See docs/multipliers.md.
LANES := 2
CELLS := 1
MPL_DIGIT_BITS := 0
MULTIPLIER := 4
CLOCK_MHZ := 200
