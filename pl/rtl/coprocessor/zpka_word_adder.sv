// SPDX-License-Identifier: MIT

// Adds two streamed numbers. A word of the sum follows its operands by a cycle.
module zpka_word_adder
  import zpka_lane_pkg::*;
(
    input  logic  clk_i,
    input  logic  restart_i,  // New numbers start in the next cycle.
    input  logic  carry_i,    // With `restart_i`: goes into their first word.
    input  word_t a_i,
    input  word_t b_i,
    output word_t sum_o
);

  // An extra top bit passes the carry on, or replaces it. A reset on the carry's flip-flop would
  // keep it out of the chain's slice.
  logic carry, carry_q, unused_top;
  word_t sum;
  assign {carry, unused_top, sum} = {1'b0, !restart_i || carry_i, a_i} +
      {1'b0, restart_i && carry_i, b_i} + (WordBits + 2)'(carry_q);

  always_ff @(posedge clk_i) {carry_q, sum_o} <= {carry, sum};

endmodule
