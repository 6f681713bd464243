// SPDX-License-Identifier: MIT

// Multiplies a stream of words, lowest first, by a digit, and adds another stream. The digit comes
// with the first word, and what the last stream left over is dropped.
//
// Adding 01 to each pair of the digit's upper bits turns them into codes 0 to 3, which stand for
// -1 to 2. So thrice the stream is never needed. Each code has a stage, in one of two chains: a
// single one would make the way round four cells longer than the frame of an RSA-2048 prime.
// One chain starts from the addend, and the other from the digit's lowest bit. Word 0:
//
//   cycle   0          1       2            3   ...   8              9
//           word in    codes   addend in              chains' sums   out
//           digit in           stage 0      stage 1
module zpka_lut_multiplier
  import zpka_lane_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  first_i,   // `word_i` starts a stream: take `digit_i`.
    input  logic  [DigitBits-1:0] digit_i,
    input  word_t                 word_i,
    input  word_t                 addend_i,
    output word_t                 word_o
);

  localparam int unsigned ChainBits = 2 * LutStages;

  logic [1:0][ChainBits-1:0] codes_q;
  logic [LutStages:0] first_q;
  logic even_q;
  word_t stream_q[2], odd_part_q, product[2];

  always_ff @(posedge clk_i) begin
    first_q <= {first_q[LutStages-1:0], first_i};
    if (first_i) codes_q <= (digit_i >> 1) + {ChainBits{2'b01}};
    if (first_i) even_q <= !digit_i[0];
    odd_part_q <= even_q ? '0 : stream_q[0];

    stream_q[0] <= word_i;
    stream_q[1][WordBits-1:ChainBits] <= word_i[WordBits-ChainBits-1:0];
    stream_q[1][ChainBits-1:0] <= first_i ? '0 : stream_q[0][WordBits-1-:ChainBits];
  end

  for (genvar chain = 0; chain < 2; chain++) begin : gen_chains
    logic [ChainBits-1:0] codes[LutStages+1];
    word_t word[LutStages+1], sum[LutStages+1];

    assign codes[0] = codes_q[chain];
    assign word[0] = stream_q[chain];
    assign sum[0] = chain == 0 ? odd_part_q : addend_i;
    assign product[chain] = sum[LutStages];

    for (genvar i = 0; i < LutStages; i++) begin : gen_stages
      zpka_lut_stage u_stage (
          .clk_i,
          .first_i(first_q[i]),
          .codes_i(codes[i]),
          .word_i (word[i]),
          .sum_i  (sum[i]),
          .codes_o(codes[i+1]),
          .word_o (word[i+1]),
          .sum_o  (sum[i+1])
      );
    end
  end

  zpka_word_adder u_join (
      .clk_i,
      .restart_i(first_q[LutStages]),
      .carry_i(1'b0),
      .a_i(product[0]),
      .b_i(product[1]),
      .sum_o(word_o)
  );

endmodule
