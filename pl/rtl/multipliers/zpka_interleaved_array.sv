// SPDX-License-Identifier: MIT

// REDC looked ahead by a step, so that its loop has room for two stages of carry-save adders:
//
//   Y(i) = X(i) + (2 a(i+1) + a(i)) * b        4 X(i+2) = Y(i) + (2 q(i+1) + q(i)) * n
//
// Odd and even steps follow each other through the stages, and each finds q for the other. Both
// multiples are Booth-recoded, so q must count the multiples that the recoders still owe.
//
// If a(0) comes in cycle 0, `reduce_i` is high in cycles 1 to `steps`, and `run_i` in cycles 2 to
// `steps` + 3. The last of these adds what is owed, and leaves the result as sum + carry.
module zpka_interleaved_array #(
    parameter int unsigned Width = 34
) (
    input logic             clk_i,
    input logic             zero_i,    // Before cycle 0.
    input logic             run_i,
    input logic             reduce_i,
    input logic             a_i,
    input logic [Width-1:0] b_i,
    input logic [Width-1:0] n_i,

    output logic [Width-1:0] sum_o,
    output logic [Width-1:0] carry_o
);

  // A carry-save number has no sign to shift in, so X is kept positive by adding `Bias`, which lies
  // above the result. The multiples bring 3 * Bias more, and the division leaves one again.
  localparam int unsigned MultipleBits = Width + 1;
  localparam int unsigned Bits = MultipleBits + 3;
  typedef logic [MultipleBits-1:0] multiple_t;
  typedef logic [Bits-1:0] row_t;
  localparam row_t Bias = row_t'(1) << MultipleBits;

  localparam logic [1:0] MinusOne = 2'd3;

  // A negative one is 1 short.
  function automatic multiple_t multiple(logic [1:0] factor, logic [Width-1:0] number);
    unique case (factor)
      2'd0: return '0;
      2'd1: return {1'b0, number};
      2'd2: return {number, 1'b0};
      default: return ~{1'b0, number};
    endcase
  endfunction

  logic [1:0] a_factor, q_factor;
  logic a_owed, q_owed, a_negative, q_negative, next_x_odd, ab_odd_q, dropped_carry_q;
  row_t y_sum, y_sum_q, y_carry, y_carry_q, z_sum, z_sum_q, z_carry, z_carry_q;

  zpka_booth_recoder u_a (
      .clk_i,
      .bit_i(a_i),
      .multiple_o(a_factor),
      .deferred_o(a_owed)
  );

  zpka_booth_recoder u_q (
      .clk_i,
      .bit_i(reduce_i && (next_x_odd ^ ab_odd_q ^ q_owed)),
      .multiple_o(q_factor),
      .deferred_o(q_owed)
  );

  assign a_negative = a_factor == MinusOne;
  assign q_negative = q_factor == MinusOne;

  zpka_carry_save #(
      .Width(Bits)
  ) u_add_ab (
      .x_i(z_sum_q >> 2),
      .y_i(z_carry_q >> 2),
      .z_i({2'b00, !a_negative, multiple(a_factor, b_i)}),
      .sum_o(y_sum),
      .carry_o(y_carry)
  );

  // As n is odd, the 1 that its complement lacks fits in the lowest bit.
  zpka_carry_save #(
      .Width(Bits)
  ) u_add_qn (
      .x_i(y_sum_q),
      .y_i(y_carry_q),
      .z_i({1'b0, !q_negative, q_negative, multiple(q_factor, n_i)} | row_t'(q_negative)),
      .sum_o(z_sum),
      .carry_o(z_carry)
  );

  // The two lowest bits of Z's sum and carry add up to 0 or 4. So what they carry into X is 1 if
  // either upper bit is set. It joins a stage later, where the lowest carry is free.
  assign next_x_odd = z_sum[2] ^ z_carry[1] ^ (z_sum[1] || z_carry[0]);

  always_ff @(posedge clk_i) begin
    ab_odd_q <= (a_i ^ a_owed) && b_i[0];
    dropped_carry_q <= z_sum_q[1] || z_carry_q[1];
    y_sum_q <= y_sum;
    y_carry_q <= y_carry << 1 | row_t'(a_negative);

    if (zero_i) begin
      z_sum_q   <= Bias << 2;
      z_carry_q <= '0;
    end else if (run_i) begin
      z_sum_q   <= z_sum;
      z_carry_q <= z_carry << 1 | row_t'(dropped_carry_q);
    end
  end

  assign sum_o   = z_sum_q[Width-1:0];
  assign carry_o = z_carry_q[Width-1:0];

endmodule
