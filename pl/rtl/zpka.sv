// SPDX-License-Identifier: MIT

// The accelerator: a Montgomery coprocessor and an MPL exponentiator behind one AXI4-Lite slave.
//
// Every access gets an OKAY answer, after at most one wipe (some thousand cycles). Unmapped
// addresses read as zero. A command or `data` ignores a write of less than a word.
module zpka
  import zpka_pkg::*;
#(
    // Coprocessor lanes: an even number up to 16, or 0 to leave the coprocessor out.
    parameter int unsigned Lanes = 4,
    // Multiplier cells in a lane, at two DSP blocks each.
    parameter int unsigned Cells = 9,
    // 0 for those cells. From 1 to 5, each pair of lanes has one full-width core in their place, for
    // numbers of up to `CoreBits` (from 522 to 2048). docs/multipliers.md lists them.
    parameter int unsigned Multiplier = 0,
    parameter int unsigned CoreBits = 2048,
    parameter int unsigned MaluDigitBits = 4,
    // Builds the cells from LUTs instead, about 600 each.
    parameter bit LutCells = 1'b0,
    // The exponentiator's digit size k, from 2 to 64, or 0 to leave it out.
    parameter int unsigned MplDigitBits = 16,
    // 1 adds the RNS unit, whose sources and generated design must then be compiled too.
    parameter int unsigned RnsUnits = 0
) (
    input logic clk_i,
    input logic rst_ni, // Synchronous; hold it for eight cycles.

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [11:0] s_axi_awaddr,
    input  logic [ 2:0] s_axi_awprot,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [11:0] s_axi_araddr,
    input  logic [ 2:0] s_axi_arprot,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output logic irq_o,  // Level, active high.
    output logic busy_o  // Low when only the timer will change until the next access.
);

  localparam int unsigned Units = Lanes + (MplDigitBits > 0 ? 1 : 0) + RnsUnits;
  localparam int unsigned MplMaxBits = 4096;

  if (Lanes % 2 != 0 || Lanes > 16) begin : gen_bad_lanes
    $error("Lanes must be even, and at most 16");
  end
  // The programs' widest frame holds a whole product and a pass of digits more.
  if (Cells < 1 || Cells > 15) begin : gen_bad_cells
    $error("Cells must be from 1 to 15");
  end
  if (CoreBits < 522 || CoreBits > 2048) begin : gen_bad_core_bits
    $error("CoreBits must be from 522 to 2048");
  end
  if (Units == 0) begin : gen_no_units
    $error("Lanes and MplDigitBits must not both be 0");
  end
  if (RnsUnits > 1 || Units > 17) begin : gen_bad_rns_units
    $error("RnsUnits must be 0 or 1, and all units at most 17");
  end

  // The register block has a copy of its own, as it resets so much.
  logic rst_q, regs_rst_q;
  always_ff @(posedge clk_i) {regs_rst_q, rst_q} <= {rst_q, !rst_ni};

  zpka_regs_pkg::zpka__in_t to_regs;
  zpka_regs_pkg::zpka__out_t from_regs;
  unit_req_t [Units-1:0] req;
  unit_rsp_t [Units-1:0] rsp;
  logic [Units-1:0] awake;
  logic dispatch_busy, lanes_busy;
  rns_description_t rns_description;

  zpka_axi_pkg::lite_req_t bus_req;
  zpka_axi_pkg::lite_rsp_t bus_rsp;
  zpka_axi_pkg::access_t access;
  logic stall;
  logic [31:0] read_data, write_mask;
  logic [5:0] unused_regs;
  logic unused_prot;

  assign bus_req = '{
          awvalid: s_axi_awvalid,
          awaddr: s_axi_awaddr,
          wvalid: s_axi_wvalid,
          wdata: s_axi_wdata,
          wstrb: s_axi_wstrb,
          bready: s_axi_bready,
          arvalid: s_axi_arvalid,
          araddr: s_axi_araddr,
          rready: s_axi_rready
      };
  assign {s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid, s_axi_rdata} =
      bus_rsp;
  assign {s_axi_bresp, s_axi_rresp} = '0;
  assign unused_prot = ^{s_axi_awprot, s_axi_arprot};

  zpka_axi_lite u_port (
      .clk_i,
      .rst_i(rst_q),
      .bus_i(bus_req),
      .bus_o(bus_rsp),
      .access_o(access),
      .stall_i(stall),
      .read_data_i(read_data)
  );

  for (genvar i = 0; i < 32; i++) begin : gen_write_mask
    assign write_mask[i] = access.strobes[i/8];
  end

  // The block stalls only in the cycle after a read, and reports no errors.
  zpka_regs u_regs (
      .clk(clk_i),
      .rst(regs_rst_q),
      .s_cpuif_req(1'b1),
      .s_cpuif_req_is_wr(access.write),
      .s_cpuif_addr(access.addr),
      .s_cpuif_wr_data(access.data),
      .s_cpuif_wr_biten(write_mask),
      .s_cpuif_req_stall_wr(unused_regs[0]),
      .s_cpuif_req_stall_rd(unused_regs[1]),
      .s_cpuif_rd_ack(unused_regs[4]),
      .s_cpuif_rd_err(unused_regs[2]),
      .s_cpuif_rd_data(read_data),
      .s_cpuif_wr_ack(unused_regs[5]),
      .s_cpuif_wr_err(unused_regs[3]),
      .hwif_in(to_regs),
      .hwif_out(from_regs)
  );

  zpka_dispatch #(
      .Units(Units),
      .Lanes(Lanes),
      .Cells(Multiplier == 0 ? Cells : 0),
      .LaneMaxBits(Multiplier == 0 ? zpka_lane_pkg::MaxBits : CoreBits),
      .MplDigitBits(MplDigitBits),
      .MplMaxBits(MplMaxBits)
  ) u_dispatch (
      .clk_i,
      .rst_i  (rst_q),
      .regs_i (from_regs),
      .regs_o (to_regs),
      .word_i (access.data),
      .whole_i(access.whole),
      .stall_o(stall),
      .irq_o,
      .busy_o (dispatch_busy),
      .rns_i  (rns_description),
      .req_o  (req),
      .rsp_i  (rsp),
      .awake_o(awake)
  );

  if (Lanes > 0) begin : gen_coprocessor
    logic [Lanes/2-1:0] busy;
    assign lanes_busy = |busy;

    for (genvar pair = 0; pair < Lanes / 2; pair++) begin : gen_pairs
      zpka_lane_pair #(
          .Multiplier(Multiplier),
          .CoreBits(CoreBits),
          .MaluDigitBits(MaluDigitBits),
          .Cells(Cells),
          .LutCells(LutCells)
      ) u_pair (
          .clk_i,
          .req_i  (req[2*pair+:2]),
          .rsp_o  (rsp[2*pair+:2]),
          .awake_i(awake[2*pair+:2]),
          .busy_o (busy[pair])
      );
    end
  end else begin : gen_no_coprocessor
    assign lanes_busy = 1'b0;
  end

  if (MplDigitBits > 0) begin : gen_mpl
    logic clk;

    zpka_clock_gate u_gate (
        .clk_i,
        .enable_i(awake[Lanes]),
        .clk_o(clk)
    );

    zpka_mpl #(
        .DigitBits(MplDigitBits),
        .MaxBits  (MplMaxBits)
    ) u_mpl (
        .clk_i(clk),
        .rst_i(rst_q),
        .req_i(req[Lanes]),
        .rsp_o(rsp[Lanes])
    );
  end

  if (RnsUnits > 0) begin : gen_rns
    logic clk;

    zpka_clock_gate u_gate (
        .clk_i,
        .enable_i(awake[Units-1]),
        .clk_o(clk)
    );

    zpka_rns u_rns (
        .clk_i(clk),
        .req_i(req[Units-1]),
        .rsp_o(rsp[Units-1]),
        .description_o(rns_description)
    );
  end else begin : gen_no_rns
    assign rns_description = '0;
  end

  assign busy_o = dispatch_busy || lanes_busy;

endmodule
