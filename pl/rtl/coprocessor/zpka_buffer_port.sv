// SPDX-License-Identifier: MIT

// A lane's port to the job buffer. The loader, the sequencer, the adder and the result's reader use
// it, never two at once.
//
// Loads and result bits past the range last sought are zero, and stores there are dropped.
//
// A stray write to an input that is yet to be read would have good parity, and pass every check. So
// a write after a read-only seek counts as damage.
//
// A built-in program's result lies in its first three operands, and a checked job's key behind them.
// The fence between them comes from the loader, so no one fault can move both it and the range.
module zpka_buffer_port
  import zpka_lane_pkg::*;
(
    input logic clk_i,
    input logic wipe_i,
    input logic confined_i,  // Addresses stay in one half of the buffer:
    input logic side_i,  // this one.

    input buffer_access_t loader_i,
    input seek_t          seek_i,

    input  logic  load_i,    // At most every other cycle, as is `store_i`.
    output limb_t loaded_o,  // Two cycles later.
    input  logic  store_i,
    input  limb_t stored_i,

    output logic sought_bit_o,  // Five cycles after `seek_i`.

    input logic         fenced_i,
    input buffer_addr_t fence_i,

    input  logic pull_i,
    output logic pull_valid_o,
    output logic pull_value_o,

    output buffer_access_t buffer_o,
    input limb_t buffer_i,
    input logic bad_parity_i,  // Five cycles after the address.
    input logic bad_instruction_i,
    output logic damaged_o  // Bad parity, a stray write or a result past the fence. Until the wipe.
);

  localparam int unsigned AddrBits = $bits(buffer_addr_t);

  // The extra bit sticks, or the address would wrap back into the range.
  logic [AddrBits:0] addr_q, next_addr_q, new_addr, unused_distance;
  buffer_addr_t last_q;
  limb_t data_q;
  logic half_q, writes_q, steps_q, sets, in_range, at_last_q, has_room_q, limb_ends_q;
  bit_index_t position_q;

  // Bit n belongs to the address of n cycles ago.
  logic [5:1] in_range_q, pull_q, used_q;
  logic [7:1] sought_q;
  bit_index_t [2:1] positions_q;
  logic pulled_q, past_fence_q, read_only_q, trespasses_q;

  // The highest octal digit that differs decides. Each takes one LUT.
  logic [3:0][2:0] last_octal, fence_octal;
  logic [3:0] above_q, below_q, unused_lead;
  logic past_fence;
  assign last_octal = $bits(last_octal)'(last_q);
  assign fence_octal = $bits(fence_octal)'(fence_i);
  assign {past_fence, unused_lead} = {1'b0, below_q} - {1'b0, above_q};

  assign loaded_o = in_range_q[2] ? buffer_i : '0;
  assign buffer_o = '{write: writes_q, addr: {half_q, addr_q[AddrBits-2:0]}, data: data_q};

  assign sets = loader_i.write || seek_i.valid;
  assign new_addr = !sets ? next_addr_q : {1'b0, loader_i.write ? loader_i.addr : seek_i.first};
  assign {in_range, unused_distance} = {2'b10, last_q} - {1'b0, addr_q};

  always_ff @(posedge clk_i) begin
    writes_q <= loader_i.write || (store_i && has_room_q);
    data_q <= loader_i.write ? loader_i.data : stored_i;

    // Known a cycle before `in_range_q`, in time for the next store.
    at_last_q <= buffer_addr_t'(addr_q) == last_q;
    has_room_q <= in_range_q[1] && !(steps_q && at_last_q);

    steps_q <= load_i || store_i;

    // Steps are at least two cycles apart.
    next_addr_q <= {1'b0, addr_q[AddrBits-1:0]} + 1'b1;
    if (sets || steps_q || (pull_i && limb_ends_q)) begin
      addr_q <= new_addr | {addr_q[AddrBits] && !sets, buffer_addr_t'(0)};
      half_q <= new_addr[AddrBits-1];
    end
    if (confined_i) half_q <= side_i;

    if (pull_i) begin
      position_q  <= limb_ends_q ? '0 : position_q + 1'b1;
      limb_ends_q <= position_q == bit_index_t'(LimbBits - 2);
    end
    if (seek_i.valid) begin
      last_q <= seek_i.last;
      position_q <= seek_i.position;
      limb_ends_q <= 1'b0;
    end

    in_range_q <= {in_range_q[4:1], in_range};
    pull_q <= {pull_q[4:1], pull_i};
    positions_q <= {positions_q[1], position_q};
    pulled_q <= sought_bit_o && in_range_q[4];

    // Any other read may meet a write, and means nothing.
    used_q <= {used_q[4:1], load_i || pull_i};
    sought_q <= {sought_q[6:1], seek_i.valid};
    if (bad_parity_i && (sought_q[7] || (used_q[5] && in_range_q[5]))) damaged_o <= 1'b1;
    for (int i = 0; i < 4; i++) begin
      above_q[i] <= last_octal[i] > fence_octal[i];
      below_q[i] <= last_octal[i] < fence_octal[i];
    end
    past_fence_q <= past_fence;
    if (sets) read_only_q <= !loader_i.write && seek_i.read_only;
    trespasses_q <= (pull_i && fenced_i && past_fence_q) || (writes_q && read_only_q);
    if (bad_instruction_i || trespasses_q) damaged_o <= 1'b1;

    if (wipe_i) {last_q, damaged_o} <= '0;
  end

  assign pull_valid_o = pull_q[5];
  assign pull_value_o = pulled_q && !bad_parity_i && !damaged_o;

  zpka_bit_picker #(
      .Width(LimbBits)
  ) u_pick_bit (
      .clk_i,
      .word_i (buffer_i),
      .place_i(positions_q[2]),
      .bit_o  (sought_bit_o)
  );

endmodule
