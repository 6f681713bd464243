// SPDX-License-Identifier: MIT

// Montgomery's reduction of a bit-serial number p: adds q * n to it, where each bit of q is chosen
// to make the sum's bit of that weight 0. Once `reduce_i` falls, the sum's bits are the result.
module zpka_serial_reducer #(
    parameter int unsigned Width = 34
) (
    input  logic             clk_i,
    input  logic             zero_i,
    input  logic             reduce_i,
    input  logic             p_i,
    input  logic [Width-1:0] n_i,
    output logic             result_o   // A cycle after the bit of p.
);

  logic q_q, upper_qn;
  logic [1:0] carry_q;
  logic [2:0] total;

  // As n is odd, q * n = q + 2 * q * (n >> 1). The second term is not due until a cycle after q,
  // which leaves time for a register before q's long wire.
  zpka_serial_multiplier #(
      .Width(Width)
  ) u_qn (
      .clk_i,
      .zero_i,
      .serial_i  (q_q),
      .parallel_i(n_i >> 1),
      .product_o (upper_qn)
  );

  assign total = 3'(p_i) + 3'(upper_qn) + 3'(carry_q);

  always_ff @(posedge clk_i) begin
    q_q <= reduce_i && total[0];
    carry_q <= zero_i ? '0 : total[2:1] + 2'(reduce_i && total[0]);
    result_o <= total[0];
  end

endmodule
