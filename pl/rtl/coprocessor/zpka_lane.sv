// SPDX-License-Identifier: MIT

// One lane: a sequencer, a multiplier and an adder on their numbers, behind a unit's port.
module zpka_lane
  import zpka_pkg::*;
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
#(
    // Unless 0, products go to the pair's full-width core, which acts as one cell.
    parameter int unsigned CoreWidth = 0,
    parameter int unsigned Cells = 9,
    parameter bit LutCells = 1'b0
) (
    input logic clk_i,

    input  unit_req_t req_i,
    output unit_rsp_t rsp_o,
    output logic      busy_o,

    input logic side_i,  // Which of its pair the lane is.
    input logic joined_i,
    input role_e role_i,
    output progress_t progress_o,
    input progress_t partner_i,

    output program_access_t program_o,
    input  instruction_t    instruction_i,
    input  logic            bad_instruction_i,
    output buffer_access_t  buffer_o,
    input  limb_t           buffer_i,
    input  logic            bad_parity_i,

    output zpka_core_pkg::claim_t claim_o,
    input  zpka_core_pkg::share_t share_i
);

  logic stop, phase, wipe, wipe_buffer, clean, delayed, halt, overflow, at_sync, failed_q;
  memory_addr_t wipe_addr;
  outcome_t outcome, outcome_q;
  buffer_addr_t fence;
  pc_t entry_q, pc;
  logic own_q, own_access_q, own_write_q, checked_q, confined_q, damaged;

  count_t limbs, passes;
  places_t places;
  names_t  names;
  logic product_valid, product_ready, product_conflict, multiplier_idle, refused;
  logic sum_valid, sum_ready, sum_conflict, adder_idle, zero, a_flag, b_flag, sum_flag;
  sum_mode_t sum_mode;
  scalar_t   power;
  read_t product_read, sum_read;
  operands_t product_operands, sum_operands;
  write_t product_write, sum_write;

  buffer_access_t loader_access;
  seek_t seek;
  limb_t loaded;
  logic load, store, sought_bit, pull_valid, pull_value;

  logic in_first_half;
  assign in_first_half = !loader_access.addr[$bits(buffer_addr_t)-1];

  always_ff @(posedge clk_i) begin
    // A USER job's operands go to the lane's own instructions too, and it runs the first of them.
    own_q <= req_i.algorithm == zpka_regs_pkg::zpka_program__USER && !overflow &&
        role_i inside {RoleAlone, RoleLeader};
    own_access_q <= own_q || wipe_buffer;
    checked_q <= !own_q && !stop;
    confined_q <= !joined_i;
    own_write_q <= own_access_q && loader_access.write && in_first_half;
    entry_q <= own_q ? pc_t'(ListLimbs) : pc_t'({req_i.algorithm, overflow ? RoleRefused : role_i});

    if (halt) {failed_q, outcome_q} <= {outcome != zpka_regs_pkg::zpka_outcome__OK, outcome};
    // With a last job's OK left here, one flip of `failed_q` would end the partner's job as a success.
    if (wipe || req_i.start) begin
      {failed_q, outcome_q} <= {1'b0, zpka_regs_pkg::zpka_outcome__CHECK_FAILED};
    end
  end

  assign program_o = '{own: own_access_q, checked: checked_q, write: own_write_q, addr: pc};
  assign progress_o = '{clean: clean, at_sync: at_sync, failed: failed_q, outcome: outcome_q};
  assign rsp_o = '{
          wiping: delayed,
          done: halt,
          outcome: outcome,
          damaged: damaged,
          bit_valid: pull_valid,
          bit_value: pull_value
      };

  zpka_lane_control u_control (
      .clk_i,
      .clear_i(req_i.clear),
      .start_i(req_i.start),
      .halt_i(halt),
      .partner_clean_i(partner_i.clean),
      .clean_o(clean),
      .delayed_o(delayed),
      .stop_o(stop),
      .phase_o(phase),
      .wipe_o(wipe),
      .wipe_buffer_o(wipe_buffer),
      .wipe_addr_o(wipe_addr),
      .busy_o
  );

  // The operands may have crossed the chip.
  logic bit_valid_q, bit_value_q, bit_last_q;
  always_ff @(posedge clk_i) begin
    {bit_valid_q, bit_value_q, bit_last_q} <= {req_i.bit_valid, req_i.bit_value, req_i.bit_last};
  end

  zpka_loader #(
      .Cells(CoreWidth == 0 ? Cells : 1)
  ) u_loader (
      .clk_i,
      .wipe_i(wipe_buffer),
      .wipe_addr_i({1'b0, wipe_addr[$bits(buffer_addr_t)-2:0]}),
      .joined_i(req_i.joined),
      .open_i(req_i.open),
      .bit_valid_i(bit_valid_q),
      .bit_value_i(bit_value_q),
      .bit_last_i(bit_last_q),
      .access_o(loader_access),
      .fence_o(fence),
      .overflow_o(overflow)
  );

  zpka_buffer_port u_buffer_port (
      .clk_i,
      .wipe_i(wipe_buffer),
      .confined_i(confined_q),
      .side_i,
      .loader_i(loader_access),
      .seek_i(seek),
      .load_i(load),
      .loaded_o(loaded),
      .store_i(store),
      .stored_i(sum_write.data),
      .sought_bit_o(sought_bit),
      .fenced_i(!own_access_q),
      .fence_i(fence),
      .pull_i(req_i.pull),
      .pull_valid_o(pull_valid),
      .pull_value_o(pull_value),
      .buffer_o,
      .buffer_i,
      .bad_parity_i,
      .bad_instruction_i,
      .damaged_o(damaged)
  );

  zpka_sequencer u_sequencer (
      .clk_i,
      .stop_i(stop),
      .wipe_i(wipe),
      .wipe_name_i(6'(wipe_addr)),
      .entry_i(entry_q),
      .point_i(loader_access.write),
      .point_addr_i(loader_access.addr),
      .confined_i(own_access_q),
      .side_i,
      .damaged_i(damaged || refused),
      .pc_o(pc),
      .instruction_i,
      .halt_o(halt),
      .outcome_o(outcome),
      .at_sync_o(at_sync),
      .partner_i,
      .limbs_o(limbs),
      .passes_o(passes),
      .places_o(places),
      .names_o(names),
      .conflict_i(product_conflict || sum_conflict),
      .product_valid_o(product_valid),
      .product_ready_i(product_ready),
      .multiplier_idle_i(multiplier_idle),
      .sum_valid_o(sum_valid),
      .sum_ready_i(sum_ready),
      .sum_mode_o(sum_mode),
      .power_o(power),
      .adder_idle_i(adder_idle),
      .zero_i(zero),
      .seek_o(seek),
      .sought_scalar_i(scalar_t'(buffer_i)),
      .sought_bit_i(sought_bit)
  );

  if (CoreWidth == 0) begin : gen_ring
    zpka_multiplier #(
        .Cells(Cells),
        .LutCells(LutCells)
    ) u_multiplier (
        .clk_i,
        .stop_i(stop),
        .wipe_i(wipe),
        .phase_i(phase),
        .limbs_i(limbs),
        .passes_i(passes),
        .valid_i(product_valid),
        .ready_o(product_ready),
        .places_i(places),
        .names_i(names),
        .conflict_o(product_conflict),
        .idle_o(multiplier_idle),
        .read_o(product_read),
        .operands_i(product_operands),
        .write_o(product_write)
    );

    logic unused_share;
    assign unused_share = ^share_i;
    assign {claim_o, refused} = '0;
  end else begin : gen_core
    zpka_core_shell #(
        .Width(CoreWidth)
    ) u_multiplier (
        .clk_i,
        .stop_i(stop),
        .wipe_i(wipe),
        .phase_i(phase),
        .limbs_i(limbs),
        .passes_i(passes),
        .valid_i(product_valid),
        .ready_o(product_ready),
        .places_i(places),
        .names_i(names),
        .conflict_o(product_conflict),
        .idle_o(multiplier_idle),
        .read_o(product_read),
        .operands_i(product_operands),
        .write_o(product_write),
        .refused_o(refused),
        .claim_o,
        .share_i
    );
  end

  zpka_adder u_adder (
      .clk_i,
      .stop_i(stop),
      .wipe_i(wipe),
      .phase_i(phase),
      .limbs_i(limbs),
      .valid_i(sum_valid),
      .ready_o(sum_ready),
      .mode_i(sum_mode),
      .places_i(places),
      .power_i(power),
      .names_i(names),
      .conflict_o(sum_conflict),
      .idle_o(adder_idle),
      .zero_o(zero),
      .read_o(sum_read),
      .operands_i(sum_operands),
      .a_flag_i(a_flag),
      .b_flag_i(b_flag),
      .write_o(sum_write),
      .flag_o(sum_flag),
      .load_o(load),
      .loaded_i(loaded),
      .store_o(store)
  );

  zpka_numbers u_numbers (
      .clk_i,
      .phase_i(phase),
      .wipe_i(wipe),
      .wipe_addr_i(wipe_addr),
      .product_read_i(product_read),
      .product_operands_o(product_operands),
      .product_write_i(product_write),
      .sum_read_i(sum_read),
      .sum_operands_o(sum_operands),
      .a_flag_o(a_flag),
      .b_flag_o(b_flag),
      .sum_write_i(sum_write),
      .sum_flag_i(sum_flag)
  );

endmodule
