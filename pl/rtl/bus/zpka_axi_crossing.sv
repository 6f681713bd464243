// SPDX-License-Identifier: MIT

// Carries AXI4-Lite from the bridge's clock to the accelerator's, which is no slower.
//
// It counts on the bridge's ways: one access at a time, address and data together and steady until
// the answer, and always ready for that.
module zpka_axi_crossing
  import zpka_axi_pkg::*;
(
    input  logic      bus_clk_i,
    input  logic      bus_rst_i,  // Hold it for 16 cycles.
    input  lite_req_t bus_i,
    output lite_rsp_t bus_o,

    input  logic      clk_i,
    output logic      rst_o,
    output lite_req_t core_o,
    input  lite_rsp_t core_i
);

  typedef struct packed {
    logic                 write;
    logic [AddrWidth-1:0] addr;
    logic [31:0]          data;
    logic [3:0]           strobes;
  } request_t;

  request_t sent, request;
  logic writing_q, waiting_q, requested, answered, write_q, read_q, asks;
  logic [31:0] read_data;
  (* ASYNC_REG = "TRUE" *) logic [1:0] rst_q;

  logic unused;
  assign unused = ^{bus_i.wvalid, bus_i.araddr, bus_i.bready, bus_i.rready, core_i.wready};

  assign asks = (bus_i.awvalid || bus_i.arvalid) && !bus_rst_i;
  assign sent = '{
          write: writing_q,
          addr: bus_i.awaddr,
          data: bus_i.wdata,
          strobes: bus_i.wstrb
      };
  assign bus_o = '{
          awready: 1'b1,
          wready: 1'b1,
          arready: 1'b1,
          bvalid: answered && waiting_q && writing_q,
          rvalid: answered && waiting_q && !writing_q,
          rdata: read_data
      };

  always_ff @(posedge bus_clk_i) begin
    if (asks) writing_q <= bus_i.awvalid;
    waiting_q <= asks || (waiting_q && !answered && !bus_rst_i);
  end

  zpka_handover #(
      .Width($bits(request_t))
  ) u_request (
      .from_clk_i(bus_clk_i),
      .send_i(asks),
      .data_i(sent),
      .to_clk_i(clk_i),
      .arrived_o(requested),
      .data_o(request)
  );

  assign rst_o = rst_q[1];
  assign core_o = '{
          awvalid: write_q,
          awaddr: request.addr,
          wvalid: write_q,
          wdata: request.data,
          wstrb: request.strobes,
          bready: 1'b1,
          arvalid: read_q,
          araddr: request.addr,
          rready: 1'b1
      };

  always_ff @(posedge clk_i) begin
    rst_q   <= {rst_q[0], bus_rst_i};
    write_q <= !rst_o && (requested ? request.write : write_q && !core_i.awready);
    read_q  <= !rst_o && (requested ? !request.write : read_q && !core_i.arready);
  end

  zpka_handover #(
      .Width(32)
  ) u_answer (
      .from_clk_i(clk_i),
      .send_i((core_i.bvalid || core_i.rvalid) && !rst_o),
      .data_i(core_i.rdata),
      .to_clk_i(bus_clk_i),
      .arrived_o(answered),
      .data_o(read_data)
  );

endmodule
