// SPDX-License-Identifier: MIT

// Holds one operand of a load in parallel, at no LUT a bit.
//
// The words pass from one group of 16 to the next, so that no wire spans the core. If `first_i` comes
// in cycle 0, group g is zero from cycle 2 + g, and its word k is there from cycle 3 + g + k.
module zpka_core_operand
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578  // A multiple of 17.
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  logic              first_i,
    input  word_t             word_i,   // Zero outside a load.
    output logic  [Width-1:0] value_o
);

  localparam int unsigned Words = Width / WordBits;
  localparam int unsigned Groups = operand_groups(Width);

  // Element g feeds group g.
  logic erase[Groups+1], turn[Groups+1];
  word_t word[Groups+1];

  logic first_q;
  word_t early_q;
  always_ff @(posedge clk_i) {first_q, early_q} <= {first_i, word_i};
  assign {erase[0], turn[0], word[0]} = {first_i || clear_i, first_q, early_q};

  logic unused_end;
  assign unused_end = ^{erase[Groups], turn[Groups], word[Groups]};

  for (genvar g = 0; g < Groups; g++) begin : gen_groups
    localparam int unsigned Size = g < Groups - 1 ? GroupWords : Words - g * GroupWords;

    logic erase_q;
    logic [Size:0] turn_q;  // One-hot.
    word_t word_q;
    word_t [Size-1:0] value_q;

    always_ff @(posedge clk_i) begin
      erase_q <= erase[g];
      word_q  <= word[g];
      // Only group 0's turn comes with the erasure. Any other that does is left from the last load.
      turn_q  <= erase_q ? (Size + 1)'(g == 0 && turn[0]) : {turn_q[Size-1:0], turn[g]};
      for (int k = 0; k < Size; k++) if (turn_q[k]) value_q[k] <= word_q;
      if (erase_q) value_q <= '0;
    end

    assign {erase[g+1], turn[g+1], word[g+1]} = {erase_q, turn_q[Size], word_q};
    assign value_o[g*GroupWords*WordBits+:Size*WordBits] = value_q;
  end

endmodule
