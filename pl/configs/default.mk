# Both units, filling the XC7Z010's DSP blocks.
LANES := 4
CELLS := 9
MPL_DIGIT_BITS := 16
CLOCK_MHZ := 312.5
SEED := 3
