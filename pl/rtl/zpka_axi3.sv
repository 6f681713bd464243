// SPDX-License-Identifier: MIT

// The accelerator as it hangs on the Zynq's M_AXI_GP0 port: all of a board's logic but the PS7.
// The simulation model is this module. `zpka` explains the parameters.
module zpka_axi3
  import zpka_axi_pkg::*;
#(
    parameter int unsigned Lanes = 4,
    parameter int unsigned Cells = 9,
    parameter int unsigned Multiplier = 0,
    parameter int unsigned CoreBits = 2048,
    parameter int unsigned MaluDigitBits = 4,
    parameter bit LutCells = 1'b0,
    parameter int unsigned MplDigitBits = 16,
    parameter int unsigned RnsUnits = 0
) (
    input logic bus_clk_i,  // For the port and the reset.
    input logic rst_ni,  // Hold it for 16 cycles.
    input logic clk_i,  // For the rest. It is no slower, and need not be related.

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [11:0] s_axi_awid,
    input  logic [31:0] s_axi_awaddr,
    input  logic [ 3:0] s_axi_awlen,
    input  logic [ 2:0] s_axi_awsize,
    input  logic [ 1:0] s_axi_awburst,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [11:0] s_axi_bid,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [11:0] s_axi_arid,
    input  logic [31:0] s_axi_araddr,
    input  logic [ 3:0] s_axi_arlen,
    input  logic [ 2:0] s_axi_arsize,
    input  logic [ 1:0] s_axi_arburst,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [11:0] s_axi_rid,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,
    output logic        s_axi_rlast,

    output logic irq_o,
    output logic busy_o
);

  lite_req_t bus_req, req;
  lite_rsp_t bus_rsp, rsp;
  logic bus_rst_q, rst;
  logic [1:0] unused_bresp, unused_rresp;

  always_ff @(posedge bus_clk_i) bus_rst_q <= !rst_ni;

  zpka_axi3_bridge u_bridge (
      .clk_i (bus_clk_i),
      .rst_i (bus_rst_q),
      .lite_o(bus_req),
      .lite_i(bus_rsp),
      .*
  );

  zpka_axi_crossing u_crossing (
      .bus_clk_i,
      .bus_rst_i(bus_rst_q),
      .bus_i(bus_req),
      .bus_o(bus_rsp),
      .clk_i,
      .rst_o(rst),
      .core_o(req),
      .core_i(rsp)
  );

  zpka #(
      .Lanes(Lanes),
      .Cells(Cells),
      .Multiplier(Multiplier),
      .CoreBits(CoreBits),
      .MaluDigitBits(MaluDigitBits),
      .LutCells(LutCells),
      .MplDigitBits(MplDigitBits),
      .RnsUnits(RnsUnits)
  ) u_zpka (
      .clk_i,
      .rst_ni(!rst),
      .s_axi_awvalid(req.awvalid),
      .s_axi_awready(rsp.awready),
      .s_axi_awaddr(req.awaddr),
      .s_axi_awprot('0),
      .s_axi_wvalid(req.wvalid),
      .s_axi_wready(rsp.wready),
      .s_axi_wdata(req.wdata),
      .s_axi_wstrb(req.wstrb),
      .s_axi_bvalid(rsp.bvalid),
      .s_axi_bready(req.bready),
      .s_axi_bresp(unused_bresp),
      .s_axi_arvalid(req.arvalid),
      .s_axi_arready(rsp.arready),
      .s_axi_araddr(req.araddr),
      .s_axi_arprot('0),
      .s_axi_rvalid(rsp.rvalid),
      .s_axi_rready(req.rready),
      .s_axi_rdata(rsp.rdata),
      .s_axi_rresp(unused_rresp),
      .irq_o,
      .busy_o
  );

endmodule
