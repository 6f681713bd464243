# The MPL exponentiator alone. With smaller digits a signature is slower than in software.
LANES := 0
CELLS := 9
MPL_DIGIT_BITS := 32
SEED := 2
