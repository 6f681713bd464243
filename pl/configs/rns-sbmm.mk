# The RNS unit alone, with SBMM for one prime of 192 bits. It serves no standard curve, and no RSA.
LANES := 0
CELLS := 9
MPL_DIGIT_BITS := 0
RNS_DESIGN := sbmm-192
CLOCK_MHZ := 125
