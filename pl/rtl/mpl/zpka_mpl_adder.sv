// SPDX-License-Identifier: MIT

// Adds p to the core's picked variable Z, or takes it away, in one pass over top(p) + 2 digits.
//
// Numbers are in two's complement. Doubling keeps one in [-p, p) if p moves it towards zero, which
// takes only its sign and always the same time. Adding p then gives a number in [0, 2p).
module zpka_mpl_adder
  import zpka_mpl_pkg::*;
#(
    parameter int unsigned DigitBits  = 16,
    parameter int unsigned IndexWidth = 9
) (
    input logic clk_i,
    input logic rst_i,

    input  logic [IndexWidth-1:0] modulus_top_i,
    input  logic                  start_i,
    // Steady from `start_i` to `done_o`.
    input  logic                  double_i,       // Z counts twice.
    input  logic                  subtract_i,
    output logic                  done_o,
    output logic                  negative_o,     // The sum's sign; Z + p leaves it as it was.

    output logic [IndexWidth-1:0] read_index_o,
    input  logic [ DigitBits-1:0] picked_i,
    input  logic [ DigitBits-1:0] modulus_i,

    output logic                  sum_valid_o,
    output logic [IndexWidth-1:0] sum_index_o,
    output logic [ DigitBits-1:0] sum_o
);

  // Cycles after a digit's index.
  localparam int unsigned AtTerms = ReadLatency + 1;
  localparam int unsigned AtSum = AtTerms + 1;

  logic [AtSum:0] valid_q;  // Bit i: a digit's index went out i cycles ago.
  logic last_q, resting_q, top_sum;

  assign top_sum = valid_q[AtSum] && !valid_q[AtTerms];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {valid_q, last_q, done_o, negative_o} <= '0;
    end else begin
      valid_q <= {valid_q[AtSum-1:0], start_i || (valid_q[0] && !last_q)};
      last_q  <= valid_q[0] && read_index_o == modulus_top_i;
      done_o  <= top_sum;
      if (top_sum && (double_i || subtract_i)) negative_o <= sum_o[DigitBits-1];
    end

    read_index_o <= valid_q[0] && !last_q ? read_index_o + 1'b1 : '0;
    sum_index_o <= resting_q ? '0 : sum_index_o + 1'b1;
    resting_q <= !valid_q[AtTerms] || !valid_q[ReadLatency];
  end

  logic [DigitBits-1:0] picked_q, modulus_q;
  logic shifted_out_q, carry_q;

  // One more place passes the carry on, or replaces it between sums, so no LUT follows the chain.
  logic [DigitBits+1:0] total;
  assign total = {1'b0, valid_q[AtTerms] || subtract_i, picked_q} +
      {1'b0, !valid_q[AtTerms] && subtract_i, modulus_q} + (DigitBits + 2)'(carry_q);

  always_ff @(posedge clk_i) begin
    shifted_out_q <= valid_q[ReadLatency] && picked_i[DigitBits-1];
    picked_q      <= double_i ? {picked_i[DigitBits-2:0], shifted_out_q} : picked_i;
    modulus_q     <= subtract_i ? ~modulus_i : modulus_i;
    sum_o         <= valid_q[AtTerms] ? total[DigitBits-1:0] : '0;
    carry_q       <= total[DigitBits+1];
  end

  assign sum_valid_o = valid_q[AtSum];

  logic unused_total;
  assign unused_total = total[DigitBits];

endmodule
