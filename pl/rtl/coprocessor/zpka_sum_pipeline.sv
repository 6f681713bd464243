// SPDX-License-Identifier: MIT

// The adder's datapath: a + b - t * M, or a - b + t * M, in one pass, halved if asked. The second is
// the first with `a` and the result complemented.
//
// A modular sum needs no look at its own result. Each number is stored with a flag that says whether
// it is at least M, and the two flags choose the t that brings operands below 2M to a result below 2M.
//
// The result follows the operands by five cycles, and its flag follows its last word by one.
module zpka_sum_pipeline
  import zpka_lane_pkg::*;
(
    input logic clk_i,

    input logic      first_i,
    input logic      last_i,
    input sum_mode_t mode_i,
    input operands_t operands_i,
    input word_t     extra_i,     // Takes the place of an unused `b`; otherwise zero.
    input logic      a_flag_i,    // With `first_i`.
    input logic      b_flag_i,

    output word_t result_o,
    output logic  flag_o
);

  // Bit n belongs to the word that came in n cycles ago.
  logic [4:1] first_q, last_q, halve_q;
  logic [3:1] subtract_q;
  logic once_q, twice_q, modulus_spill_q;
  word_t a_q, b_q, modulus_q, multiple_q, plain, sum, true_sum, sum_q, late_modulus;

  logic unused_mode;
  assign unused_mode = ^{mode_i.power_of_two, mode_i.load, mode_i.store};

  // t is flag(a) + flag(b) for a sum, and 1 - flag(a) + flag(b) for a difference.
  logic a_weight;
  assign a_weight = a_flag_i ^ mode_i.subtract;
  assign true_sum = sum ^ {WordBits{subtract_q[3]}};

  // The flag is the carry out of result - M, which the three top bits tell.
  logic result_top_q, modulus_top_q, excess_top;
  logic [WordBits-2:0] unused_excess;
  assign flag_o = result_top_q == modulus_top_q ? !excess_top : result_top_q;

  always_ff @(posedge clk_i) begin
    first_q <= {first_q[3:1], first_i};
    last_q <= {last_q[3:1], last_i};
    halve_q <= {halve_q[3:1], mode_i.halve};
    subtract_q <= {subtract_q[2:1], mode_i.subtract};

    a_q <= (mode_i.use_a ? operands_i.a : '0) ^ {WordBits{mode_i.subtract}};
    b_q <= (mode_i.use_b ? operands_i.b : '0) | extra_i;
    modulus_q <= operands_i.modulus;
    modulus_spill_q <= modulus_q[WordBits-1] && !first_i;
    if (first_i) begin
      once_q <= mode_i.modular ? a_weight ^ b_flag_i :
          mode_i.halve && mode_i.use_a && operands_i.a[0];
      twice_q <= mode_i.modular && a_weight && b_flag_i;
    end

    multiple_q <= ~((once_q ? modulus_q : '0) |
        (twice_q ? {modulus_q[WordBits-2:0], modulus_spill_q} : '0));

    sum_q <= true_sum;
    result_o <= halve_q[4] ? {true_sum[0] && !last_q[4], sum_q[WordBits-1:1]} : sum_q;

    {result_top_q, modulus_top_q} <= {result_o[WordBits-1], late_modulus[WordBits-1]};
  end

  zpka_word_adder u_add_b (
      .clk_i,
      .restart_i(first_i),
      .carry_i(1'b0),
      .a_i(a_q),
      .b_i(b_q),
      .sum_o(plain)
  );

  zpka_word_adder u_subtract_multiple (
      .clk_i,
      .restart_i(first_q[1]),
      .carry_i(1'b1),
      .a_i(plain),
      .b_i(multiple_q),
      .sum_o(sum)
  );

  zpka_word_adder u_compare (
      .clk_i,
      .restart_i(first_q[4]),
      .carry_i(1'b1),
      .a_i(result_o),
      .b_i(~late_modulus),
      .sum_o({excess_top, unused_excess})
  );

  zpka_delay_line #(
      .Width (WordBits),
      .Cycles(4)
  ) u_late_modulus (
      .clk_i,
      .data_i(modulus_q),
      .data_o(late_modulus)
  );

endmodule
