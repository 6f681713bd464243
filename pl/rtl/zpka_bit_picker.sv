// SPDX-License-Identifier: MIT

// One bit of a word, two cycles later. The first step picks one of four, which is a single LUT.
module zpka_bit_picker #(
    parameter int unsigned Width = 16
) (
    input  logic                     clk_i,
    input  logic [        Width-1:0] word_i,
    input  logic [$clog2(Width)-1:0] place_i,
    output logic                     bit_o
);

  localparam int unsigned Groups = (Width + 3) / 4;

  logic [Groups-1:0][3:0] groups;
  logic [Groups-1:0] candidates_q;
  logic [$clog2(Width)-1:0] group_q;

  assign groups = $bits(groups)'(word_i);

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Groups; i++) candidates_q[i] <= groups[i][2'(place_i)];
    group_q <= place_i >> 2;
    bit_o   <= 1'(candidates_q >> group_q);
  end

endmodule
