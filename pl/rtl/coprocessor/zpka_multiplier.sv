// SPDX-License-Identifier: MIT

// Montgomery products, d = a * b / R, with R = 2^(24 * (Cells * passes - 1)).
//
// Whenever the ring's entrance is free, a pass that has come round goes in again; if there is none,
// a new product does. Long frames thus run one product at a time, and short ones interleave up to
// `Products`. Products end in order. A result counts as written once its first limb is, since
// whoever reads it can go no faster than it arrives.
module zpka_multiplier
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Cells = 9,
    parameter bit LutCells = 1'b0
) (
    input logic   clk_i,
    input logic   stop_i,
    input logic   wipe_i,
    input logic   phase_i,
    input count_t limbs_i,  // Steady unless idle.
    input count_t passes_i,

    input  logic    valid_i,
    output logic    ready_o,     // The other inputs count in the cycle after.
    input  places_t places_i,
    input  names_t  names_i,
    output logic    conflict_o,
    output logic    idle_o,

    output read_t     read_o,
    input  operands_t operands_i,
    output write_t    write_o
);

  localparam int unsigned Products = 4;

  // From a word's read request until it leaves the cells, and until it can be requested again.
  localparam int unsigned RingCycles = ReadCycles + 2 + cell_cycles(LutCells) * Cells;
  // Results are written in phase 1.
  localparam int unsigned PhaseFix = RingCycles % 2;
  // From noticing a pass that has come round to its request.
  localparam int unsigned ResumeCycles = 4;

  logic free, active, first, last, full, accepted_q, resume_q, launch_q, came_round;
  logic fresh_q, returns_q, ended_q, second_inverse_q;
  count_t passes_left_q, next_passes_q;
  place_t a_q, b_q, oldest;
  limb_index_t limb;

  // The passes on their way round, as how many each has left. Those up to `arrived_q` are back.
  count_t circling_q[Products];
  logic [$clog2(Products):0] head_q, arrived_q;
  logic [$clog2(Products)-1:0] tail_q;

  assign read_o = '{a: a_q, b: b_q, second_inverse: second_inverse_q, limb: limb};

  always_ff @(posedge clk_i) begin
    ended_q <= last;
    resume_q <= free && head_q != arrived_q;
    ready_o <= free && head_q == arrived_q && !full;
    // A wipe replaces the places too, since a table index is a piece of an exponent.
    accepted_q <= (valid_i && ready_o) || wipe_i;
    launch_q <= (valid_i && ready_o) || resume_q;
    next_passes_q <= resume_q ? circling_q[head_q[$clog2(Products)-1:0]] : passes_i;

    if (accepted_q)
      {a_q, b_q, second_inverse_q} <= {places_i.a, places_i.b, places_i.second_inverse};
    if (launch_q) begin
      fresh_q <= accepted_q;
      returns_q <= next_passes_q != 1;
      passes_left_q <= next_passes_q - 1'b1;
    end

    if (first && returns_q) begin
      circling_q[tail_q] <= passes_left_q;
      tail_q <= tail_q + 1'b1;
    end
    if (came_round) arrived_q <= arrived_q + 1'b1;
    if (resume_q) head_q <= head_q + 1'b1;
    if (stop_i) {head_q, arrived_q, tail_q, resume_q} <= '0;
  end

  zpka_frame_counter u_frames (
      .clk_i,
      .stop_i,
      .high_i  (phase_i),
      .limbs_i,
      .launch_i(launch_q),
      .free_o  (free),
      .active_o(active),
      .first_o (first),
      .last_o  (last),
      .limb_o  (limb)
  );

  zpka_delay_line #(
      .Cycles(RingCycles - ResumeCycles)
  ) u_came_round (
      .clk_i,
      .data_i(first && returns_q),
      .data_o(came_round)
  );

  word_t s, result;
  logic result_valid, result_next, result_first_q;

  zpka_ring #(
      .Cells(Cells),
      .LutCells(LutCells)
  ) u_ring (
      .clk_i,
      .stop_i,
      .wipe_i,
      // A gap counts as a frame, so that nothing spills into it.
      .first_i(first || ended_q),
      .fresh_i(active && fresh_q),
      .resumed_i(active && !fresh_q),
      .returns_i(active && returns_q),
      .operands_i,
      .s_o(s)
  );

  zpka_delay_line #(
      .Width (WordBits),
      .Cycles(PhaseFix)
  ) u_result (
      .clk_i,
      .data_i(s),
      .data_o(result)
  );

  zpka_delay_line #(
      .Cycles(RingCycles + PhaseFix)
  ) u_result_valid (
      .clk_i,
      .data_i(active && !returns_q),
      .data_o(result_valid)
  );

  zpka_delay_line #(
      .Cycles(RingCycles + PhaseFix - 1)
  ) u_result_next (
      .clk_i,
      .data_i(first && !returns_q),
      .data_o(result_next)
  );

  always_ff @(posedge clk_i) result_first_q <= result_next || wipe_i;

  zpka_scoreboard #(
      .Depth(Products)
  ) u_scoreboard (
      .clk_i,
      .stop_i,
      .push_i(accepted_q),
      .place_i(places_i.d),
      .pop_i(result_next),
      .oldest_o(oldest),
      .full_o(full),
      .empty_o(idle_o),
      .names_i,
      .conflict_o
  );

  zpka_result_writer u_writer (
      .clk_i,
      .stop_i,
      .valid_i(result_valid),
      .first_i(result_first_q),
      .place_i(oldest),
      .word_i (result),
      .write_o
  );

endmodule
