// SPDX-License-Identifier: MIT

// What a channel remembers: its registers, its constants and its latch. It picks a term's factors.
//
// The memories are of LUTs, since a block RAM's two cycles would come four times in every product.
module zpka_rns_channel
  import zpka_rns_pkg::*;
  import zpka_rns_design_pkg::*;
#(
    parameter int unsigned Bits = Width,
    parameter logic [Constants-1:0][Bits-1:0] Table = '0
) (
    input logic clk_i,

    input  word_t            term_i,
    input  logic  [Bits-1:0] bus_i,
    output logic  [Bits-1:0] a_o,
    output logic  [Bits-1:0] b_o,

    input  logic [Bits-1:0] next_latch_i,
    output logic [Bits-1:0] latch_o,

    input logic                write_i,
    input address_t            write_addr_i,
    input logic     [Bits-1:0] write_data_i
);

  typedef logic [$clog2(Registers)-1:0] register_t;
  typedef logic [$clog2(Constants)-1:0] constant_t;

  (* ram_style = "distributed" *) logic [Bits-1:0] registers[Registers];
  (* rom_style = "logic" *) logic [Bits-1:0] constants[2**$bits(constant_t)];
  logic [Bits-1:0] own, constant;
  logic unused;

  initial for (int i = 0; i < $size(constants); i++) constants[i] = i < Constants ? Table[i] : '0;

  assign own = registers[register_t'(term_i.a)];
  assign constant = constants[constant_t'(term_i.b)];
  assign a_o = term_i.op == OpRegister ? own : bus_i;
  assign b_o = term_i.constant ? constant : registers[register_t'(term_i.b)];
  assign unused = ^{term_i, write_addr_i};

  always_ff @(posedge clk_i) begin
    if (write_i) registers[register_t'(write_addr_i)] <= write_data_i;

    if (term_i.load) latch_o <= own;
    else if (term_i.op == OpChain) latch_o <= next_latch_i;
  end

endmodule
