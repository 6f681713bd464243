// SPDX-License-Identifier: MIT

// A long counter, in three parts to keep the carry chains short.
module zpka_event_counter #(
    parameter int unsigned Width = 32
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic             event_i,
    output logic [Width-1:0] count_o
);

  localparam int unsigned LowBits = 4;
  localparam int unsigned MiddleBits = 12;

  logic [LowBits-1:0] low_q;
  logic [MiddleBits-1:0] middle_q, next_middle;
  logic middle_full, middle_full_q;
  logic [Width-MiddleBits-LowBits-1:0] high_q;
  // All bits below a part are set, but perhaps bit 0. That one comes last, so these may be late.
  logic middle_due_q, high_due_q;

  assign count_o = {high_q, middle_q, low_q};
  assign {middle_full, next_middle} = {1'b0, middle_q} + 1'b1;

  always_ff @(posedge clk_i) begin
    middle_due_q <= &low_q[LowBits-1:1];
    middle_full_q <= middle_full;
    high_due_q <= &low_q[LowBits-1:1] && middle_full_q;
    if (event_i) low_q <= low_q + 1'b1;
    if (event_i && low_q[0] && middle_due_q) middle_q <= next_middle;
    if (event_i && low_q[0] && high_due_q) high_q <= high_q + 1'b1;
    if (clear_i) {high_q, middle_q, low_q} <= '0;
  end

endmodule
