// SPDX-License-Identifier: MIT

// The RNS unit: powers, and a ladder on x alone, in a residue number system.
//
// One design is generated for it, with either RNS Montgomery multiplication or SBMM. Those differ
// in their Rowers, tables and microcode, and in nothing here. A job that breaks the rules of
// zpka_rns_operands ends at once with BAD_JOB.
module zpka_rns
  import zpka_pkg::*;
  import zpka_regs_pkg::*;
  import zpka_rns_pkg::*;
  import zpka_rns_design_pkg::*;
(
    input  logic             clk_i,
    input  unit_req_t        req_i,
    output unit_rsp_t        rsp_o,
    output rns_description_t description_o
);

  assign description_o = '{
          rowers: 8'(Rowers),
          channel_bits: 6'(Width),
          single_base: Prime != '0,
          max_bits: 16'(MaxBits),
          prime: Prime
      };

  // The request may have crossed the chip.
  unit_req_t req_q;
  always_ff @(posedge clk_i) req_q <= req_i;

  // The wipe sweeps the operands' memory once, and meanwhile the registers several times.
  logic wiping_q;
  logic [9:0] sweep_q;

  always_ff @(posedge clk_i) begin
    if (req_q.clear) {wiping_q, sweep_q} <= {1'b1, 10'b0};
    else if (wiping_q) {wiping_q, sweep_q} <= {sweep_q != '1, sweep_q + 1'b1};
  end

  logic ladder, known, sound_q, operands_sound, unused_open;
  argument_t entry;

  assign unused_open = req_q.open;
  assign ladder = req_q.algorithm == program_t'(zpka_program__RNS_LADDER);

  always_comb begin
    known = 1'b1;
    unique case (req_q.algorithm)
      program_t'(zpka_program__MODEXP): entry = argument_t'(PowerEntry);
      program_t'(zpka_program__MODEXP_PUBLIC): entry = argument_t'(PublicPowerEntry);
      default: {known, entry} = {ladder, argument_t'(LadderEntry)};
    endcase
  end

  always_ff @(posedge clk_i) sound_q <= operands_sound && known && !req_q.joined;

  word_t word, term;
  digit_t digit, gamma;
  logic more, taken_bit, nonzero, stopped, result_valid, result_bit;
  outcome_t outcome;

  zpka_rns_sequencer u_sequencer (
      .clk_i,
      .wiping_i (wiping_q),
      .sweep_i  (address_t'(sweep_q)),
      .start_i  (req_q.start && sound_q),
      .entry_i  (entry),
      .more_i   (more),
      .bit_i    (taken_bit),
      .nonzero_i(nonzero),
      .word_o   (word),
      .term_o   (term),
      .stopped_o(stopped),
      .outcome_o(outcome)
  );

  zpka_rns_operands u_operands (
      .clk_i,
      .wiping_i      (wiping_q),
      .sweep_i       (sweep_q),
      .bit_valid_i   (req_q.bit_valid),
      .bit_value_i   (req_q.bit_value),
      .bit_last_i    (req_q.bit_last),
      .wanted_i      (ladder ? 3'd7 : 3'd3),
      .sound_o       (operands_sound),
      .word_i        (word),
      .emit_i        (term.op == OpEmit),
      .emitted_i     (gamma),
      .digit_o       (digit),
      .bit_o         (taken_bit),
      .more_o        (more),
      .nonzero_o     (nonzero),
      .pull_i        (req_q.pull),
      .result_valid_o(result_valid),
      .result_bit_o  (result_bit)
  );

  zpka_rns_datapath u_datapath (
      .clk_i,
      .term_i (term),
      .digit_i(digit),
      .gamma_o(gamma)
  );

  logic done_q;
  always_ff @(posedge clk_i) done_q <= !wiping_q && (stopped || (req_q.start && !sound_q));

  assign rsp_o = '{
          wiping: wiping_q,
          done: done_q,
          outcome: sound_q ? outcome : outcome_t'(zpka_outcome__BAD_JOB),
          damaged: 1'b0,
          bit_valid: result_valid,
          bit_value: result_bit
      };

endmodule
