// SPDX-License-Identifier: MIT

// One DSP block: sums products of 17-bit factors. A product is in the sum three cycles after them.
module zpka_multiply_accumulate #(
    parameter int unsigned SumWidth = 48  // From 34 to 48.
) (
    input  logic                clk_i,
    input  logic [        16:0] a_i,
    input  logic [        16:0] b_i,
    input  logic                keep_i,  // A cycle after the factors. Low begins a sum with them.
    output logic [SumWidth-1:0] sum_o
);

  logic [16:0] a_q, b_q;
  logic [SumWidth-1:0] product_q;
  logic keep_q;

  always_ff @(posedge clk_i) begin
    {a_q, b_q, keep_q} <= {a_i, b_i, keep_i};
    product_q <= SumWidth'(a_q) * SumWidth'(b_q);
    sum_o <= product_q + (keep_q ? sum_o : '0);
  end

endmodule
