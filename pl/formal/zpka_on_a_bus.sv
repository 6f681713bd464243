// SPDX-License-Identifier: MIT

// The accelerator with one pair of lanes and an exponentiator. It starts with a reset.
module zpka_on_a_bus
  import zpka_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_i,  // A further reset.
    input lite_req_t req_i,
    output lite_rsp_t rsp_o,
    output logic okay_o,
    output logic irq_o,
    output logic rst_o,  // The master must offer nothing.
    output logic [2:0] released_o  // The unit has reported success, and still holds that job.
);

  logic [7:0] resetting_q = '1;
  always_ff @(posedge clk_i) resetting_q <= rst_i ? '1 : resetting_q >> 1;
  assign rst_o = resetting_q[0];

  always_comb
    if (rst_o) quiet_in_reset : assume (!req_i.awvalid && !req_i.wvalid && !req_i.arvalid);

  logic [1:0] bresp, rresp;
  assign okay_o = {bresp, rresp} == '0;

  zpka #(
      .Lanes(2),
      .Cells(1),
      .MplDigitBits(16)
  ) u_zpka (
      .clk_i,
      .rst_ni(!rst_o),
      .s_axi_awvalid(req_i.awvalid),
      .s_axi_awready(rsp_o.awready),
      .s_axi_awaddr(req_i.awaddr),
      .s_axi_awprot('0),
      .s_axi_wvalid(req_i.wvalid),
      .s_axi_wready(rsp_o.wready),
      .s_axi_wdata(req_i.wdata),
      .s_axi_wstrb(req_i.wstrb),
      .s_axi_bvalid(rsp_o.bvalid),
      .s_axi_bready(req_i.bready),
      .s_axi_bresp(bresp),
      .s_axi_arvalid(req_i.arvalid),
      .s_axi_arready(rsp_o.arready),
      .s_axi_araddr(req_i.araddr),
      .s_axi_arprot('0),
      .s_axi_rvalid(rsp_o.rvalid),
      .s_axi_rready(req_i.rready),
      .s_axi_rdata(rsp_o.rdata),
      .s_axi_rresp(rresp),
      .irq_o,
      .busy_o()
  );

  for (genvar unit = 0; unit < 3; unit++) begin : gen_units
    logic running_q;

    always_ff @(posedge clk_i) begin
      if (u_zpka.req[unit].start) running_q <= 1'b1;
      if (running_q && u_zpka.rsp[unit].done) begin
        running_q <= 1'b0;
        released_o[unit] <= u_zpka.rsp[unit].outcome == zpka_regs_pkg::zpka_outcome__OK;
      end
      if (u_zpka.req[unit].clear) running_q <= 1'b0;
      if (u_zpka.req[unit].clear || u_zpka.req[unit].open) released_o[unit] <= 1'b0;
    end
  end

endmodule
