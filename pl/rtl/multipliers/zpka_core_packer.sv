// SPDX-License-Identifier: MIT

// Gathers a result's digits into words. A word leaves two cycles after the digit that completes it.
module zpka_core_packer
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Bits = 1  // At most 17.
) (
    input logic            clk_i,
    input logic            restart_i,  // Drops and wipes what has not left.
    input logic            valid_i,
    input logic [Bits-1:0] digit_i,

    output logic  valid_o,
    output word_t word_o
);

  localparam int unsigned KeptBits = WordBits + Bits - 1;
  typedef logic [$clog2(WordBits)-1:0] fill_t;

  logic [KeptBits-1:0] latest_q;
  fill_t fill_q;  // How many of its top bits belong to the next word.
  logic completes, complete_q;

  assign completes = fill_q >= fill_t'(WordBits - Bits);

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      latest_q <= KeptBits'({digit_i, latest_q} >> Bits);
      fill_q   <= fill_q + fill_t'(completes ? Bits - WordBits : Bits);
    end
    complete_q <= valid_i && completes;
    valid_o <= complete_q;
    for (int i = 0; i < Bits; i++) begin
      if (i == 0 || fill_q == fill_t'(i)) word_o <= latest_q[Bits-1-i+:WordBits];
    end
    if (restart_i) {latest_q, fill_q, complete_q, valid_o} <= '0;
  end

endmodule
