// SPDX-License-Identifier: MIT

// The AXI4-Lite slave port: hands the register block one access at a time, from registers.
//
// PeakRDL's own port overlaps accesses, with logic too deep for this clock.
module zpka_axi_lite
  import zpka_axi_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  lite_req_t bus_i,
    output lite_rsp_t bus_o,

    output access_t access_o,
    input logic stall_i,  // Holds off the next access, from two cycles after one.
    input logic [31:0] read_data_i  // A cycle after the address.
);

  // No register lies here. Resting on a write to it spares the address decoder an input.
  localparam logic [RegisterWidth-1:2] Unmapped = '1;

  logic idle_q, takes_write_q, takes_read_q, wrote_q, accessing_q, reading_q, bvalid_q, rvalid_q;
  logic takes_write, takes_read;
  logic [31:0] rdata_q;
  logic [AddrWidth-1:0] addr;
  logic ready, mapped;

  assign ready = idle_q && !stall_i;
  // Reads and writes take turns.
  assign takes_write = ready && bus_i.awvalid && bus_i.wvalid && !(bus_i.arvalid && wrote_q);
  assign takes_read = ready && bus_i.arvalid && !takes_write;
  assign addr = takes_write_q ? bus_i.awaddr : bus_i.araddr;
  assign mapped = addr >> RegisterWidth == '0;

  assign bus_o = '{
          awready: takes_write_q,
          wready: takes_write_q,
          arready: takes_read_q,
          bvalid: bvalid_q,
          rvalid: rvalid_q,
          rdata: rdata_q
      };

  always_ff @(posedge clk_i) begin
    takes_write_q <= takes_write;
    takes_read_q <= takes_read;
    idle_q <= idle_q ? !takes_write && !takes_read :
        (bvalid_q && bus_i.bready) || (rvalid_q && bus_i.rready);

    accessing_q <= takes_write_q || takes_read_q;
    if (takes_write_q || takes_read_q) wrote_q <= takes_write_q;
    access_o.write <= !takes_read_q;
    access_o.addr <= {
      (takes_write_q || takes_read_q) && mapped ? addr[RegisterWidth-1:2] : Unmapped, 2'b00
    };
    if (takes_write_q) begin
      {access_o.data, access_o.strobes} <= {bus_i.wdata, bus_i.wstrb};
      access_o.whole <= &bus_i.wstrb;
    end

    reading_q <= accessing_q && !wrote_q;
    if (reading_q) rdata_q <= read_data_i;
    bvalid_q <= (accessing_q && wrote_q) || (bvalid_q && !bus_i.bready);
    rvalid_q <= reading_q || (rvalid_q && !bus_i.rready);

    if (rst_i) begin
      {takes_write_q, takes_read_q, accessing_q, reading_q, bvalid_q, rvalid_q} <= '0;
      idle_q <= 1'b1;
    end
  end

endmodule
