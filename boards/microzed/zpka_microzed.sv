// SPDX-License-Identifier: MIT

// The MicroZed's fabric: the accelerator on M_AXI_GP0, interrupting on IRQ_F2P[0]. It uses no pin of
// the package. `zpka` explains the first parameters.
module zpka_microzed #(
    parameter int unsigned Lanes = 4,
    parameter int unsigned Cells = 9,
    parameter int unsigned Multiplier = 0,
    parameter int unsigned CoreBits = 2048,
    parameter int unsigned MaluDigitBits = 4,
    parameter bit LutCells = 1'b0,
    parameter int unsigned MplDigitBits = 16,
    parameter int unsigned RnsUnits = 0,
    // FCLK0 clocks the port. The accelerator's clock is that times this fraction.
    parameter int unsigned ClockMultiply = 1,
    parameter int unsigned ClockDivide = 1
);

  // The PS drives FCLK_RESET0 from another clock. The first two stages synchronise it, and all start
  // at zero, so configuration alone gives the 16 cycles of reset that the accelerator needs.
  localparam int unsigned ResetStages = 18;

  logic [3:0] fclk, fclk_reset_n;
  logic [ResetStages-1:0] running_q = '0;
  logic bus_clk, clk, clk_ready, irq;

  logic s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready, s_axi_bvalid, s_axi_bready;
  logic s_axi_arvalid, s_axi_arready, s_axi_rvalid, s_axi_rready, s_axi_rlast;
  logic [31:0] s_axi_awaddr, s_axi_araddr, s_axi_wdata, s_axi_rdata;
  logic [11:0] s_axi_awid, s_axi_bid, s_axi_arid, s_axi_rid;
  logic [3:0] s_axi_awlen, s_axi_arlen, s_axi_wstrb;
  logic [1:0] s_axi_awburst, s_axi_arburst, s_axi_bresp, s_axi_rresp;
  logic [1:0] awsize, arsize;  // The port is 32 bits wide, so it leaves out the top bit.

  BUFG u_clock (
      .I(fclk[0]),
      .O(bus_clk)
  );

  if (ClockMultiply == ClockDivide) begin : gen_one_clock
    assign {clk, clk_ready} = {bus_clk, 1'b1};
  end else begin : gen_pll
    zpka_microzed_pll #(
        .Multiply(ClockMultiply),
        .Divide  (ClockDivide)
    ) u_pll (
        .bus_clk_i(bus_clk),
        .clk_o(clk),
        .locked_o(clk_ready)
    );
  end

  always_ff @(posedge bus_clk) begin
    running_q[1:0] <= {running_q[0], fclk_reset_n[0]};
    running_q[ResetStages-1:2] <= running_q[1] && clk_ready ? running_q[ResetStages-2:1] : '0;
  end

  PS7 u_ps (
      .FCLKCLK   (fclk),
      .FCLKRESETN(fclk_reset_n),
      .IRQF2P    (20'(irq)),

      .MAXIGP0ACLK   (bus_clk),
      .MAXIGP0AWVALID(s_axi_awvalid),
      .MAXIGP0AWREADY(s_axi_awready),
      .MAXIGP0AWID   (s_axi_awid),
      .MAXIGP0AWADDR (s_axi_awaddr),
      .MAXIGP0AWLEN  (s_axi_awlen),
      .MAXIGP0AWSIZE (awsize),
      .MAXIGP0AWBURST(s_axi_awburst),
      .MAXIGP0WVALID (s_axi_wvalid),
      .MAXIGP0WREADY (s_axi_wready),
      .MAXIGP0WDATA  (s_axi_wdata),
      .MAXIGP0WSTRB  (s_axi_wstrb),
      .MAXIGP0BVALID (s_axi_bvalid),
      .MAXIGP0BREADY (s_axi_bready),
      .MAXIGP0BID    (s_axi_bid),
      .MAXIGP0BRESP  (s_axi_bresp),
      .MAXIGP0ARVALID(s_axi_arvalid),
      .MAXIGP0ARREADY(s_axi_arready),
      .MAXIGP0ARID   (s_axi_arid),
      .MAXIGP0ARADDR (s_axi_araddr),
      .MAXIGP0ARLEN  (s_axi_arlen),
      .MAXIGP0ARSIZE (arsize),
      .MAXIGP0ARBURST(s_axi_arburst),
      .MAXIGP0RVALID (s_axi_rvalid),
      .MAXIGP0RREADY (s_axi_rready),
      .MAXIGP0RID    (s_axi_rid),
      .MAXIGP0RDATA  (s_axi_rdata),
      .MAXIGP0RRESP  (s_axi_rresp),
      .MAXIGP0RLAST  (s_axi_rlast)
  );

  zpka_axi3 #(
      .Lanes        (Lanes),
      .Cells        (Cells),
      .Multiplier   (Multiplier),
      .CoreBits     (CoreBits),
      .MaluDigitBits(MaluDigitBits),
      .LutCells     (LutCells),
      .MplDigitBits (MplDigitBits),
      .RnsUnits     (RnsUnits)
  ) u_accelerator (
      .bus_clk_i   (bus_clk),
      .clk_i       (clk),
      .rst_ni      (running_q[ResetStages-1]),
      .s_axi_awsize(3'(awsize)),
      .s_axi_arsize(3'(arsize)),
      .irq_o       (irq),
      .busy_o      (),
      .*
  );

endmodule
