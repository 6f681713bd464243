// SPDX-License-Identifier: MIT

// Steps through the limbs of one frame after another, two cycles to a limb.
module zpka_frame_counter
  import zpka_lane_pkg::*;
(
    input logic   clk_i,
    input logic   stop_i,
    input logic   high_i,   // This is a limb's second cycle.
    input count_t limbs_i,  // At least 2.
    input logic   launch_i, // Only two cycles after `free_o`.

    output logic        free_o,    // A frame could begin in three cycles.
    output logic        active_o,
    output logic        first_o,   // The frame's first cycle.
    output logic        last_o,    // Its last.
    output limb_index_t limb_o
);

  count_t left_q;
  logic   ending_q;  // At most one more limb follows this one. Valid with `high_i`.
  logic last_limb_q, rewind_q;

  assign free_o = high_i && !launch_i && (!active_o || ending_q);
  assign last_o = high_i && last_limb_q;

  always_ff @(posedge clk_i) begin
    first_o  <= launch_i;
    ending_q <= left_q == 2 || last_limb_q;
    if (high_i) begin
      active_o    <= launch_i || (active_o && !last_limb_q);
      last_limb_q <= active_o && ending_q && !last_limb_q;
      left_q      <= launch_i ? limbs_i : left_q - 1'b1;
      limb_o      <= limb_o + 1'b1;
    end
    rewind_q <= stop_i || (!high_i && (last_limb_q || !active_o));
    if (rewind_q) limb_o <= '0;
    if (stop_i) {active_o, last_limb_q} <= '0;
  end

endmodule
