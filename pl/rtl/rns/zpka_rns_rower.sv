// SPDX-License-Identifier: MIT

// A Rower's arithmetic: sums of products modulo 2^w - h, for either of two h.
//
//   cycle   0         1 to 3       4 if w > 17    then, one a cycle
//           factors   DSP blocks   their sum      the folds; the last has no register
//
// A fold uses that 2^w is h: it adds h times the high part to the low w bits. The generator works
// out how many bring any sum below 2^w. A residue may stay above its modulus, which harms nothing.
module zpka_rns_rower
  import zpka_rns_design_pkg::*;
#(
    parameter logic [Width-1:0] OffsetA = 1,
    parameter logic [Width-1:0] OffsetB = 1
) (
    input  logic             clk_i,
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    input  logic             keep_i,    // Adds to the sum so far.
    input  logic             base_b_i,
    output logic [Width-1:0] residue_o  // Of the sum up to the factors `Latency` - 1 cycles ago.
);

  localparam int unsigned Limb = 17;
  localparam int unsigned Limbs = (Width + Limb - 1) / Limb;
  localparam int unsigned SumCycles = 2 + Limbs;
  // A block's sum has as many bits of headroom as the whole.
  localparam int unsigned BlockBits = 2 * Limb + FoldBits[0] - 2 * Width;
  typedef logic [FoldBits[0]-1:0] sum_t;

  if (Limbs > 2 || Latency != SumCycles + Folds) begin : gen_bad_design
    $fatal(1, "Width must be at most 34, and Latency must match the pipeline");
  end

  logic [Limbs-1:0][Limb-1:0] a, b;
  logic [BlockBits-1:0] blocks[Limbs*Limbs];
  logic [Latency-2:0] base_b_q;
  logic keep_q;
  sum_t joined, sum;

  assign a = $bits(a)'(a_i);
  assign b = $bits(b)'(b_i);

  always_ff @(posedge clk_i) {keep_q, base_b_q} <= {keep_i, base_b_q[Latency-3:0], base_b_i};

  for (genvar i = 0; i < Limbs * Limbs; i++) begin : gen_blocks
    zpka_multiply_accumulate #(
        .SumWidth(BlockBits)
    ) u_block (
        .clk_i,
        .a_i   (a[i/Limbs]),
        .b_i   (b[i%Limbs]),
        .keep_i(keep_q),
        .sum_o (blocks[i])
    );
  end

  always_comb begin
    joined = '0;
    for (int i = 0; i < Limbs * Limbs; i++) begin
      joined += sum_t'(blocks[i]) << Limb * (i / Limbs + i % Limbs);
    end
  end

  zpka_delay_line #(
      .Width ($bits(sum_t)),
      .Cycles(Limbs - 1)
  ) u_joined (
      .clk_i,
      .data_i(joined),
      .data_o(sum)
  );

  for (genvar i = 0; i < Folds; i++) begin : gen_folds
    localparam bit Last = i == Folds - 1;
    typedef logic [(Last ? Width : FoldBits[Last?i : i+1])-1:0] folded_t;

    logic [FoldBits[i]-1:0] wide;
    logic [Width-1:0] offset;
    folded_t high, folded, result;

    if (i == 0) begin : gen_first
      assign wide = sum;
    end else begin : gen_later
      assign wide = gen_folds[i-1].result;
    end

    assign high   = folded_t'(wide >> Width);
    assign offset = base_b_q[SumCycles+i-1] ? OffsetB : OffsetA;

    always_comb begin
      folded = folded_t'(wide[Width-1:0]);
      for (int place = 0; place < Width; place++) begin
        if (OffsetA[place] || OffsetB[place]) folded += (offset[place] ? high : '0) << place;
      end
    end

    zpka_delay_line #(
        .Width ($bits(folded_t)),
        .Cycles(Last ? 0 : 1)
    ) u_folded (
        .clk_i,
        .data_i(folded),
        .data_o(result)
    );
  end

  assign residue_o = gen_folds[Folds-1].result;

endmodule
