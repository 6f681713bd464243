// SPDX-License-Identifier: MIT

// Watches an AXI4-Lite bus. A proof assumes one side's rules, and asserts the other's.
module zpka_axi_lite_rules
  import zpka_axi_pkg::*;
  import zpka_bus_proof_pkg::*;
#(
    // The most cycles from an offered access to its response.
    parameter int unsigned Patience = 8
) (
    input logic      clk_i,
    input logic      rst_i,
    input lite_req_t req_i,
    input lite_rsp_t rsp_i,
    input logic      excused_i, // The cycle does not count as waiting.

    output logic master_obeys_o,
    output logic master_steady_o,  // Its addresses and data, too.
    output logic slave_obeys_o,
    output logic slave_steady_o,
    output logic slave_answers_o,
    output logic one_at_a_time_o  // The others rest on this: it is all that they can keep count of.
);

  channels_t held, steady;

  zpka_channel_rule #(
      .Width(AddrWidth)
  ) u_aw (
      .clk_i,
      .rst_i,
      .valid_i(req_i.awvalid),
      .ready_i(rsp_i.awready),
      .payload_i(req_i.awaddr),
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
      .Width(AddrWidth)
  ) u_ar (
      .clk_i,
      .rst_i,
      .valid_i(req_i.arvalid),
      .ready_i(rsp_i.arready),
      .payload_i(req_i.araddr),
      .held_o(held.ar),
      .steady_o(steady.ar)
  );

  zpka_channel_rule #(
      .Width(1)
  ) u_b (
      .clk_i,
      .rst_i,
      .valid_i(rsp_i.bvalid),
      .ready_i(req_i.bready),
      .payload_i(1'b0),
      .held_o(held.b),
      .steady_o(steady.b)
  );

  zpka_channel_rule #(
      .Width(32)
  ) u_r (
      .clk_i,
      .rst_i,
      .valid_i(rsp_i.rvalid),
      .ready_i(req_i.rready),
      .payload_i(rsp_i.rdata),
      .held_o(held.r),
      .steady_o(steady.r)
  );

  // Taken, and not yet answered.
  logic aw_q = 1'b0, w_q = 1'b0, ar_q = 1'b0;
  logic [$clog2(Patience+2)-1:0] write_wait_q = '0, read_wait_q = '0;
  logic aw, w, ar, b, r, counts;

  assign aw = req_i.awvalid && rsp_i.awready;
  assign w = req_i.wvalid && rsp_i.wready;
  assign ar = req_i.arvalid && rsp_i.arready;
  assign b = rsp_i.bvalid && req_i.bready;
  assign r = rsp_i.rvalid && req_i.rready;
  // The slave may wait for the master to take another response.
  assign counts = !excused_i && rsp_i.bvalid == b && rsp_i.rvalid == r;

  always_ff @(posedge clk_i) begin
    {aw_q, w_q, ar_q} <= {aw, w, ar} | ({aw_q, w_q, ar_q} & ~{b, b, r});
    if (counts && (req_i.awvalid || aw_q) && (req_i.wvalid || w_q))
      write_wait_q <= write_wait_q + 1'b1;
    if (counts && (req_i.arvalid || ar_q)) read_wait_q <= read_wait_q + 1'b1;
    if (rsp_i.bvalid) write_wait_q <= '0;
    if (rsp_i.rvalid) read_wait_q <= '0;
    if (rst_i) {aw_q, w_q, ar_q, write_wait_q, read_wait_q} <= '0;
  end

  assign master_obeys_o = held.aw && held.w && held.ar;
  assign master_steady_o = steady.aw && steady.w && steady.ar;
  assign slave_steady_o = steady.b && steady.r;
  assign slave_obeys_o = held.b && held.r && (!rsp_i.bvalid || (aw_q && w_q)) &&
      (!rsp_i.rvalid || ar_q);
  assign slave_answers_o = write_wait_q <= Patience && read_wait_q <= Patience;
  assign one_at_a_time_o = ({aw, w, ar} & {aw_q, w_q, ar_q}) == '0;

endmodule
