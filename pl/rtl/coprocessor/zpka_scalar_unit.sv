// SPDX-License-Identifier: MIT

// The sequencer's 16-bit registers, for lengths, addresses and counts. Programs keep secrets out.
//
// Operands follow their names by a cycle, and results by two.
module zpka_scalar_unit
  import zpka_isa_pkg::*;
(
    input logic clk_i,

    input logic [5:0] a_i,
    input logic [9:0] b_i,
    input logic       immediate_i,
    input logic       subtract_i,   // With the operands.

    output scalar_t a_o,
    output scalar_t b_o,
    output scalar_t sum_o,
    output logic    equal_o,

    input logic          write_i,
    input logic    [5:0] write_name_i,
    input scalar_t       write_data_i
);

  scalar_t registers[64];

  // Two levels of LUTs. The sum's lowest bit compares the operands' already.
  logic upper_equal_q;
  (* keep *) logic [4:0] same;
  for (genvar i = 0; i < 5; i++) begin : gen_compare
    assign same[i] = a_o[3*i+1+:3] == b_o[3*i+1+:3];
  end
  assign equal_o = upper_equal_q && !sum_o[0];

  always_ff @(posedge clk_i) begin
    if (write_i) registers[write_name_i] <= write_data_i;
    a_o           <= registers[a_i];
    b_o           <= immediate_i ? scalar_t'(b_i) : registers[b_i[5:0]];
    sum_o         <= a_o + (subtract_i ? ~b_o : b_o) + scalar_t'(subtract_i);
    upper_equal_q <= &same;
  end

endmodule
