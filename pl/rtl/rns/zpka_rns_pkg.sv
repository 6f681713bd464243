// SPDX-License-Identifier: MIT

// The RNS unit's microcode format. pl/rns/ writes the code, with the sizes and tables that go with
// it, as zpka_rns_design_pkg.
//
// All channels take the same word: they multiply two factors and add the product to a sum. A sum's
// last word has it reduced and written. Nothing stalls, as the generator knows every latency.
package zpka_rns_pkg;

  // The small channel works modulo 2^GammaBits. Operands and results cross in digits of that size.
  localparam int unsigned GammaBits = 6;
  typedef logic [GammaBits-1:0] digit_t;

  // The top bits of each residue that the Cox adds up.
  localparam int unsigned CoxBits = 8;

  typedef enum logic [4:0] {
    // Terms, by their first factor. All but the first put it on the bus, for every channel.
    OpRegister,
    OpChain,          // The first Rower's latch. Each then takes that of the next.
    OpGamma,          // The small channel's latch.
    OpEmit,           // The same, which is also the result's next digit.
    OpCox,            // The integer part of 1/2 + ξ/2^w, summed over this sum's latches.
    OpDigit,          // The digit last taken, or the top bit of the one last emitted.
    OpOne,
    // Operands and the result.
    OpSeek,           // Goes to the top of the operand `argument`.
    OpTakeDigit,
    OpTakeBit,        // While the bit is set, the swapped registers change places in pairs.
    OpRewind,         // Clears the bit, and goes to the result's first digit.
    // Jumps to `argument`.
    OpJump,
    OpJumpIfMore,     // The operand has more to take, or the result room for more.
    OpJumpIfClear,    // The bit is.
    OpJumpIfZero,     // All that was emitted is.
    OpJumpIfNonzero,
    OpCall,
    OpReturn,
    OpStop            // With the outcome `argument`.
  } op_e;

  typedef logic [6:0] address_t;
  typedef logic [2*$bits(address_t)-1:0] argument_t;  // In the place of `b` and `d`.

  typedef struct packed {
    op_e      op;
    logic     keep;      // Adds to the sum so far, in place of beginning one.
    logic     load;      // Every latch takes its register `a`.
    logic     write;     // Ends the sum, which goes to register `d`.
    logic     base_b;    // With `write`: the Rowers reduce by their moduli of base b, not of a.
    logic     constant;  // The second factor is the constant `b`, not the register.
    address_t a;
    address_t b;
    address_t d;
  } word_t;

endpackage
