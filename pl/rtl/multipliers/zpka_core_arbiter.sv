// SPDX-License-Identifier: MIT

// Lets two lanes take turns at one port of a core, and hands each its results.
module zpka_core_arbiter
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
(
    input logic clk_i,
    input logic closed_i,  // No new turn begins.
    input logic clear_i,   // The core's.

    input  claim_t [1:0] claim_i,
    output share_t [1:0] share_o,
    output logic         needed_o,  // A running job has a product under way.
    output logic         busy_o,

    output core_req_t req_o,
    input  core_rsp_t rsp_i
);

  logic [1:0] wanted, granted_q, owed, valid_q, last_q;
  word_t  [1:0] word_q;
  words_t [1:0] left_q;  // Of each lane's result.
  logic favoured_q, chosen, oldest_q;

  assign wanted = {claim_i[1].wanted, claim_i[0].wanted};
  assign owed = {left_q[1] != '0, left_q[0] != '0};
  assign chosen = wanted[favoured_q] ? favoured_q : !favoured_q;
  assign needed_o = claim_i[0].awaited || claim_i[1].awaited || granted_q != '0;
  assign busy_o = wanted != '0 || granted_q != '0 || owed != '0;

  always_ff @(posedge clk_i) begin
    granted_q <= granted_q & wanted;
    if (granted_q == '0 && wanted[chosen] && rsp_i.ready && !closed_i) begin
      granted_q[chosen] <= 1'b1;
      favoured_q <= !chosen;
    end
    req_o <= claim_i[0].load | claim_i[1].load;

    if (rsp_i.valid && left_q[oldest_q] == 1) oldest_q <= !oldest_q;
    for (int lane = 0; lane < 2; lane++) begin
      valid_q[lane] <= rsp_i.valid && oldest_q == 1'(lane);
      last_q[lane]  <= rsp_i.valid && oldest_q == 1'(lane) && left_q[lane] == 1;
      word_q[lane]  <= rsp_i.valid && oldest_q == 1'(lane) ? rsp_i.word : '0;
      if (rsp_i.valid && oldest_q == 1'(lane)) left_q[lane] <= left_q[lane] - 1'b1;
      if (claim_i[lane].load.first) begin
        left_q[lane] <= claim_i[lane].load.words;
        if (!owed[1-lane]) oldest_q <= 1'(lane);
      end
    end

    if (clear_i) {granted_q, favoured_q, oldest_q, left_q, req_o} <= '0;
  end

  for (genvar lane = 0; lane < 2; lane++) begin : gen_shares
    assign share_o[lane] = '{
            granted: granted_q[lane],
            valid: valid_q[lane],
            last: last_q[lane],
            word: word_q[lane]
        };
  end

endmodule
