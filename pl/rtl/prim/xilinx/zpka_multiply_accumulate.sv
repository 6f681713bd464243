// SPDX-License-Identifier: MIT

// The 7-series form of generic/zpka_multiply_accumulate.sv, which holds the contract.
module zpka_multiply_accumulate #(
    parameter int unsigned SumWidth = 48
) (
    input  logic                clk_i,
    input  logic [        16:0] a_i,
    input  logic [        16:0] b_i,
    input  logic                keep_i,
    output logic [SumWidth-1:0] sum_o
);

  localparam logic [6:0] Product = 7'b000_01_01;
  localparam logic [6:0] ProductPlusP = 7'b010_01_01;

  logic [47:0] p;
  assign sum_o = SumWidth'(p);

  zpka_dsp u_dsp (
      .clk_i,
      .load_a_i (1'b1),
      .a_i      (24'(a_i)),
      .b_i,
      .c_i      ('0),
      .opmode_i (keep_i ? ProductPlusP : Product),
      .cascade_i('0),
      .cascade_o(),
      .p_o      (p)
  );

endmodule
