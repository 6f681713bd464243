// SPDX-License-Identifier: MIT

// One field of a long vector, as it was when its index was given, `Levels` cycles later.
//
// Each level picks one of four neighbours, which is one LUT. It is written as a shift of the whole
// vector, since that simulates fast; synthesis keeps only the bits that can reach the output.
module zpka_core_picker #(
    parameter int unsigned Width  = 16,
    parameter int unsigned Bits   = 1,
    parameter int unsigned Levels = 2
) (
    input  logic                clk_i,
    input  logic [   Width-1:0] vector_i,
    input  logic [2*Levels-1:0] index_i,
    output logic [    Bits-1:0] field_o
);

  for (genvar level = 0; level < Levels; level++) begin : gen_levels
    localparam int unsigned Stride = Bits << 2 * level;

    logic [Width-1:0] vector, picked_q;
    logic [1:0] choice;

    if (level == 0) begin : gen_first
      assign vector = vector_i;
    end else begin : gen_later
      assign vector = gen_levels[level-1].picked_q;
    end

    zpka_delay_line #(
        .Width (2),
        .Cycles(level)
    ) u_choice (
        .clk_i,
        .data_i(index_i[2*level+:2]),
        .data_o(choice)
    );

    always_ff @(posedge clk_i)
      unique case (choice)
        2'd0: picked_q <= vector;
        2'd1: picked_q <= vector >> Stride;
        2'd2: picked_q <= vector >> 2 * Stride;
        default: picked_q <= vector >> 3 * Stride;
      endcase
  end

  logic [Width-1:Bits] unused_rest;
  assign {unused_rest, field_o} = gen_levels[Levels-1].picked_q;

endmodule
