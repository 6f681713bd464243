// SPDX-License-Identifier: MIT

// Keeps a load as most cores want it: a by digits, and b and n in parallel.
module zpka_core_inputs
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578,
    parameter int unsigned Bits  = 1
) (
    input logic      clk_i,
    input logic      clear_i,
    input core_req_t req_i,

    input  logic             next_i,
    output logic [ Bits-1:0] a_o,     // Two cycles later.
    output logic [Width-1:0] b_o,
    output logic [Width-1:0] n_o
);

  logic unused_req;
  assign unused_req = ^{req_i.last, req_i.steps, req_i.words, req_i.square};

  zpka_core_digits #(
      .Width(Width),
      .Bits (Bits)
  ) u_a (
      .clk_i,
      .clear_i,
      .valid_i(req_i.valid),
      .first_i(req_i.first),
      .word_i (req_i.a),
      .next_i,
      .digit_o(a_o)
  );

  zpka_core_operand #(
      .Width(Width)
  ) u_b (
      .clk_i,
      .clear_i,
      .first_i(req_i.first),
      .word_i (req_i.b),
      .value_o(b_o)
  );

  zpka_core_operand #(
      .Width(Width)
  ) u_n (
      .clk_i,
      .clear_i,
      .first_i(req_i.first),
      .word_i (req_i.n),
      .value_o(n_o)
  );

endmodule
