// SPDX-License-Identifier: MIT

// Runs a lane's program, an instruction in four cycles and a jump in eight.
//
// It hands instructions on long numbers to the multiplier or the adder, in order, and goes on without
// waiting for their results. Secret bits reach only the table index, on which no wait depends.
module zpka_sequencer
  import zpka_pkg::*;
  import zpka_regs_pkg::*;
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
(
    input logic       clk_i,
    input logic       stop_i,
    input logic       wipe_i,
    input logic [5:0] wipe_name_i,
    input pc_t        entry_i,
    input logic       point_i,       // While stopped: `pc_o` goes to this address, for a write.
    input pc_t        point_addr_i,
    input logic       confined_i,    // `pc_o` stays in one half of its range:
    input logic       side_i,        // this one.
    input logic       damaged_i,

    output pc_t          pc_o,
    input  instruction_t instruction_i, // Two cycles after `pc_o`.

    output logic     halt_o,    // Pulse.
    output outcome_t outcome_o, // With `halt_o`.

    output logic      at_sync_o,
    input  progress_t partner_i,

    output count_t  limbs_o,
    output count_t  passes_o,
    output places_t places_o,
    output names_t  names_o,
    input  logic    conflict_i,

    output logic product_valid_o,
    input  logic product_ready_i,
    input  logic multiplier_idle_i,

    output logic      sum_valid_o,
    input  logic      sum_ready_i,
    output sum_mode_t sum_mode_o,
    output scalar_t   power_o,
    input  logic      adder_idle_i,
    input  logic      zero_i,

    output seek_t   seek_o,
    input  scalar_t sought_scalar_i,
    input  logic    sought_bit_i
);

  localparam int unsigned FetchCycles = 4;
  localparam int unsigned SeekCycles = 5;
  localparam int unsigned CallDepth = 8;

  // The steps of an instruction. It stays in `deciding_q` until it may go ahead.
  logic [FetchCycles-2:0] fetching_q;
  logic reading_q, computing_q, deciding_q, executing_q;
  logic [SeekCycles-1:0] seeking_q;
  // Its last cycle, which takes the next instruction or sets the address to fetch from.
  logic advancing_q, jumping_q;

  instruction_t prefetched_q, instruction_q;
  action_t action;
  logic unblocked, unblocked_q, steps_on_q, inverts_q, equal, writing_q, pushing_q, seek_q;
  logic [5:0] written_name_q;
  scalar_t a, b, sum, written_q;
  table_index_t index_q;
  pc_t target_q, next_pc_q, return_q;
  buffer_addr_t first_q;
  pc_t stack[CallDepth];
  logic [$clog2(CallDepth)-1:0] depth_q, push_depth_q;

  assign names_o = '{
          d: number_t'(instruction_q.d),
          a: instruction_q.a,
          b: number_t'(instruction_q.b)
      };

  zpka_decoder u_decoder (
      .clk_i,
      .op_i(instruction_q.opcode),
      .names_i(names_o),
      .index_i(index_q),
      .action_o(action),
      .sum_mode_o,
      .places_o
  );

  logic issues, proceeds, less, answer_next;
  (* keep *) logic accepted, jumps;
  assign product_valid_o = deciding_q && action.product && !conflict_i;
  assign sum_valid_o = deciding_q && action.sum && !conflict_i;
  assign accepted = !conflict_i &&
      ((action.product && product_ready_i) || (action.sum && sum_ready_i));
  assign issues = deciding_q && accepted;
  assign unblocked = !action.product && !action.sum && (!action.needs_adder_idle || adder_idle_i) &&
      (!action.size || multiplier_idle_i) && (!action.sync || (at_sync_o && partner_i.at_sync));
  assign proceeds = deciding_q && unblocked_q;
  assign less = sum[$bits(sum)-1];
  assign jumps = (action.if_equal ? equal : action.if_less && less) != inverts_q;
  assign answer_next = seeking_q[SeekCycles-2];

  outcome_t verdict, failure;
  assign verdict = equal ? zpka_outcome__OK : zpka_outcome__CHECK_FAILED;
  assign failure = outcome_t'(b) > zpka_outcome__OK ? outcome_t'(b) : zpka_outcome__BAD_JOB;

  assign power_o = b;
  assign seek_o = '{
          valid: seek_q,
          read_only: action.reads_buffer || instruction_q.d[0],
          first: first_q,
          last: buffer_addr_t'(b),
          position: action.reads_buffer ? bit_index_t'(b) : '0
      };

  always_ff @(posedge clk_i) begin : step
    fetching_q <= {fetching_q[FetchCycles-3:0], jumping_q};
    reading_q <= advancing_q;
    computing_q <= reading_q;
    deciding_q <= computing_q || (deciding_q && !issues && !unblocked_q);
    executing_q <= proceeds;
    seeking_q <= {seeking_q[SeekCycles-2:0], executing_q && action.reads_buffer};
    jumping_q <= proceeds && jumps;
    advancing_q <= issues || (deciding_q && steps_on_q && !jumps) ||
        fetching_q[FetchCycles-2] || answer_next;

    // These three leave two levels of logic for the decision.
    unblocked_q <= unblocked;
    steps_on_q <= unblocked && action.own;
    inverts_q <= action.unless != (action.if_zero && zero_i);

    at_sync_o <= deciding_q && action.sync && adder_idle_i && !unblocked_q;

    prefetched_q <= instruction_i;
    if (advancing_q) instruction_q <= prefetched_q;
    next_pc_q <= pc_o + 1'b1;
    if (advancing_q || jumping_q) begin
      pc_o <= point_i ? point_addr_i : jumping_q ? target_q : next_pc_q;
    end
    if (confined_i) pc_o[$bits(pc_t)-1] <= side_i;
    return_q <= stack[depth_q];
    target_q <= action.returns ? return_q : instruction_q.d;
    // The stack is a ring, so a job may start at any depth.
    if (wipe_i || (computing_q && action.call)) depth_q <= depth_q + 1'b1;
    pushing_q <= wipe_i || (proceeds && action.call);
    // A write address has a long hold time, whose detour a read should not take.
    push_depth_q <= depth_q;
    if (pushing_q) stack[push_depth_q] <= pc_o;
    if (executing_q && action.returns) depth_q <= depth_q - 1'b1;

    // A stopped lane keeps jumping to its entry.
    if (stop_i) begin
      jumping_q <= 1'b1;
      target_q <= entry_i;
      {fetching_q, reading_q, computing_q, deciding_q, executing_q, seeking_q, advancing_q} <= '0;
      {at_sync_o, instruction_q} <= '0;
    end
  end

  always_ff @(posedge clk_i) begin : execute
    seek_q <= proceeds && action.seeks;
    first_q <= buffer_addr_t'(action.fetch ? sum : a);
    writing_q <= wipe_i || (proceeds && action.computes) || (answer_next && !action.scan);
    written_name_q <= wipe_i ? wipe_name_i : action.loop ? instruction_q.a : names_o.d;
    written_q <= action.fetch ? sought_scalar_i : action.computes ? sum : '0;

    if (executing_q && action.size) {limbs_o, passes_o} <= {count_t'(a), count_t'(b)};
    if (wipe_i) {limbs_o, passes_o} <= '0;
    if (executing_q && action.set_index) index_q <= table_index_t'(b);
    if (seeking_q[SeekCycles-1] && action.scan) index_q <= table_index_t'({index_q, sought_bit_i});

    // A lane that waits for a failed partner fails with it. No failure may pass for a success.
    halt_o <= (executing_q && action.halts) || (at_sync_o && partner_i.failed) || damaged_i;
    outcome_o <= action.sync ? partner_i.outcome : action.releases ? verdict : failure;
    if (damaged_i) outcome_o <= zpka_outcome__CHECK_FAILED;

    if (stop_i) {index_q, halt_o} <= '0;
  end

  logic unused_partner_clean;
  assign unused_partner_clean = partner_i.clean;

  zpka_scalar_unit u_scalars (
      .clk_i,
      .a_i(instruction_q.a),
      .b_i(instruction_q.b),
      .immediate_i(instruction_q.immediate),
      .subtract_i(action.subtracts),
      .a_o(a),
      .b_o(b),
      .sum_o(sum),
      .equal_o(equal),
      .write_i(writing_q),
      .write_name_i(written_name_q),
      .write_data_i(written_q | scalar_t'(action.peek && sought_bit_i))
  );

endmodule
