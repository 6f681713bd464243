// SPDX-License-Identifier: MIT

// A pair's instructions: the built-in programs in the lower half, and a quarter for each lane's own.
//
// Only an access to the upper half can write. There, each lane confines itself to its quarter.
//
// Built-in instructions have a parity bit. No program can see one of them change: the change lasts,
// and a check may run the same instruction as the work that it checks.
module zpka_program_memory
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
(
    input  logic            clk_i,
    input  program_access_t access_i     [2],
    input  limb_t           data_i       [2],
    output instruction_t    instruction_o[2],  // Two cycles after the address.
    output logic            bad_parity_o [2]   // Four cycles after it.
);

  typedef logic [LimbBits:0] stored_t;
  typedef stored_t [zpka_programs_pkg::Words-1:0] code_t;

  function automatic code_t code_with_parity();
    for (int i = 0; i < zpka_programs_pkg::Words; i++) begin
      code_with_parity[i] = {^zpka_programs_pkg::Code[i], zpka_programs_pkg::Code[i]};
    end
  endfunction

  logic write[2];
  logic [$bits(pc_t):0] addr[2];
  stored_t word[2];

  for (genvar lane = 0; lane < 2; lane++) begin : gen_ports
    program_access_t access;
    assign access = access_i[lane];
    assign write[lane] = access.write && access.own;
    assign addr[lane] = {access.own, access.addr};
    assign instruction_o[lane] = instruction_t'(word[lane]);

    logic [5:0] groups_q;
    always_ff @(posedge clk_i) begin
      groups_q <= group_parities(36'(word[lane]));
      bad_parity_o[lane] <= access.checked && ^groups_q;
    end
  end

  zpka_dual_ram #(
      .Width($bits(stored_t)),
      .Depth(2 ** ($bits(pc_t) + 1)),
      .InitWords(zpka_programs_pkg::Words),
      .Init(code_with_parity())
  ) u_words (
      .clk_i,
      .write_i(write),
      .addr_i(addr),
      .write_data_i('{stored_t'(data_i[0]), stored_t'(data_i[1])}),
      .read_data_o(word)
  );

endmodule
