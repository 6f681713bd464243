// SPDX-License-Identifier: MIT

// A pair's job buffer: a port for each lane, and a parity bit for each limb.
//
// No check in a program can see an input change before it is first read, or a result after it is last
// read. Parity can. It has a memory of its own, which runs two cycles late to leave time for the sums.
module zpka_buffer
  import zpka_lane_pkg::*;
(
    input  logic           clk_i,
    input  buffer_access_t access_i    [2],
    output limb_t          data_o      [2],  // Two cycles after the address.
    output logic           bad_parity_o[2]   // Five cycles after it.
);

  localparam int unsigned Limbs = 2 ** $bits(buffer_addr_t);

  logic late_write[2];
  buffer_addr_t late_addr[2];
  logic [0:0] written_q[2], stored[2];

  for (genvar port = 0; port < 2; port++) begin : gen_ports
    logic [5:0] written_groups_q, read_groups_q;
    logic read_q;

    always_ff @(posedge clk_i) begin
      written_groups_q <= group_parities(36'(access_i[port].data));
      written_q[port] <= ^written_groups_q;
      read_groups_q <= group_parities(36'(data_o[port]));
      read_q <= ^read_groups_q;
      bad_parity_o[port] <= read_q != stored[port];
    end

    zpka_delay_line #(
        .Width (1 + $bits(buffer_addr_t)),
        .Cycles(2)
    ) u_late (
        .clk_i,
        .data_i({access_i[port].write, access_i[port].addr}),
        .data_o({late_write[port], late_addr[port]})
    );
  end

  zpka_dual_ram #(
      .Width(LimbBits),
      .Depth(Limbs)
  ) u_limbs (
      .clk_i,
      .write_i('{access_i[0].write, access_i[1].write}),
      .addr_i('{access_i[0].addr, access_i[1].addr}),
      .write_data_i('{access_i[0].data, access_i[1].data}),
      .read_data_o(data_o)
  );

  zpka_dual_ram #(
      .Width(1),
      .Depth(Limbs)
  ) u_parities (
      .clk_i,
      .write_i(late_write),
      .addr_i(late_addr),
      .write_data_i(written_q),
      .read_data_o(stored)
  );

endmodule
