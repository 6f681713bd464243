// SPDX-License-Identifier: MIT

// The port of a full-width multiplier core. docs/multipliers.md compares the cores.
//
// A core computes REDC: (a * b + q * n) / 2^steps, with the one q below 2^steps that makes the
// division exact. It subtracts nothing, so the result is below b + n. Every core looks like this:
//
//   module zpka_<name> #(parameter int unsigned Width) (   // A multiple of 34, at most 4,080.
//       input logic clk_i, input logic clear_i, input core_req_t req_i, output core_rsp_t rsp_o);
//
// One that runs two products at once has two independent ports, `req_i[1:0]` and `rsp_o[1:0]`.
//
//   ready         ######____________ ... _____######
//   req.valid     ___######_________ ... ___________    `words` cycles with no gap
//   req.first     ___#______________ ... ___________
//   req.last      ________#_________ ... ___________
//   rsp.valid     __________________ ... _#__#__#___    `words` words, with any gaps
//
// - The operands keep to: n odd, a < 2^steps, b + n < 2^(17 * words), and steps and 17 * words at
//   most Width. Words that are not sent are 0. Other values of a, b and n may give any result, in the
//   usual time, but it neither depends on another product nor harms one: strangers share a core.
// - Once `ready` is high it stays so until a load begins. It is low from the second cycle after
//   `first`. It may rise before the result is out, if products overlap; results come in order.
// - Time depends on `steps`, `words` and `square` alone. While the other port of two is idle, it does
//   not depend on the cycle in which the load began either.
// - `clear_i` comes at any time, stays for at least 512 cycles, and is the only reset. `req_i` is all
//   zeros meanwhile. It stops every product, and leaves no trace of its numbers anywhere.
//   `rsp_o.valid` is low from its 16th cycle, and `ready` is high 16 cycles after its end.
package zpka_core_pkg;
  import zpka_lane_pkg::*;

  // The values of the top level's `Multiplier`. The ring is no core: each lane has its own.
  typedef enum int unsigned {
    Ring = 0,
    Malu = 1,
    Systolic = 2,
    Systolic2Slow = 3,
    Interleaved = 4,
    SerialSquarer = 5
  } multiplier_e;

  // The least width, in whole limbs, that holds the frame and the R of such a modulus.
  function automatic int unsigned core_width(int unsigned modulus_bits);
    int unsigned r_bits = (modulus_bits + 29 + DigitBits - 1) / DigitBits * DigitBits;
    int unsigned bits = r_bits < modulus_bits + 50 ? modulus_bits + 50 : r_bits + 1;
    return (bits + LimbBits - 1) / LimbBits * LimbBits;
  endfunction

  typedef logic [11:0] steps_t;
  typedef logic [7:0] words_t;

  // A load passes through a parallel operand's register a group of words a cycle.
  localparam int unsigned GroupWords = 16;
  function automatic int unsigned operand_groups(int unsigned width);
    return (width / WordBits + GroupWords - 1) / GroupWords;
  endfunction

  // All zeros outside a load.
  typedef struct packed {
    logic   valid;
    logic   first;
    logic   last;
    steps_t steps;   // A multiple of 24, and at least that. Steady through the load,
    words_t words;   // as is this (even, and at least 4),
    logic   square;  // and this: a and b are one number.
    word_t  a;       // Lowest word first.
    word_t  b;
    word_t  n;
  } core_req_t;

  typedef struct packed {
    logic  ready;
    logic  valid;
    word_t word;   // Lowest first.
  } core_rsp_t;

  // A lane's side of the core that it shares with its partner,
  typedef struct packed {
    logic      wanted;   // From before a load until its end.
    logic      awaited;  // A running job needs the core's next result.
    core_req_t load;
  } claim_t;

  // and the answer.
  typedef struct packed {
    logic  granted;  // A load may begin.
    logic  valid;
    logic  last;
    word_t word;     // Zero unless valid.
  } share_t;

endpackage
