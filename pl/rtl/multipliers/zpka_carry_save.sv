// SPDX-License-Identifier: MIT

// A row of full adders: x + y + z = sum + 2 * carry.
module zpka_carry_save #(
    parameter int unsigned Width = 1
) (
    input  logic [Width-1:0] x_i,
    input  logic [Width-1:0] y_i,
    input  logic [Width-1:0] z_i,
    output logic [Width-1:0] sum_o,
    output logic [Width-1:0] carry_o
);

  assign sum_o   = x_i ^ y_i ^ z_i;
  assign carry_o = x_i & y_i | (x_i ^ y_i) & z_i;

endmodule
