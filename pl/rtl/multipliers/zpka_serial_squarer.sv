// SPDX-License-Identifier: MIT

// The serial squarer of Cohen and Parhi (see zpka_systolic.sv), feeding a Montgomery reduction. For
// two different factors the same adders work as a serial multiplier, in the same time.
module zpka_serial_squarer
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578
) (
    input  logic      clk_i,
    input  logic      clear_i,
    input  core_req_t req_i,
    output core_rsp_t rsp_o
);

  logic start, reducing, reduced, draining, drained, done, zero_q;
  logic square_q, squaring_q, next_q, shift, reduce, a, product, result;
  steps_t steps, bits;
  words_t unused_words;
  logic [Width-1:0] b, n;

  zpka_core_job #(
      .AwaitedWidth(Width)
  ) u_job (
      .clk_i,
      .clear_i,
      .req_i,
      .ready_o(rsp_o.ready),
      .blocked_i(1'b0),
      .start_o(start),
      .done_i(done),
      .steps_o(steps),
      .words_o(unused_words),
      .bits_o(bits)
  );

  zpka_core_timer #(
      .Bits($bits(steps_t))
  ) u_steps (
      .clk_i,
      .clear_i,
      .start_i (start),
      .cycles_i(steps),
      .active_o(reducing),
      .last_o  (reduced)
  );

  always_ff @(posedge clk_i) begin
    zero_q <= start || clear_i;
    // A square asks for a bit in every other cycle.
    next_q <= start || (reducing || draining) && !(square_q && next_q);
    if (start) squaring_q <= square_q;
    if (req_i.first || clear_i) {square_q, squaring_q} <= {req_i.square, 1'b0};
  end

  zpka_delay_line #(
      .Width (2),
      .Cycles(2)
  ) u_fetch (
      .clk_i,
      .data_i({next_q, drained}),
      .data_o({shift, done})
  );

  zpka_delay_line #(
      .Cycles(4)
  ) u_reduce (
      .clk_i,
      .data_i(reducing),
      .data_o(reduce)
  );

  zpka_core_inputs #(
      .Width(Width)
  ) u_inputs (
      .clk_i,
      .clear_i,
      .req_i,
      .next_i(next_q),
      .a_o(a),
      .b_o(b),
      .n_o(n)
  );

  zpka_serial_squarer_array #(
      .Width(Width)
  ) u_array (
      .clk_i,
      .zero_i(zero_q),
      .square_i(squaring_q),
      .shift_i(shift),
      .a_i(a),
      .b_i(b),
      .product_o(product)
  );

  zpka_serial_reducer #(
      .Width(Width)
  ) u_reducer (
      .clk_i,
      .zero_i(zero_q),
      .reduce_i(reduce),
      .p_i(product),
      .n_i(n),
      .result_o(result)
  );

  zpka_core_outlet #(
      .LateCycles(5)
  ) u_outlet (
      .clk_i,
      .clear_i,
      .start_i(reduced),
      .bits_i(bits),
      .active_o(draining),
      .last_o(drained),
      .bit_i(result),
      .valid_o(rsp_o.valid),
      .word_o(rsp_o.word)
  );

endmodule
