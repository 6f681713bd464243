// SPDX-License-Identifier: MIT

// The destinations of a unit's unfinished instructions, oldest first.
//
// The whole table counts as one number, so that no wait depends on a secret index.
module zpka_scoreboard
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Depth = 4  // A power of two.
) (
    input logic clk_i,
    input logic stop_i,

    input  names_t names_i,    // What the next instruction reads and writes.
    output logic   conflict_o, // It must wait; two cycles late.

    input  logic   push_i,    // It issues,
    input  place_t place_i,   // with this destination.
    input  logic   pop_i,
    output place_t oldest_o,  // A cycle late.
    output logic   full_o,    // So is this.
    output logic   empty_o
);

  number_t [Depth-1:0] numbers_q;
  place_t [Depth-1:0] places_q;
  logic [Depth-1:0] pending_q;
  logic [Depth-1:0][2:0] matches_q;
  logic [$clog2(Depth)-1:0] head_q, tail_q;

  assign empty_o = pending_q == '0;

  for (genvar i = 0; i < Depth; i++) begin : gen_entries
    always_ff @(posedge clk_i) begin
      // A free entry follows the next instruction, and so is ready when it issues.
      if (!pending_q[i]) {numbers_q[i], places_q[i]} <= {names_i.d, place_i};
      if (push_i && tail_q == i) pending_q[i] <= 1'b1;
      if (stop_i || (pop_i && head_q == i)) pending_q[i] <= 1'b0;

      // Instructions read the modulus and its inverse without naming them.
      matches_q[i] <= {3{pending_q[i]}} & {
        numbers_q[i] == names_i.a,
        numbers_q[i] == names_i.b,
        numbers_q[i] == names_i.d || places_q[i].in_modulus
      };
    end
  end

  always_ff @(posedge clk_i) begin
    full_o <= &pending_q;
    conflict_o <= matches_q != '0;
    oldest_o <= places_q[head_q];
    if (push_i) tail_q <= tail_q + 1'b1;
    if (pop_i) head_q <= head_q + 1'b1;
    if (stop_i) {head_q, tail_q} <= '0;
  end

endmodule
