// SPDX-License-Identifier: MIT

// Keeps one operand of a load in a small memory, and replays it by digits, lowest first.
//
// Each `next_i` yields a digit two cycles later; other cycles yield 0, as do digits past the load. The
// first request may come two cycles after `first_i`, while the load goes on.
module zpka_core_digits
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Width = 578,  // A multiple of 17.
    parameter int unsigned Bits  = 1     // At most 17.
) (
    input logic  clk_i,
    input logic  clear_i,
    input logic  valid_i,
    input logic  first_i,
    input word_t word_i,   // Zero outside a load.

    input  logic            next_i,
    output logic [Bits-1:0] digit_o
);

  localparam int unsigned AddrBits = $clog2(Width / WordBits + 2);
  typedef logic [AddrBits-1:0] addr_t;
  typedef logic [$clog2(WordBits)-1:0] offset_t;

  word_t memory[2**AddrBits];
  addr_t loaded_q, write_addr, low_addr_q, high_addr_q;
  offset_t offset_q, shift_q;
  word_t low_q, high_q;

  assign write_addr = first_i ? '0 : loaded_q;

  // A clear writes zeros round and round.
  always_ff @(posedge clk_i) begin
    if (valid_i || clear_i) begin
      memory[write_addr] <= word_i;
      loaded_q <= write_addr + 1'b1;
    end
  end

  logic crosses;
  assign crosses = int'(offset_q) >= int'(WordBits - Bits);

  always_ff @(posedge clk_i) begin
    if (next_i) offset_q <= offset_q + offset_t'(crosses ? Bits - WordBits : Bits);
    if (next_i && crosses && low_addr_q != loaded_q) begin
      {low_addr_q, high_addr_q} <= {high_addr_q, high_addr_q + 1'b1};
    end
    if (first_i || clear_i) begin
      {offset_q, low_addr_q} <= '0;
      high_addr_q <= addr_t'(1);
    end

    shift_q <= offset_q;
    low_q   <= next_i && low_addr_q < loaded_q ? memory[low_addr_q] : '0;
    high_q  <= next_i && high_addr_q < loaded_q && Bits > 1 ? memory[high_addr_q] : '0;
    digit_o <= Bits'({high_q, low_q} >> shift_q);
  end

endmodule
