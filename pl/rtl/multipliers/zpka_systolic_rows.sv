// SPDX-License-Identifier: MIT

// A bit-serial systolic array with a cell for each step of REDC, x' = (x + a_i * b + q_i * n) / 2.
//
// Cell i holds a_i and q_i, and works on bit j in cycle 2i + j. So b, n and the mark of their first
// bit take two cycles from cell to cell, and x, which loses a bit at each, takes one.
module zpka_systolic_rows
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Width = 34
) (
    input logic clk_i,
    input logic clear_i,

    // Counting from the cycle of `first_i`, b and n give bit j in cycle j, and then zeros.
    input logic  first_i,
    input logic  b_i,
    input logic  n_i,
    input word_t a_i,      // Word k, in cycle 34k.

    output logic [Width-1:0] x_o  // After s steps, bit j of x is on `x_o[s-1]` in cycle 2s + j + 1.
);

  typedef logic [Width-1:0] cells_t;

  // A clear enters at every 192nd cell and flows on from there, so that it needs no long wires. It
  // marks every bit as the first, which makes the cells take zeros for a, q and x.
  localparam cells_t Inlets = Width'({(Width / 192 + 1) {192'd1}});

  cells_t a_q, q_q, b_q, n_q, first_q, b_between_q, n_between_q, first_between_q;
  cells_t first, cleared, partial, sum, ab_carry, ab_carry_q, qn_carry, qn_carry_q;

  assign cleared = clear_i ? Inlets : '0;
  assign first   = first_between_q << 1 | Width'(first_i) | cleared;

  zpka_carry_save #(
      .Width(Width)
  ) u_add_ab (
      .x_i(x_o << 1),
      .y_i(ab_carry_q),
      .z_i(a_q & b_q),
      .sum_o(partial),
      .carry_o(ab_carry)
  );

  zpka_carry_save #(
      .Width(Width)
  ) u_add_qn (
      .x_i(partial),
      .y_i(qn_carry_q),
      .z_i(q_q & n_q),
      .sum_o(sum),
      .carry_o(qn_carry)
  );

  always_ff @(posedge clk_i) begin
    b_between_q <= b_q;
    n_between_q <= n_q;
    first_between_q <= first_q;
    b_q <= (b_between_q << 1 | Width'(b_i)) & ~cleared;
    n_q <= (n_between_q << 1 | Width'(n_i)) & ~cleared;
    first_q <= first;

    // The first bit of x + a_i * b is q_i. As n is odd, adding q_i * n turns that bit into a carry.
    ab_carry_q <= ab_carry;
    q_q <= first_q & partial | ~first_q & q_q;
    qn_carry_q <= first_q & partial | ~first_q & qn_carry;
    x_o <= ~first_q & sum;
  end

  for (genvar i = 0; i < Width; i += WordBits) begin : gen_words
    always_ff @(posedge clk_i) if (first[i]) a_q[i+:WordBits] <= a_i;
  end

endmodule
