// SPDX-License-Identifier: MIT

// Packs a job's operands into the buffer, each from a fresh limb, and lists them in its first limbs.
//
// An entry of the list is the place of the operand's top bit in its limb, its length in bits, and
// the address of its last limb. A first entry tells where operands begin, and gives as its length the
// bits that a pass takes from a factor. So the same programs serve any number of cells.
//
// A job that opens without a wipe gets a second list, and its operands go to the second half.
module zpka_loader
  import zpka_pkg::*;
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Cells = 9
) (
    input logic         clk_i,
    input logic         wipe_i,
    input buffer_addr_t wipe_addr_i,
    input logic         joined_i,     // The job may fill both lanes' halves.

    input logic open_i,
    input logic bit_valid_i,
    input logic bit_value_i,
    input logic bit_last_i,

    output buffer_access_t access_o,
    output buffer_addr_t   fence_o,    // The last limb of the third operand.
    output logic           overflow_o  // An operand is too long, or together they are.
);

  localparam int unsigned AddrBits = $bits(buffer_addr_t);

  // Past any list that RSA takes. As NextList in pl/programs/rsa.zp.
  localparam int unsigned SecondList = 42;

  localparam int unsigned FourthEntry = 12;

  limb_t limb_q, next_bit_q;  // The second is one-hot.
  bit_index_t top_q;
  length_t length_q;
  logic [AddrBits:0] limb_count_q;
  buffer_addr_t limb_addr;
  logic [$clog2(ListLimbs):0] list_addr_q;
  logic flushes, flush_q, ended_q, writes_q, wipe_q, restart_q, heading_q, rewind_q, second_q;
  logic [2:0] listing_q;

  // Each limit is a power of two, so a counter's top bit tells that it is passed.
  logic too_long, too_many, too_much, exceeds_q;
  assign too_long  = bit_valid_i && length_q[$clog2(MaxBits)];
  assign too_many  = list_addr_q[$clog2(ListLimbs)];
  assign too_much  = joined_i && !second_q ? limb_count_q[AddrBits] : limb_count_q[AddrBits-1];
  assign limb_addr = limb_count_q[AddrBits-1:0] | {second_q, (AddrBits - 1)'(0)};

  assign flushes   = bit_valid_i && (bit_last_i || next_bit_q[LimbBits-1]);

  // List entries and limbs take turns, so they can simply be merged.
  limb_t   listed;
  length_t length;
  assign length = length_q | (heading_q ? length_t'(DigitBits * Cells) : '0);
  assign listed = (listing_q[0] ? limb_t'(top_q) : '0) | (listing_q[1] ? limb_t'(length) : '0) |
      (listing_q[2] ? limb_t'(limb_addr) : '0);

  always_ff @(posedge clk_i) begin
    access_o.write <= writes_q;
    access_o.addr  <= wipe_q ? wipe_addr_i : flush_q ? limb_addr : buffer_addr_t'(list_addr_q);
    access_o.data  <= (flush_q ? limb_q : '0) | listed;
  end

  always_ff @(posedge clk_i) begin
    wipe_q <= wipe_i;
    restart_q <= wipe_i || listing_q[1];
    flush_q <= flushes;
    writes_q <= wipe_i || flushes || ended_q || listing_q[1:0] != '0;
    ended_q <= open_i || (bit_valid_i && bit_last_i);
    listing_q <= {listing_q[1:0], ended_q};

    if (bit_valid_i) begin
      limb_q <= (next_bit_q[0] ? '0 : limb_q) | (bit_value_i ? next_bit_q : '0);
      next_bit_q <= {next_bit_q[LimbBits-2:0], next_bit_q[LimbBits-1]};
      top_q <= next_bit_q[0] ? '0 : top_q + 1'b1;
      length_q <= length_q + 1'b1;
      if (next_bit_q[0]) limb_count_q <= limb_count_q + 1'b1;
    end
    if (list_addr_q < $bits(list_addr_q)'(FourthEntry)) fence_o <= limb_addr;
    if (listing_q != '0) list_addr_q <= list_addr_q + 1'b1;
    if (restart_q) begin
      next_bit_q <= limb_t'(1);
      length_q   <= '0;
      heading_q  <= wipe_q;
    end

    exceeds_q <= too_long || too_much;
    if (exceeds_q || too_many) overflow_o <= 1'b1;

    rewind_q <= wipe_i || (open_i && !heading_q);
    if (rewind_q) begin
      list_addr_q <= wipe_q ? '0 : $bits(list_addr_q)'(SecondList);
      limb_count_q <= $bits(limb_count_q)'(ListLimbs - 1);
      second_q <= !wipe_q;
    end
    if (wipe_q) {limb_q, top_q, flush_q, ended_q, listing_q, overflow_o} <= '0;
  end

endmodule
