// SPDX-License-Identifier: MIT

// A pair's instructions: the built-in programs in the lower half, and a quarter for each lane's own.
//
// Only an access to the upper half can write. There, each lane confines itself to its quarter.
module zpka_program_memory
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
(
    input  logic            clk_i,
    input  program_access_t access_i     [2],
    input  limb_t           data_i       [2],
    output instruction_t    instruction_o[2]   // Two cycles after the address.
);

  logic write[2];
  logic [$bits(pc_t):0] addr[2];
  limb_t word[2];

  for (genvar lane = 0; lane < 2; lane++) begin : gen_ports
    program_access_t access;
    assign access = access_i[lane];
    assign write[lane] = access.write && access.own;
    assign addr[lane] = {access.own, access.addr};
    assign instruction_o[lane] = word[lane];
  end

  zpka_dual_ram #(
      .Width(LimbBits),
      .Depth(2 ** ($bits(pc_t) + 1)),
      .InitWords(zpka_programs_pkg::Words),
      .Init(zpka_programs_pkg::Code)
  ) u_words (
      .clk_i,
      .write_i(write),
      .addr_i(addr),
      .write_data_i(data_i),
      .read_data_o(word)
  );

endmodule
