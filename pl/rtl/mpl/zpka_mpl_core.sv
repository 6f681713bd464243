// SPDX-License-Identifier: MIT

// The bare exponentiator: the ladder, the exponent's memory and the loop over its bits.
//
// Write p, the exponent, X = R and Y = g·R (both mod p, below 2p), and start OpExponentiate. X ends
// as g^exponent·R mod p, below 2p. The core knows no bus and computes no constants.
// After a reset, wait `write_latency` cycles for the pipeline to empty.
module zpka_mpl_core
  import zpka_mpl_pkg::*;
#(
    parameter  int unsigned DigitBits  = 16,
    parameter  int unsigned MaxBits    = 4096,
    localparam int unsigned IndexWidth = index_width(DigitBits, MaxBits),
    localparam int unsigned PlaceWidth = place_width(DigitBits)
) (
    input logic clk_i,
    input logic rst_i,

    // Steady from `start_i` to `done_o`; all but `row_top_i` from five cycles earlier.
    input logic [IndexWidth-1:0] modulus_top_i,
    input logic [IndexWidth-1:0] row_top_i,  // The top of what Z multiplies.
    input logic [IndexWidth-1:0] exponent_top_i,
    input logic [PlaceWidth-1:0] exponent_place_i,  // Of the exponent's first bit in its top digit.
    input logic [DigitBits-1:0] inverse_i,  // -1/p mod β

    input  logic start_i,
    input  op_e  op_i,     // Steady from `start_i` to `done_o`.
    input  logic pick_i,   // Z is Y, not X. Steady for a step or a read.
    output logic done_o,

    // While no operation runs.
    input  target_t                  write_i,
    input  logic    [IndexWidth-1:0] write_index_i,
    input  logic    [ DigitBits-1:0] write_digit_i,
    input  logic    [IndexWidth-1:0] read_index_i,
    output logic    [ DigitBits-1:0] picked_o,       // Z, `ReadLatency` cycles after the index.
    output logic    [ DigitBits-1:0] modulus_o
);

  logic [IndexWidth-1:0] index_q;
  logic [PlaceWidth-1:0] place_q;
  logic [ DigitBits-1:0] exponent_digit;
  logic looping_q, more_q, exponent_bit, last_place_q, last_index_q, step_q, step_done;

  zpka_ram #(
      .Width(DigitBits),
      .Depth(1 << IndexWidth)
  ) u_exponent (
      .clk_i,
      .write_i     (write_i.exponent),
      .write_addr_i(write_index_i),
      .write_data_i(write_digit_i),
      .read_addr_i (index_q),
      .read_data_o (exponent_digit)
  );

  // Each step fetches the next one's bit. A step is far longer than these registers take to follow.
  zpka_bit_picker #(
      .Width(DigitBits)
  ) u_pick_bit (
      .clk_i,
      .word_i (exponent_digit),
      .place_i(place_q),
      .bit_o  (exponent_bit)
  );

  always_ff @(posedge clk_i) begin
    last_place_q <= place_q == '0;
    last_index_q <= index_q == '0;

    if (!looping_q) begin
      index_q <= exponent_top_i;
      place_q <= exponent_place_i;
    end else if (step_q) begin
      if (last_place_q) index_q <= index_q - 1'b1;
      place_q <= last_place_q ? PlaceWidth'(DigitBits - 1) : place_q - 1'b1;
    end

    if (rst_i) begin
      {looping_q, more_q, step_q, done_o} <= '0;
    end else begin
      if (start_i) looping_q <= op_i == OpExponentiate;
      else if (done_o) looping_q <= 1'b0;
      if (step_q) more_q <= looping_q && !(last_place_q && last_index_q);
      step_q <= start_i || (step_done && more_q);
      done_o <= step_done && !more_q;
    end
  end

  zpka_mpl_ladder #(
      .DigitBits (DigitBits),
      .IndexWidth(IndexWidth)
  ) u_ladder (
      .clk_i,
      .rst_i,
      .modulus_top_i,
      .row_top_i,
      .inverse_i,
      .start_i   (step_q),
      .pick_i    (looping_q ? exponent_bit : pick_i),
      .constant_i(op_i == OpConvert),
      .done_o    (step_done),
      .write_i,
      .write_index_i,
      .write_digit_i,
      .read_index_i,
      .picked_o,
      .modulus_o
  );

endmodule
