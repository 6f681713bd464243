// SPDX-License-Identifier: MIT

// The interleaved Booth multiplier of Cohen and Parhi (see zpka_systolic.sv), which takes a step a
// cycle. Its carry-save result is added up a word a cycle, while the next product loads.
module zpka_interleaved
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

  localparam int unsigned Levels = ($clog2(Width / WordBits) + 1) / 2;

  logic start, stepping, unused_stepped, finished_q, zero_q, run_q, a;
  logic [5:1] stepping_q;  // As it was so many cycles ago.
  steps_t steps, unused_bits;
  words_t words;
  logic [Width-1:0] b, n;
  logic [1:0][Width-1:0] halves;

  logic reading, unused_read, adding, carry_q, valid_q;
  logic [2*Levels-1:0] place_q;
  word_t [1:0] addends;
  word_t word_q;

  zpka_core_job #(
      .AwaitedWidth(Width)
  ) u_job (
      .clk_i,
      .clear_i,
      .req_i,
      .ready_o(rsp_o.ready),
      .blocked_i(reading),
      .start_o(start),
      .done_i(finished_q),
      .steps_o(steps),
      .words_o(words),
      .bits_o(unused_bits)
  );

  zpka_core_timer #(
      .Bits($bits(steps_t))
  ) u_steps (
      .clk_i,
      .clear_i,
      .start_i (start),
      .cycles_i(steps),
      .active_o(stepping),
      .last_o  (unused_stepped)
  );

  always_ff @(posedge clk_i) begin
    stepping_q <= {stepping_q[4:1], stepping};
    zero_q <= start || clear_i;
    run_q <= stepping_q[3] || stepping_q[5];
    finished_q <= stepping_q[5] && !stepping_q[4];
  end

  zpka_core_inputs #(
      .Width(Width)
  ) u_inputs (
      .clk_i,
      .clear_i,
      .req_i,
      .next_i(stepping),
      .a_o(a),
      .b_o(b),
      .n_o(n)
  );

  zpka_interleaved_array #(
      .Width(Width)
  ) u_array (
      .clk_i,
      .zero_i(zero_q),
      .run_i(run_q),
      .reduce_i(stepping_q[3]),
      .a_i(a),
      .b_i(b),
      .n_i(n),
      .sum_o(halves[0]),
      .carry_o(halves[1])
  );

  zpka_core_timer #(
      .Bits($bits(words_t))
  ) u_words (
      .clk_i,
      .clear_i,
      .start_i (finished_q),
      .cycles_i(words),
      .active_o(reading),
      .last_o  (unused_read)
  );

  for (genvar half = 0; half < 2; half++) begin : gen_halves
    zpka_core_picker #(
        .Width (Width),
        .Bits  (WordBits),
        .Levels(Levels)
    ) u_word (
        .clk_i,
        .vector_i(halves[half]),
        .index_i (place_q),
        .field_o (addends[half])
    );
  end

  zpka_delay_line #(
      .Cycles(Levels)
  ) u_adding (
      .clk_i,
      .data_i(reading),
      .data_o(adding)
  );

  always_ff @(posedge clk_i) begin
    place_q <= reading ? place_q + 1'b1 : '0;
    {carry_q, word_q} <= {1'b0, addends[0]} + {1'b0, addends[1]} + (WordBits + 1)'(carry_q);
    if (!adding) carry_q <= 1'b0;
    valid_q <= adding;
  end

  assign {rsp_o.valid, rsp_o.word} = {valid_q, word_q};

endmodule
