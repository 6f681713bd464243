// SPDX-License-Identifier: MIT

// The arithmetic of a cell in LUTs: s_rest + s_digit * inverse + y_digit * x, on streams.
//
// The inputs come as in zpka_cell's diagram. Word 0 of the sum leaves in cycle LutCellCycles.
module zpka_lut_row
  import zpka_lane_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  first_i,    // Cycle 0.
    input  logic  [DigitBits-1:0] y_digit_i,  // Cycle 0.
    input  word_t                 x_i,
    input  logic  [DigitBits-1:0] s_digit_i,  // Cycle 1.
    input  word_t                 inverse_i,
    input  word_t                 s_rest_i,   // Cycle 3.
    output word_t                 s_o
);

  logic [LutCellCycles-2:1] cycle_q;
  word_t y_product, y_product_q, reduced;

  always_ff @(posedge clk_i) begin
    cycle_q <= $bits(cycle_q)'({cycle_q, first_i});
    y_product_q <= y_product;
  end

  zpka_lut_multiplier u_multiply (
      .clk_i,
      .first_i,
      .digit_i (y_digit_i),
      .word_i  (x_i),
      .addend_i('0),
      .word_o  (y_product)
  );

  zpka_lut_multiplier u_reduce (
      .clk_i,
      .first_i (cycle_q[1]),
      .digit_i (s_digit_i),
      .word_i  (inverse_i),
      .addend_i(s_rest_i),
      .word_o  (reduced)
  );

  zpka_word_adder u_add (
      .clk_i,
      .restart_i(cycle_q[LutCellCycles-2]),
      .carry_i(1'b0),
      .a_i(y_product_q),
      .b_i(reduced),
      .sum_o(s_o)
  );

endmodule
