// SPDX-License-Identifier: MIT

// The first systolic array of Cohen and Parhi, "Architecture optimizations for the RSA public key
// cryptosystem: a tutorial" (2011). Operands stream in at one end, and the result is tapped after
// `steps` cells. The next product goes in while it comes out.
module zpka_systolic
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

  // The cells that share a word of `a` must all be done with one product when the next reaches them.
  localparam int unsigned GapCycles = 2 * WordBits + 2;

  localparam int unsigned TapStride = 8;
  localparam int unsigned Taps = Width / TapStride + 1;
  localparam int unsigned TapLevels = ($clog2(Taps) + 1) / 2;

  logic start, first, feeding, fed, travelling, arrived, draining, unused_drained, b, n, result;
  steps_t steps, bits, draining_steps_q;
  words_t unused_words;
  word_t a;
  logic [$clog2(2*WordBits)-1:0] word_age_q;
  logic [Width-1:0] x;
  logic [Taps-1:0] taps;

  zpka_core_job u_job (
      .clk_i,
      .clear_i,
      .req_i,
      .ready_o(rsp_o.ready),
      // A shorter way through the array would overtake the last product.
      .blocked_i(draining && steps < draining_steps_q),
      .start_o(start),
      .done_i(fed && (arrived || !travelling) || arrived && !feeding),
      .steps_o(steps),
      .words_o(unused_words),
      .bits_o(bits)
  );

  zpka_core_timer u_feed (
      .clk_i,
      .clear_i,
      .start_i (start),
      .cycles_i(13'(bits + GapCycles)),
      .active_o(feeding),
      .last_o  (fed)
  );

  zpka_core_timer u_travel (
      .clk_i,
      .clear_i,
      .start_i (start),
      .cycles_i({steps, 1'b0}),
      .active_o(travelling),
      .last_o  (arrived)
  );

  always_ff @(posedge clk_i) begin
    word_age_q <= travelling && 32'(word_age_q) != 2 * WordBits - 1 ? word_age_q + 1'b1 : '0;
    if (arrived || clear_i) draining_steps_q <= steps;
  end

  zpka_core_digits #(
      .Width(Width),
      .Bits (WordBits)
  ) u_a (
      .clk_i,
      .clear_i,
      .valid_i(req_i.valid),
      .first_i(req_i.first),
      .word_i (req_i.a),
      .next_i (travelling && word_age_q == 0),
      .digit_o(a)
  );

  zpka_core_digits #(
      .Width(Width),
      .Bits (1)
  ) u_b (
      .clk_i,
      .clear_i,
      .valid_i(req_i.valid),
      .first_i(req_i.first),
      .word_i (req_i.b),
      .next_i (feeding),
      .digit_o(b)
  );

  zpka_core_digits #(
      .Width(Width),
      .Bits (1)
  ) u_n (
      .clk_i,
      .clear_i,
      .valid_i(req_i.valid),
      .first_i(req_i.first),
      .word_i (req_i.n),
      .next_i (feeding),
      .digit_o(n)
  );

  zpka_delay_line #(
      .Cycles(3)
  ) u_first (
      .clk_i,
      .data_i(start),
      .data_o(first)
  );

  zpka_systolic_rows #(
      .Width(Width)
  ) u_array (
      .clk_i,
      .clear_i,
      .first_i(first),
      .b_i(b),
      .n_i(n),
      .a_i(a),
      .x_o(x)
  );

  assign taps[0] = 1'b0;
  for (genvar tap = 1; tap < Taps; tap++) begin : gen_taps
    assign taps[tap] = x[TapStride*tap-1];
  end

  zpka_core_picker #(
      .Width (Taps),
      .Levels(TapLevels)
  ) u_tap (
      .clk_i,
      .vector_i(taps),
      .index_i ((2 * TapLevels)'(draining_steps_q / TapStride)),
      .field_o (result)
  );

  zpka_core_outlet #(
      .LateCycles(3 + TapLevels)
  ) u_outlet (
      .clk_i,
      .clear_i,
      .start_i(arrived),
      .bits_i(bits),
      .active_o(draining),
      .last_o(unused_drained),
      .bit_i(result),
      .valid_o(rsp_o.valid),
      .word_o(rsp_o.word)
  );

endmodule
