// SPDX-License-Identifier: MIT

// Turns register accesses into traffic on the units' bit-serial port.
//
// A word shifts while the bus brings the next, which has to wait only if it comes early. That wait is
// bounded: one word, or after `open` one wipe.
module zpka_link
  import zpka_pkg::*;
  import zpka_link_pkg::*;
#(
    parameter int unsigned Units = 5
) (
    input logic clk_i,
    input logic rst_i,

    input  command_t               command_i,    // Pulse, never while busy.
    input  arguments_t             arguments_i,  // From the command until no longer busy.
    input  logic       [Units-1:0] selected_i,   // One-hot, or zero.
    output logic       [     31:0] result_o,     // What a read gives.
    output logic                   busy_o,       // From the cycle after a command.

    output logic      [Units-1:0] target_o,
    output unit_req_t             req_o,
    output logic                  again_o,
    input  logic      [Units-1:0] wiping_i,
    input  logic                  bit_valid_i,
    input  logic                  bit_value_i
);

  logic [Units-1:0] wanted_q;
  logic [2:0] opening_q;  // Waits in its last step while a wanted unit is wiping.
  logic exists_q, wiping_q, commanded_q, pulsing_q, open_q, start_q, clear_q;
  logic [SettleCycles-1:0] settle_q;

  logic [31:0] word_q;
  // What is left of the operand, as whole words and further bits. The words follow a little late.
  logic [LengthWidth-1:5] words_left_q;
  logic [4:0] bits_left_q;
  logic borrows_q, no_words_q;
  logic measuring_q, length_is_zero_q, length_is_one_q;
  logic operand_open_q, operand_last_q, word_last_q;
  logic [4:0] moved_q, arrived_q;  // Bits of the current word.
  logic sending_q, receiving_q, pulling_q, collecting_q, loads, fetches, collects;

  assign loads = command_i.write && operand_open_q;
  // A unit that does not exist would never answer.
  assign fetches = (command_i.receive && exists_q) || (command_i.read && receiving_q);
  assign collects = collecting_q && !(bit_valid_i && &arrived_q);
  assign result_o = receiving_q ? word_q : '0;

  always_ff @(posedge clk_i) begin : pass_commands
    exists_q <= selected_i != '0;
    if (command_i.any && !command_i.write && !command_i.read) target_o <= selected_i;
    again_o <= command_i.again;
    start_q <= command_i.start;
    clear_q <= command_i.clear;

    wanted_q <= selected_i | (arguments_i.joined ? selected_i << 1 : '0);
    wiping_q <= |(wiping_i & wanted_q);
    opening_q <= {opening_q[1] || (opening_q[2] && wiping_q), opening_q[0], command_i.open};
    open_q <= opening_q[2] && !wiping_q;

    settle_q <= settle_q >> 1;
    pulsing_q <= command_i.again || command_i.start || command_i.clear;
    if ((sending_q && operand_last_q) || opening_q != '0 || pulsing_q) settle_q <= '1;

    commanded_q <= command_i.any;
    busy_o <= command_i.any || commanded_q || sending_q || collects || settle_q[0];

    if (rst_i) {opening_q, settle_q, target_o} <= '0;
  end

  always_ff @(posedge clk_i) begin : move_bits
    // Whatever a command finds in the word register is stale, and may be secret.
    if (command_i.any) word_q <= loads ? arguments_i.word : '0;
    else if (sending_q || bit_valid_i) word_q <= {bit_value_i, word_q[31:1]};

    moved_q <= sending_q || pulling_q ? moved_q + 1'b1 : '0;
    word_last_q <= moved_q == 30;
    arrived_q <= collecting_q ? arrived_q + 5'(bit_valid_i) : '0;

    sending_q <= loads || (sending_q && !word_last_q && !operand_last_q);
    pulling_q <= fetches || (pulling_q && !word_last_q);
    collecting_q <= fetches || collects;
    if (command_i.any) {receiving_q, operand_open_q} <= {fetches, loads};

    measuring_q <= command_i.send;
    {length_is_zero_q, length_is_one_q} <= {arguments_i.bits == 0, arguments_i.bits == 1};
    borrows_q <= sending_q && bits_left_q == '0;
    if (borrows_q) words_left_q <= words_left_q - 1'b1;
    no_words_q <= words_left_q == '0;
    if (measuring_q) begin
      {words_left_q, bits_left_q} <= arguments_i.bits;
      operand_last_q <= length_is_one_q;
      operand_open_q <= !length_is_zero_q;
    end
    if (sending_q) begin
      bits_left_q <= bits_left_q - 1'b1;
      operand_last_q <= no_words_q && bits_left_q == 2;
      operand_open_q <= !operand_last_q;
    end

    if (rst_i) {sending_q, receiving_q, pulling_q, collecting_q, operand_open_q} <= '0;
  end

  assign req_o = '{
          open: open_q,
          algorithm: arguments_i.algorithm,
          joined: arguments_i.joined,
          bit_valid: sending_q,
          bit_value: word_q[0],
          bit_last: operand_last_q,
          start: start_q,
          pull: pulling_q,
          clear: clear_q
      };

endmodule
