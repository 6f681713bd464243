# The RNS unit alone, with RNS Montgomery multiplication for moduli of up to 384 bits.
LANES := 0
CELLS := 9
MPL_DIGIT_BITS := 0
RNS_DESIGN := montgomery-384
CLOCK_MHZ := 125
