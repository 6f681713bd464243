// SPDX-License-Identifier: MIT

// Stands in for the dual-port RAM in proofs. It may give any data at all, but for a page that is
// known to be blank. Port 0 can sweep the even pages, and port 1 the odd ones.
module zpka_dual_ram #(
    parameter int unsigned Width = 34,
    parameter int unsigned Depth = 1024,
    parameter int unsigned InitWords = 1,
    parameter logic [InitWords-1:0][Width-1:0] Init = '0
) (
    input  logic                     clk_i,
    input  logic                     write_i     [2],
    input  logic [$clog2(Depth)-1:0] addr_i      [2],
    input  logic [        Width-1:0] write_data_i[2],
    output logic [        Width-1:0] read_data_o [2]
);

  localparam int unsigned PageBits = Depth < 1024 ? $clog2(Depth) : 10;
  localparam int unsigned Pages = Depth >> PageBits;

  logic [Pages-1:0] blank;
  logic [1:0][Width-1:0] read_q;

  for (genvar page = 0; page < Pages; page++) begin : gen_pages
    localparam int unsigned Owner = page % 2;
    logic [1:0] writes;
    logic zeroed;

    assign writes = {
      write_i[1] && addr_i[1] >> PageBits == page, write_i[0] && addr_i[0] >> PageBits == page
    };
    assign zeroed = writes[Owner] && write_data_i[Owner] == '0;

    zpka_sweep #(
        .AddrBits(PageBits)
    ) u_sweep (
        .clk_i,
        .zeroed_i(zeroed),
        .addr_i  (PageBits'(addr_i[Owner])),
        .soiled_i(writes[1-Owner] || (writes[Owner] && !zeroed)),
        .blank_o (blank[page])
    );
  end

  for (genvar port = 0; port < 2; port++) begin : gen_ports
    logic defined;
    assign defined = !write_i[port] && !(write_i[1-port] && addr_i[0] == addr_i[1]);

    always_ff @(posedge clk_i) begin
      read_q[port] <= defined && blank[addr_i[port]>>PageBits] ? '0 : 'x;
      read_data_o[port] <= read_q[port];
    end
  end

endmodule
