// SPDX-License-Identifier: MIT

// Takes the load of one product, starts it, and keeps its lengths until the core is done with the
// operands.
module zpka_core_job
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    // The start waits until a `zpka_core_operand` of this width is full. With 0, it comes two
    // cycles after `first`.
    parameter int unsigned AwaitedWidth = 0
) (
    input  logic      clk_i,
    input  logic      clear_i,
    input  core_req_t req_i,
    output logic      ready_o,

    input  logic   blocked_i,  // No start in the next cycle.
    output logic   start_o,
    input  logic   done_i,
    output steps_t steps_o,
    output words_t words_o,
    output steps_t bits_o      // In that many words.
);

  logic loaded, waiting_q, unused_operands;

  assign unused_operands = ^{req_i.square, req_i.a, req_i.b, req_i.n};

  zpka_delay_line #(
      .Cycles(operand_groups(AwaitedWidth))
  ) u_loaded (
      .clk_i,
      .data_i(AwaitedWidth == 0 ? req_i.first : req_i.last),
      .data_o(loaded)
  );

  always_ff @(posedge clk_i) begin
    if (req_i.first) {steps_o, words_o} <= {req_i.steps, req_i.words};
    bits_o <= steps_t'(words_o * WordBits);
    waiting_q <= loaded || waiting_q && blocked_i;
    start_o <= waiting_q && !blocked_i;
    ready_o <= done_i || ready_o && !req_i.valid;
    if (clear_i) {steps_o, words_o, waiting_q} <= '0;
    if (clear_i) ready_o <= 1'b1;
  end

endmodule
