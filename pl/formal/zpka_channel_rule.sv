// SPDX-License-Identifier: MIT

// The rule of every AXI channel: what is offered stays as it is until it is taken.
module zpka_channel_rule #(
    parameter int unsigned Width = 1
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             valid_i,
    input  logic             ready_i,
    input  logic [Width-1:0] payload_i,
    output logic             held_o,     // The offer stands,
    output logic             steady_o    // with the same payload.
);

  logic waiting_q = 1'b0;
  logic [Width-1:0] payload_q;

  always_ff @(posedge clk_i) {waiting_q, payload_q} <= {valid_i && !ready_i && !rst_i, payload_i};

  assign held_o   = !waiting_q || valid_i;
  assign steady_o = !waiting_q || payload_i == payload_q;

endmodule
