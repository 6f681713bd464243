// SPDX-License-Identifier: MIT

// The Modular Arithmetic Logic Unit of Sakiyama, Batina, Preneel and Verbauwhede, "HW/SW co-design
// for public-key cryptosystems on the 8051 micro-controller" (2007). It has two operations:
//
//   MALU(a, b, s) = REDC(a * b) + s        CP(n, b, s) = n + b + s
//
// The carry-save stage takes d bits of `a` a cycle, and leaves the product as sums and carries. In
// the carry-propagate stage the same array shifts it out, d bits a cycle, and s joins it. CP is that
// stage alone. Both results are cut to the load's words.
module zpka_malu
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578,
    parameter int unsigned Rows = 4  // d: 1, 2, 3, 4, 6 or 8.
) (
    input  logic      clk_i,
    input  logic      clear_i,
    input  core_req_t req_i,
    input  word_t     s_i,          // With the load, and zero outside it,
    input  logic      propagate_i,  // as is this: CP, not MALU.
    output core_rsp_t rsp_o
);

  if (!(Rows inside {1, 2, 3, 4, 6, 8})) begin : gen_bad_digit
    $error("The MALU's digit size must be 1, 2, 3, 4, 6 or 8");
  end

  typedef logic [Rows-1:0] digit_t;

  // From `first` until the first digit is asked for. When that reaches the array's first long
  // segment, the segment's top word, number 2d, is just in.
  localparam int unsigned StartCycles = 2 * Rows + 2 * Rows / GroupWords;
  // From there until the array takes that digit.
  localparam int unsigned FetchCycles = 3;

  logic unused_req;
  assign unused_req = ^{req_i.last, req_i.square};

  logic start, busy_q, adds_q, saving_q, propagating_q, done, word_valid;
  steps_t steps_left_q;
  words_t words_left_q;
  word_t  word;

  zpka_delay_line #(
      .Cycles(StartCycles - 1)
  ) u_start (
      .clk_i,
      .data_i(req_i.first),
      .data_o(start)
  );

  assign done  = word_valid && words_left_q == 1;
  assign rsp_o = '{ready: !busy_q, valid: word_valid, word: word};

  always_ff @(posedge clk_i) begin : sequence_stages
    if (req_i.first) begin
      {busy_q, adds_q} <= {1'b1, propagate_i};
      {steps_left_q, words_left_q} <= {req_i.steps, req_i.words};
    end
    if (start) {saving_q, propagating_q} <= {!adds_q, adds_q};
    if (saving_q) steps_left_q <= steps_left_q - steps_t'(Rows);
    if (saving_q && steps_left_q == steps_t'(Rows)) {saving_q, propagating_q} <= 2'b01;
    if (word_valid) words_left_q <= words_left_q - 1'b1;
    if (done || clear_i) {busy_q, adds_q, saving_q, propagating_q} <= '0;
  end

  // Bit c is set if the stage asked for a digit c cycles ago.
  logic [  FetchCycles:1] saved_q;
  logic [FetchCycles+2:1] propagated_q;
  logic running_q, adding, carry_q;
  digit_t a_digit, s_digit, x_q, m_q, shifted_out, result_q;

  // CP's first step adds b and n once each.
  assign adding = adds_q && propagated_q[FetchCycles-1] && !propagated_q[FetchCycles];

  always_ff @(posedge clk_i) begin : feed_array
    saved_q <= {saved_q[FetchCycles-1:1], saving_q};
    propagated_q <= {propagated_q[FetchCycles+1:1], propagating_q};
    running_q <= saved_q[FetchCycles-1] || propagated_q[FetchCycles-1];
    x_q <= a_digit | digit_t'(adding);
    m_q <= digit_t'(adding);

    {carry_q, result_q} <= {1'b0, shifted_out} + {1'b0, s_digit} + (Rows + 1)'(carry_q);
    if (!propagated_q[FetchCycles+1]) {carry_q, result_q} <= '0;
    if (!busy_q) {saved_q, propagated_q, running_q} <= '0;
  end

  zpka_core_digits #(
      .Width(Width),
      .Bits (Rows)
  ) u_a (
      .clk_i,
      .clear_i,
      .valid_i(req_i.valid),
      .first_i(req_i.first),
      .word_i (req_i.a),
      .next_i (saving_q),
      .digit_o(a_digit)
  );

  zpka_core_digits #(
      .Width(Width),
      .Bits (Rows)
  ) u_s (
      .clk_i,
      .clear_i,
      .valid_i(req_i.valid),
      .first_i(req_i.first),
      .word_i (s_i),
      .next_i (propagated_q[FetchCycles-1] && busy_q),
      .digit_o(s_digit)
  );

  // Y + N is added up as the two come in.
  logic first_q, overflow_q;
  word_t [2:0] parallel_q;
  logic [Width-1:0] parallel[3];

  always_ff @(posedge clk_i) begin
    {first_q, parallel_q[0], parallel_q[1]} <= {req_i.first, req_i.b, req_i.n};
    {overflow_q, parallel_q[2]} <= {1'b0, req_i.b} + {1'b0, req_i.n} + (WordBits + 1)'(overflow_q);
  end

  for (genvar i = 0; i < 3; i++) begin : gen_operands
    zpka_core_operand #(
        .Width(Width)
    ) u_operand (
        .clk_i,
        .clear_i,
        .first_i(first_q),
        .word_i (parallel_q[i]),
        .value_o(parallel[i])
    );
  end

  zpka_malu_array #(
      .Width(Width),
      .Rows (Rows)
  ) u_array (
      .clk_i,
      .clear_i,
      .y_i(parallel[0]),
      .n_i(parallel[1]),
      .y_plus_n_i(parallel[2]),
      .running_i(running_q),
      .reduce_i(saved_q[FetchCycles]),
      .x_i(x_q),
      .m_i(m_q),
      .digit_o(shifted_out)
  );

  zpka_core_packer #(
      .Bits(Rows)
  ) u_result (
      .clk_i,
      .restart_i(!busy_q),
      .valid_i(propagated_q[FetchCycles+2]),
      .digit_i(result_q),
      .valid_o(word_valid),
      .word_o(word)
  );

endmodule
