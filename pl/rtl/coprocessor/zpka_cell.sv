// SPDX-License-Identifier: MIT

// One row of a Montgomery product, on two DSP blocks:
//
//   S' = (S >> 24) + (S mod 2^24) * inverse + (Y mod 2^24) * X        Y' = Y >> 24
//
// The inverse is 2^-24 modulo M, so the first two terms are S / 2^24 modulo M, and no quotient digit
// has to be multiplied out. Y runs a cycle ahead of the other streams, and `first` two. Word 0:
//
//   cycle   -1     0         1         2    3             4                5
//           Y in   S, X in   S digit        y*X + S>>24   ... + s*inverse  S', X out
//                  Y digit                                Y' out
//
// With `LutCells` the arithmetic is done in LUTs, which takes longer, and delays every output.
module zpka_cell
  import zpka_lane_pkg::*;
#(
    parameter bit LutCells = 1'b0
) (
    input logic clk_i,

    input logic  first_i,
    input word_t y_i,
    input word_t x_i,
    input word_t s_i,
    input word_t inverse_i,

    output logic  first_o,
    output word_t y_o,
    output word_t x_o,
    output word_t s_o,
    output word_t inverse_o
);

  localparam int unsigned CellCycles = cell_cycles(LutCells);

  // Bit c is set in cycle c of the diagram. Blanking has registers of its own, to need no logic.
  logic [CellCycles-2:0] cycle_q;
  logic y_first_q, in_y_digit_q, in_s_digit_q;
  word_t inverse_q;

  always_ff @(posedge clk_i) begin
    y_first_q <= first_i;
    cycle_q <= {cycle_q[CellCycles-3:0], y_first_q};
    in_y_digit_q <= first_i || y_first_q;
    in_s_digit_q <= in_y_digit_q;
    inverse_q <= inverse_i;
  end
  assign first_o = cycle_q[CellCycles-2];

  logic [DigitBits-1:0] y_digit, s_digit;
  word_t y_rest, s_rest;

  zpka_digit_splitter u_split_y (
      .clk_i,
      .in_digit_i(in_y_digit_q),
      .second_i(cycle_q[0]),
      .word_i(y_i),
      .digit_o(y_digit),
      .rest_o(y_rest)
  );

  zpka_digit_splitter u_split_s (
      .clk_i,
      .in_digit_i(in_s_digit_q),
      .second_i(cycle_q[1]),
      .word_i(s_i),
      .digit_o(s_digit),
      .rest_o(s_rest)
  );

  if (!LutCells) begin : gen_dsps
    word_t y_product, s_product, partial;

    zpka_row_multiplier u_multiply (
        .clk_i,
        .first_i  (cycle_q[0]),
        .restart_i(cycle_q[1]),
        .digit_i  (y_digit),
        .word_i   (x_i),
        .word_o   (y_product)
    );

    zpka_row_multiplier u_reduce (
        .clk_i,
        .first_i  (cycle_q[1]),
        .restart_i(cycle_q[2]),
        .digit_i  (s_digit),
        .word_i   (inverse_q),
        .word_o   (s_product)
    );

    zpka_word_adder u_add_product (
        .clk_i,
        .restart_i(cycle_q[2]),
        .carry_i(1'b0),
        .a_i(s_rest),
        .b_i(y_product),
        .sum_o(partial)
    );

    zpka_word_adder u_add_reduction (
        .clk_i,
        .restart_i(cycle_q[3]),
        .carry_i(1'b0),
        .a_i(partial),
        .b_i(s_product),
        .sum_o(s_o)
    );
  end else begin : gen_luts
    zpka_lut_row u_row (
        .clk_i,
        .first_i  (cycle_q[0]),
        .y_digit_i(y_digit),
        .x_i,
        .s_digit_i(s_digit),
        .inverse_i(inverse_q),
        .s_rest_i (s_rest),
        .s_o
    );
  end

  zpka_delay_line #(
      .Width (WordBits),
      .Cycles(CellCycles)
  ) u_pass_x (
      .clk_i,
      .data_i(x_i),
      .data_o(x_o)
  );

  zpka_delay_line #(
      .Width (WordBits),
      .Cycles(CellCycles - 1)
  ) u_pass_inverse (
      .clk_i,
      .data_i(inverse_q),
      .data_o(inverse_o)
  );

  zpka_delay_line #(
      .Width (WordBits),
      .Cycles(CellCycles - 3)
  ) u_pass_y (
      .clk_i,
      .data_i(y_rest),
      .data_o(y_o)
  );

endmodule
