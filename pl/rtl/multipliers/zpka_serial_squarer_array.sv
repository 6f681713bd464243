// SPDX-License-Identifier: MIT

// A bit-serial square or product. Its bit t leaves in cycle t + 2.
//
// A product takes bit j of `a` in cycle j. A square takes it in cycle 2j, with zeros in between, and
// multiplies it only by the bits of b = a from j upwards. That sums the lower triangle LT of the
// partial products. The square is 2 LT - S, where S is the diagonal: the input stream itself.
module zpka_serial_squarer_array #(
    parameter int unsigned Width = 34
) (
    input  logic             clk_i,
    input  logic             zero_i,    // Two cycles before cycle 0.
    input  logic             square_i,  // Low until b is in, and steady from cycle 0.
    input  logic             shift_i,   // With each bit of `a`.
    input  logic             a_i,
    input  logic [Width-1:0] b_i,
    output logic             product_o
);

  logic [Width-1:0] line_q;
  logic rows, rows_q, doubled_q, diagonal_q, carry_q, carry, difference;

  zpka_serial_multiplier #(
      .Width(Width)
  ) u_rows (
      .clk_i,
      .zero_i,
      .serial_i  (a_i),
      .parallel_i(line_q),
      .product_o (rows)
  );

  // 2 LT + ~S + 1.
  assign {carry, difference} = 2'(doubled_q) + {1'b0, !diagonal_q} + 2'(carry_q);

  always_ff @(posedge clk_i) begin
    if (!square_i) line_q <= b_i;
    else if (shift_i) line_q <= line_q >> 1;

    {rows_q, doubled_q, diagonal_q, carry_q} <= {rows, rows_q, a_i, carry};
    product_o <= square_i ? difference : rows_q;
    if (zero_i) {rows_q, doubled_q, product_o} <= '0;
    if (zero_i) carry_q <= 1'b1;
  end

endmodule
