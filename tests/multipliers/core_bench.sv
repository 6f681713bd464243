// SPDX-License-Identifier: MIT

// Gives the core that `CORE names the same pins as any other, for core_bench.cpp.
module core_bench
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578,
    parameter int unsigned Ports = 1
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  logic [1:0][127:0] in_i,
    output logic [1:0][ 31:0] out_o
);

  core_req_t [Ports-1:0] req;
  core_rsp_t [Ports-1:0] rsp;

  logic unused_in;
  assign unused_in = ^in_i;

  always_comb begin
    for (int port = 0; port < Ports; port++) req[port] = in_i[port][$bits(core_req_t)-1:0];
  end

  always_comb begin
    out_o = '0;
    for (int port = 0; port < Ports; port++) out_o[port] = 32'(rsp[port]);
  end

`ifdef MALU_ROWS
  zpka_malu #(
      .Width(Width),
      .Rows (`MALU_ROWS)
  ) u_core (
      .clk_i,
      .clear_i,
      .req_i(req),
      .s_i(in_i[0][$bits(core_req_t)+:WordBits]),
      .propagate_i(in_i[0][$bits(core_req_t)+WordBits]),
      .rsp_o(rsp)
  );
`else
  `CORE #(
      .Width(Width)
  ) u_core (
      .clk_i,
      .clear_i,
      .req_i(req),
      .rsp_o(rsp)
  );
`endif

endmodule
