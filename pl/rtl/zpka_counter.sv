// SPDX-License-Identifier: MIT

// The next value of a counter that can be loaded.
//
// Choosing before adding puts the multiplexer in the carry chain's own LUTs, not in a level after it.
module zpka_counter #(
    parameter int unsigned Width = 8,
    parameter int Step = 1
) (
    input  logic [Width-1:0] count_i,
    input  logic             load_i,
    input  logic [Width-1:0] loaded_i,
    output logic [Width-1:0] next_o
);

  assign next_o = (load_i ? loaded_i : count_i) + (load_i ? '0 : Width'(Step));

endmodule
