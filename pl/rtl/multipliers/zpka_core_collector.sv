// SPDX-License-Identifier: MIT

// Writes a core's result to a lane's memories as it comes, and zeros to the rest of the frame.
module zpka_core_collector
  import zpka_lane_pkg::*;
(
    input logic   clk_i,
    input logic   idle_i,   // The lane awaits no result.
    input logic   phase_i,
    input count_t limbs_i,
    input place_t place_i,

    input logic  valid_i,
    input logic  last_i,
    input word_t word_i,   // Zero unless valid.

    output write_t write_o,
    output logic   done_o    // With the last write.
);

  logic takes, completes, padding_q, high_q, waiting_q, write_q, at_end_q;
  count_t left_q;
  limb_index_t limb_q;
  word_t low_q;
  limb_t data_q;

  assign takes = valid_i || padding_q;
  assign completes = takes && high_q;
  assign write_o = '{valid: write_q, place: place_i, limb: limb_q, data: data_q};
  assign done_o = write_q && at_end_q;

  // Limbs complete at most every other cycle, so each finds a phase 1 before the next.
  always_ff @(posedge clk_i) begin
    if (last_i) padding_q <= 1'b1;
    if (takes) {high_q, low_q} <= {!high_q, word_i};
    if (completes) data_q <= {word_i, low_q};
    waiting_q <= completes && phase_i;
    write_q   <= (completes || waiting_q) && !phase_i;

    if (write_q) {limb_q, left_q} <= {limb_q + 1'b1, left_q - 1'b1};
    at_end_q <= left_q == 1;

    if (idle_i) begin
      {padding_q, high_q, waiting_q, write_q, limb_q, low_q, data_q} <= '0;
      left_q <= limbs_i;
    end
  end

endmodule
