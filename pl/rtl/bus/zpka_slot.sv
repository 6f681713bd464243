// SPDX-License-Identifier: MIT

// Stands between the link and one unit, and keeps the state of the unit's job.
//
// It passes on only what the state allows. So the bus cannot change a running job, and reads
// nothing but the result of one that succeeded.
module zpka_slot
  import zpka_pkg::*;
  import zpka_link_pkg::*;
  import zpka_regs_pkg::*;
#(
    parameter bit Leads = 1'b1  // The unit is the first lane of a pair.
) (
    input logic clk_i,
    input logic rst_i,

    input  logic      targeted_i,
    input  unit_req_t link_i,
    input  logic      again_i,
    output logic      bit_valid_o,
    output logic      bit_value_o,

    input  logic lent_i,        // The lane before has joined this one to its job.
    input  logic next_taken_i,  // The lane that this one would join has a job.
    output logic taken_o,
    output logic joins_next_o,

    output report_t report_o,
    output logic    working_o,   // Running or wiping.
    output logic    wiping_o,
    output logic    done_o,
    output logic    finished_o,  // Pulse.

    output unit_req_t req_o,
    input  unit_rsp_t rsp_i
);

  logic taken_q, loading_q, running_q, readable_q, lent_q, counting_q, keeps_key_q, forgets_q;
  logic open, ends, again, begins, clear;
  outcome_t outcome_q;
  logic [32:0] cycles;

  assign open = targeted_i && link_i.open && !taken_o;
  // Any other program could be made to give out what its last job left.
  assign again = Leads && targeted_i && again_i && readable_q && keeps_key_q;
  assign begins = ((open && !(link_i.joined && next_taken_i)) || again) && !rst_i;
  assign clear = (targeted_i && !lent_q && link_i.clear) || rst_i;
  assign ends = running_q && rsp_i.done;
  assign taken_o = taken_q || lent_q;
  assign joins_next_o = taken_q && req_o.joined;
  assign working_o = running_q || wiping_o || req_o.clear;

  always_ff @(posedge clk_i) begin : pass_on
    keeps_key_q <= req_o.algorithm == zpka_program__RSA_CRT;
    req_o.open  <= begins;
    if (open) {req_o.algorithm, req_o.joined} <= {link_i.algorithm, link_i.joined};
    req_o.bit_valid <= targeted_i && loading_q && link_i.bit_valid;
    req_o.bit_value <= targeted_i && loading_q && link_i.bit_valid && link_i.bit_value;
    // Synthesis would merge plain copies, which then span the chip.
    req_o.bit_last <= targeted_i && link_i.bit_last;
    req_o.start <= targeted_i && loading_q && link_i.start;
    req_o.pull <= targeted_i && readable_q && link_i.pull;
    req_o.clear <= clear;
    forgets_q <= clear || begins;

    // The link counts on an answer to every pull.
    bit_valid_o <= readable_q ? rsp_i.bit_valid : targeted_i && link_i.pull;
    bit_value_o <= readable_q && rsp_i.bit_valid && rsp_i.bit_value;
  end

  always_ff @(posedge clk_i) begin : follow_job
    lent_q <= lent_i;
    wiping_o <= rsp_i.wiping;
    finished_o <= ends;

    // A wait for the last job's wipe is not this job's time.
    counting_q <= running_q && !rsp_i.wiping && !cycles[32];

    if (req_o.open) {taken_q, loading_q} <= '1;
    if (req_o.start) {loading_q, running_q} <= 2'b01;
    if (ends) begin
      {running_q, done_o} <= 2'b01;
      outcome_q <= rsp_i.outcome;
      readable_q <= rsp_i.outcome == zpka_outcome__OK;
    end

    if (readable_q && rsp_i.damaged) outcome_q <= zpka_outcome__CHECK_FAILED;

    if (req_o.clear) {taken_q, loading_q, running_q} <= '0;
    if (forgets_q) begin
      {done_o, readable_q, counting_q} <= '0;
      outcome_q <= zpka_outcome__NONE;
    end
  end

  zpka_event_counter #(
      .Width($bits(cycles))
  ) u_cycles (
      .clk_i,
      .clear_i(forgets_q),
      .event_i(counting_q),
      .count_o(cycles)
  );

  always_comb begin
    report_o = '{
        state: zpka_state__FREE,
        outcome: outcome_q,
        algorithm: req_o.algorithm,
        cycles: cycles
    };
    if (loading_q) report_o.state |= zpka_state__LOADING;
    if (running_q) report_o.state |= zpka_state__RUNNING;
    if (done_o) report_o.state |= zpka_state__DONE;
    if (lent_q) report_o.state |= zpka_state__JOINED;
  end

endmodule
