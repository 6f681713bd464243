// SPDX-License-Identifier: MIT

// Watches the slave of an AXI3 port that takes one burst at a time.
module zpka_axi3_rules
  import zpka_bus_proof_pkg::*;
#(
    // The most cycles that the slave takes for its next step, once the master has done its part.
    parameter int unsigned Patience = 8
) (
    input logic      clk_i,
    input logic      rst_i,
    input axi3_req_t req_i,
    input axi3_rsp_t rsp_i,
    input logic      excused_i, // It is the move of someone behind the slave.

    output burst_t       burst_o,  // The one in progress,
    output logic   [4:0] beats_o   // and how many of its beats have crossed the port.
);

  channels_t held, steady;

  zpka_channel_rule #(
      .Width($bits(burst_t))
  ) u_aw (
      .clk_i,
      .rst_i,
      .valid_i(req_i.awvalid),
      .ready_i(rsp_i.awready),
      .payload_i(req_i.aw),
      .held_o(held.aw),
      .steady_o(steady.aw)
  );

  zpka_channel_rule #(
      .Width(36)
  ) u_w (
      .clk_i,
      .rst_i,
      .valid_i(req_i.wvalid),
      .ready_i(rsp_i.wready),
      .payload_i({req_i.wdata, req_i.wstrb}),
      .held_o(held.w),
      .steady_o(steady.w)
  );

  zpka_channel_rule #(
      .Width($bits(burst_t))
  ) u_ar (
      .clk_i,
      .rst_i,
      .valid_i(req_i.arvalid),
      .ready_i(rsp_i.arready),
      .payload_i(req_i.ar),
      .held_o(held.ar),
      .steady_o(steady.ar)
  );

  zpka_channel_rule #(
      .Width(14)
  ) u_b (
      .clk_i,
      .rst_i,
      .valid_i(rsp_i.bvalid),
      .ready_i(req_i.bready),
      .payload_i({rsp_i.bid, rsp_i.bresp}),
      .held_o(held.b),
      .steady_o(steady.b)
  );

  zpka_channel_rule #(
      .Width(47)
  ) u_r (
      .clk_i,
      .rst_i,
      .valid_i(rsp_i.rvalid),
      .ready_i(req_i.rready),
      .payload_i({rsp_i.rid, rsp_i.rdata, rsp_i.rresp, rsp_i.rlast}),
      .held_o(held.r),
      .steady_o(steady.r)
  );

  logic aw, w, ar, b, r, more_beats, masters_move;
  logic writing_q = 1'b0, reading_q = 1'b0, write_passed_q = 1'b0, read_passed_q = 1'b0;
  logic [$clog2(Patience+2)-1:0] wait_q = '0;

  assign aw = req_i.awvalid && rsp_i.awready;
  assign w = req_i.wvalid && rsp_i.wready;
  assign ar = req_i.arvalid && rsp_i.arready;
  assign b = rsp_i.bvalid && req_i.bready;
  assign r = rsp_i.rvalid && req_i.rready;
  assign more_beats = beats_o <= 5'(burst_o.len);
  assign masters_move = rsp_i.bvalid || rsp_i.rvalid ||
      (writing_q ? more_beats && !req_i.wvalid : !reading_q && !req_i.awvalid && !req_i.arvalid);

  always_ff @(posedge clk_i) begin
    writing_q <= aw || (writing_q && !b);
    reading_q <= ar || (reading_q && !(r && rsp_i.rlast));
    if (w || r) beats_o <= beats_o + 1'b1;
    if (aw || ar) {burst_o, beats_o} <= {aw ? req_i.aw : req_i.ar, 5'd0};

    if (aw || ar) {write_passed_q, read_passed_q} <= {ar && req_i.awvalid, aw && req_i.arvalid};

    wait_q <= excused_i || masters_move || aw || w || ar ? '0 : wait_q + 1'b1;

    if (rst_i) {writing_q, reading_q, write_passed_q, read_passed_q, wait_q} <= '0;
  end

  always_comb begin
    if (!rst_i) begin
      offers_stand : assume (held.aw && held.w && held.ar);
      wide_offers_stay : assume (steady.aw && steady.w && steady.ar);

      responses_stand : assert (held.b && held.r);
      wide_responses_stay : assert (steady.b && steady.r);
      one_burst_at_a_time : assert ($countones({aw, ar, writing_q, reading_q}) <= 1);
      wide_takes_only_the_bursts_data : assert (!w || (writing_q && more_beats));
      wide_answers_a_write_after_its_data : assert (!rsp_i.bvalid || (writing_q && !more_beats));
      wide_answers_only_reads_asked_for : assert (!rsp_i.rvalid || (reading_q && more_beats));
      wide_marks_the_last_beat :
      assert (!rsp_i.rvalid || rsp_i.rlast == (beats_o == 5'(burst_o.len)));
      wide_returns_the_write_id : assert (!rsp_i.bvalid || rsp_i.bid == burst_o.id);
      wide_returns_the_read_id : assert (!rsp_i.rvalid || rsp_i.rid == burst_o.id);
      takes_turns : assert (!(ar && write_passed_q) && !(aw && read_passed_q));
      wide_answers_in_time : assert (wait_q <= Patience);
    end
  end

endmodule
