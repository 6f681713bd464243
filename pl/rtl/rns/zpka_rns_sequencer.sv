// SPDX-License-Identifier: MIT

// Steps through the microcode, a word a cycle. The two words after a jump still run.
module zpka_rns_sequencer
  import zpka_rns_pkg::*;
  import zpka_rns_design_pkg::*;
(
    input logic     clk_i,
    input logic     wiping_i,  // Stops, and has the channels write zero to the register `sweep_i`.
    input address_t sweep_i,

    input logic      start_i,
    input argument_t entry_i,

    // What the jumps look at.
    input logic more_i,
    input logic bit_i,
    input logic nonzero_i,

    output word_t word_o,
    output word_t term_o,  // A cycle later, with its registers swapped; idle for a control word.

    output logic               stopped_o,  // Pulse.
    output zpka_pkg::outcome_t outcome_o
);

  localparam int unsigned Depth = Words > 1024 ? Words : 1024;
  typedef logic [$clog2(Depth)-1:0] pc_t;

  pc_t pc_q, next, return_q[2];
  logic running_q, jumps;
  logic [$bits(word_t)-1:0] fetched[2];
  argument_t argument;

  zpka_dual_ram #(
      .Width    ($bits(word_t)),
      .Depth    (Depth),
      .InitWords(Words),
      .Init     (Code)
  ) u_code (
      .clk_i,
      .write_i     ('{default: 1'b0}),
      .addr_i      ('{pc_q, '0}),
      .write_data_i('{default: '0}),
      .read_data_o (fetched)
  );

  logic unused;
  assign unused = ^{fetched[1], argument, entry_i};
  assign word_o = word_t'(fetched[0]);
  assign argument = {word_o.b, word_o.d};
  assign next = pc_q + pc_t'(running_q);

  always_comb begin
    unique case (word_o.op)
      OpJump, OpCall: jumps = 1'b1;
      OpJumpIfMore: jumps = more_i;
      OpJumpIfClear: jumps = !bit_i;
      OpJumpIfZero: jumps = !nonzero_i;
      OpJumpIfNonzero: jumps = nonzero_i;
      default: jumps = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin : step
    pc_q <= jumps ? pc_t'(argument) : next;
    stopped_o <= word_o.op == OpStop;

    if (word_o.op == OpCall) return_q <= '{next, return_q[0]};
    if (word_o.op == OpReturn) {pc_q, return_q[0]} <= {return_q[0], return_q[1]};
    if (word_o.op == OpStop) outcome_o <= zpka_pkg::outcome_t'(argument);

    if (start_i) {running_q, pc_q} <= {1'b1, pc_t'(entry_i)};
    if (wiping_i || word_o.op == OpStop) {running_q, pc_q} <= '0;
    if (wiping_i) {return_q[0], return_q[1], outcome_o} <= '0;
  end

  // A ladder's bit picks its operands by their addresses, in no time.
  function automatic address_t swapped(address_t address);
    return address ^ address_t'(bit_i && address < address_t'(SwappedRegisters));
  endfunction

  always_ff @(posedge clk_i) begin : decode
    term_o   <= word_o;
    term_o.a <= swapped(word_o.a);
    term_o.b <= word_o.constant ? word_o.b : swapped(word_o.b);
    term_o.d <= swapped(word_o.d);
    if (word_o.op > OpOne) term_o <= '0;

    // Constant 0 is zero.
    if (wiping_i) begin
      term_o <= '{op: OpOne, load: 1'b1, write: 1'b1, constant: 1'b1, d: sweep_i, default: '0};
    end
  end

endmodule
