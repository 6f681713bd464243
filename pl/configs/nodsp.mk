# No DSP block: a pair of lanes with their cells in LUTs, in half of the XC7Z010.
LANES := 2
CELLS := 4
LUT_CELLS := 1
MPL_DIGIT_BITS := 0
