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

  // Two levels of four-input LUTs, which need none of a LUT's slow pins.
  (* keep *) logic [7:0] same;
  logic [1:0] equal_bytes_q;
  for (genvar i = 0; i < 8; i++) begin : gen_compare
    assign same[i] = a_o[2*i+:2] == b_o[2*i+:2];
  end
  assign equal_o = &equal_bytes_q;

  always_ff @(posedge clk_i) begin
    if (write_i) registers[write_name_i] <= write_data_i;
    a_o           <= registers[a_i];
    b_o           <= immediate_i ? scalar_t'(b_i) : registers[b_i[5:0]];
    sum_o         <= a_o + (subtract_i ? ~b_o : b_o) + scalar_t'(subtract_i);
    equal_bytes_q <= {&same[7:4], &same[3:0]};
  end

endmodule
