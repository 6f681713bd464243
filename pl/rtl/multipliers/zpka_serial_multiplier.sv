// SPDX-License-Identifier: MIT

// A serial-parallel multiplier. A bit of one factor enters in each cycle, lowest first, and the
// product's bit of the same weight leaves in that cycle. Zeros bring out the rest.
module zpka_serial_multiplier #(
    parameter int unsigned Width = 8
) (
    input  logic             clk_i,
    input  logic             zero_i,
    input  logic             serial_i,
    input  logic [Width-1:0] parallel_i,
    output logic             product_o
);

  logic [Width-1:0] sum, sum_q, carry, carry_q;

  zpka_carry_save #(
      .Width(Width)
  ) u_adders (
      .x_i(sum_q),
      .y_i(carry_q),
      .z_i(serial_i ? parallel_i : '0),
      .sum_o(sum),
      .carry_o(carry)
  );

  assign product_o = sum[0];

  always_ff @(posedge clk_i) begin
    sum_q   <= zero_i ? '0 : sum >> 1;
    carry_q <= zero_i ? '0 : carry;
  end

endmodule
