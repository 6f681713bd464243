// SPDX-License-Identifier: MIT

// Stands in for the block RAM in proofs. It may give any data at all, unless it is known to be blank.
module zpka_ram #(
    parameter int unsigned Width = 34,
    parameter int unsigned Depth = 1024
) (
    input  logic                     clk_i,
    input  logic                     write_i,
    input  logic [$clog2(Depth)-1:0] write_addr_i,
    input  logic [        Width-1:0] write_data_i,
    input  logic [$clog2(Depth)-1:0] read_addr_i,
    output logic [        Width-1:0] read_data_o
);

  logic blank;
  logic [Width-1:0] read_q;

  zpka_sweep #(
      .AddrBits($clog2(Depth))
  ) u_sweep (
      .clk_i,
      .zeroed_i(write_i && write_data_i == '0),
      .addr_i  (write_addr_i),
      .soiled_i(write_i && write_data_i != '0),
      .blank_o (blank)
  );

  always_ff @(posedge clk_i) begin
    read_q <= blank && !(write_i && write_addr_i == read_addr_i) ? '0 : 'x;
    read_data_o <= read_q;
  end

endmodule
