// SPDX-License-Identifier: MIT

// Adds 2 * (code - 1) times a stream to a streamed sum. It takes the lowest code, and passes on the
// others with four times the stream.
//
// A bit of the sum depends on five inputs, so choosing the multiple and adding it share one LUT.
// Each output follows its input by a cycle, and the sum runs a cycle behind the rest.
module zpka_lut_stage
  import zpka_lane_pkg::*;
(
    input  logic                    clk_i,
    input  logic                    first_i,  // `word_i` starts a stream.
    input  logic  [2*LutStages-1:0] codes_i,  // Steady through a stream.
    input  word_t                   word_i,
    input  word_t                   sum_i,
    output logic  [2*LutStages-1:0] codes_o,
    output word_t                   word_o,
    output word_t                   sum_o
);

  logic [1:0] code_q, spill_q;
  word_t word_q, twice, multiple;

  always_ff @(posedge clk_i) begin
    if (first_i) codes_o <= codes_i >> 2;
    // With no enable, this can share the adder's slices.
    code_q  <= codes_i[1:0];
    word_q  <= word_i;
    spill_q <= first_i ? '0 : word_q[WordBits-1-:2];
  end

  assign twice  = {word_q[WordBits-2:0], spill_q[1]};
  assign word_o = {word_q[WordBits-3:0], spill_q};

  always_comb begin
    unique case (code_q)
      2'd0: multiple = ~twice;
      2'd1: multiple = '0;
      2'd2: multiple = twice;
      2'd3: multiple = word_o;
    endcase
  end

  zpka_word_adder u_add (
      .clk_i,
      .restart_i(first_i),
      .carry_i(codes_i[1:0] == 2'd0),
      .a_i(sum_i),
      .b_i(multiple),
      .sum_o
  );

endmodule
