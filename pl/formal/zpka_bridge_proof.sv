// SPDX-License-Identifier: MIT

// The bridge, between any AXI3 master and any AXI4-Lite slave that obey their protocols.
module zpka_bridge_proof
  import zpka_axi_pkg::*;
  import zpka_bus_proof_pkg::*;
#(
    parameter int unsigned Patience = 3
) (
    input logic      clk_i,
    input axi3_req_t req_i,
    input lite_rsp_t lite_i
);

  localparam logic [31:0] Base = 32'h43c0_0000;

  logic rst_q = 1'b1;
  always_ff @(posedge clk_i) rst_q <= 1'b0;

  axi3_rsp_t rsp;
  lite_req_t lite;

  zpka_axi3_bridge u_bridge (
      .clk_i,
      .rst_i(rst_q),
      .s_axi_awvalid(req_i.awvalid),
      .s_axi_wvalid(req_i.wvalid),
      .s_axi_wdata(req_i.wdata),
      .s_axi_wstrb(req_i.wstrb),
      .s_axi_bready(req_i.bready),
      .s_axi_arvalid(req_i.arvalid),
      .s_axi_rready(req_i.rready),
      .s_axi_awid(req_i.aw.id),
      .s_axi_awaddr(req_i.aw.addr),
      .s_axi_awlen(req_i.aw.len),
      .s_axi_awsize(req_i.aw.size),
      .s_axi_awburst(req_i.aw.burst),
      .s_axi_arid(req_i.ar.id),
      .s_axi_araddr(req_i.ar.addr),
      .s_axi_arlen(req_i.ar.len),
      .s_axi_arsize(req_i.ar.size),
      .s_axi_arburst(req_i.ar.burst),
      .s_axi_awready(rsp.awready),
      .s_axi_wready(rsp.wready),
      .s_axi_bvalid(rsp.bvalid),
      .s_axi_bid(rsp.bid),
      .s_axi_bresp(rsp.bresp),
      .s_axi_arready(rsp.arready),
      .s_axi_rvalid(rsp.rvalid),
      .s_axi_rid(rsp.rid),
      .s_axi_rdata(rsp.rdata),
      .s_axi_rresp(rsp.rresp),
      .s_axi_rlast(rsp.rlast),
      .lite_o(lite),
      .lite_i
  );

  logic lite_master_obeys, lite_master_steady, lite_slave_obeys, one_at_a_time;

  zpka_axi_lite_rules u_lite (
      .clk_i,
      .rst_i(rst_q),
      .req_i(lite),
      .rsp_i(lite_i),
      .excused_i(1'b1),
      .master_obeys_o(lite_master_obeys),
      .slave_obeys_o(lite_slave_obeys),
      .master_steady_o(lite_master_steady),
      .slave_steady_o(),
      .slave_answers_o(),
      .one_at_a_time_o(one_at_a_time)
  );

  burst_t burst;
  logic [4:0] beats;
  logic begins, asked_q, slaves_move;

  // The slave's time runs from an access with both its address and its data to the response.
  assign begins = !asked_q && ((lite.awvalid && lite.wvalid) || lite.arvalid);
  assign slaves_move = begins || asked_q;

  zpka_axi3_rules #(
      .Patience(Patience)
  ) u_port (
      .clk_i,
      .rst_i(rst_q),
      .req_i,
      .rsp_i(rsp),
      .excused_i(slaves_move),
      .burst_o(burst),
      .beats_o(beats)
  );

  logic outside, beat_served_q;
  logic [35:0] written_q;
  logic [31:0] read_q;
  logic [AddrWidth+35:0] access_q;
  assign outside = burst.addr[31:AddrWidth] != Base[31:AddrWidth];

  always_ff @(posedge clk_i) begin
    asked_q <= slaves_move && !lite_i.bvalid && !lite_i.rvalid && !rst_q;
    if (req_i.wvalid && rsp.wready) written_q <= {req_i.wdata, req_i.wstrb};
    access_q <= {lite.awaddr, lite.wdata, lite.wstrb};
    if (lite_i.rvalid) read_q <= lite_i.rdata;

    // Each beat is one access: a read of `result` must not come twice, nor a write be lost.
    if (begins) beat_served_q <= 1'b1;
    if ((req_i.wvalid && rsp.wready) || (rsp.rvalid && req_i.rready) ||
        (rsp.bvalid && req_i.bready) || rst_q)
      beat_served_q <= 1'b0;
  end

  always_comb begin
    if (rst_q) quiet_in_reset : assume (!req_i.awvalid && !req_i.wvalid && !req_i.arvalid);
    if (!rst_q) begin
      slave_obeys : assume (lite_slave_obeys);

      takes_every_response : assert (lite.bready && lite.rready && one_at_a_time);
      serves_a_beat_once : assert (!begins || (!beat_served_q && !u_bridge.outside_q));
      serves_every_beat :
      assert (!(rsp.rvalid || rsp.bvalid || (rsp.wready && beats != 0)) || beat_served_q ||
          u_bridge.outside_q);

      requests_stand : assert (lite_master_obeys);
      wide_requests_stay : assert (lite_master_steady);
      wide_access_stays_until_answered :
      assert (!asked_q || access_q == {lite.awaddr, lite.wdata, lite.wstrb});
      wide_passes_write_data : assert (!lite.wvalid || {lite.wdata, lite.wstrb} == written_q);
      wide_passes_read_data : assert (!rsp.rvalid || rsp.rdata == (outside ? '0 : read_q));
      wide_refuses_a_write_outside : assert (!rsp.bvalid || rsp.bresp == {2{outside}});
      wide_refuses_a_read_outside : assert (!rsp.rvalid || rsp.rresp == {2{outside}});
    end
  end

  // Lemmas, on which the induction rests.
  logic in_beat;
  logic [7:0] beat_steps;
  assign beat_steps = {
    u_bridge.wants_data_q,
    rsp.wready,
    u_bridge.issuing_q,
    slaves_move,
    u_bridge.answered_q,
    rsp.bvalid,
    rsp.rvalid,
    u_bridge.advancing_q
  };
  assign in_beat = beat_steps != '0;

  logic in_burst, before_answer;
  logic [4:0] answered;
  assign in_burst = (u_bridge.taking_q || in_beat) && !(u_bridge.advancing_q && rsp.rlast);
  assign before_answer = slaves_move || u_bridge.answered_q;
  assign answered = beats + 5'(rsp.rvalid) - 5'(u_bridge.writing_q &&
      (u_bridge.issuing_q || before_answer));

  always_comb begin
    if (!rst_q) begin
      one_step_at_a_time :
      assert ($countones(
          {u_bridge.idle_q, rsp.awready, rsp.arready, u_bridge.taking_q, beat_steps}
      ) == 1);
      takes_what_waits :
      assert ((!rsp.awready || (u_port.u_aw.waiting_q && u_bridge.writing_q)) &&
          (!rsp.arready || (u_port.u_ar.waiting_q && !u_bridge.writing_q)) &&
          (!rsp.wready || u_port.u_w.waiting_q));
      asks_within_a_beat :
      assert (!(lite.awvalid || lite.wvalid || lite.arvalid || lite_i.bvalid || lite_i.rvalid) ||
          (slaves_move && !u_bridge.outside_q));
      hears_what_it_asked : assert (u_bridge.writing_q ? !lite_i.rvalid : !lite_i.bvalid);
      answers_after_the_slave :
      assert (!(lite_i.bvalid || lite_i.rvalid) || !(lite.awvalid || lite.wvalid || lite.arvalid));
      knows_the_direction :
      assert ({u_port.writing_q, u_port.reading_q} ==
          ({u_bridge.writing_q, !u_bridge.writing_q} & {2{in_burst}}));
      steps_fit_the_direction :
      assert (u_bridge.writing_q ? !rsp.rvalid &&
          (rsp.rlast || !(rsp.bvalid || u_bridge.advancing_q)) :
          !(rsp.bvalid || rsp.wready || u_bridge.wants_data_q));
      wide_counts_down :
      assert (!in_burst || (u_bridge.burst_q.len == 4'(burst.len - answered) && beats <= 16 &&
          !(u_bridge.taking_q && beats != 0)));
      wide_knows_the_last_beat :
      assert (!in_burst || (rsp.bvalid || (rsp.rvalid && rsp.rlast) ? answered ==
          burst.len + 5'd1 : answered <= burst.len &&
          (!before_answer || rsp.rlast == (answered == burst.len))));
      wide_keeps_the_burst :
      assert (!in_beat || (u_bridge.burst_q.id == burst.id && u_bridge.outside_q == outside));
    end
  end

endmodule
