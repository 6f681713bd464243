// SPDX-License-Identifier: MIT

// The registers' side of every unit: the link, a slot for each unit, the counters and the interrupt.
module zpka_dispatch
  import zpka_pkg::*;
  import zpka_link_pkg::*;
  import zpka_regs_pkg::*;
#(
    parameter int unsigned Units = 5,
    parameter int unsigned Lanes = 4,
    // What the units say of themselves.
    parameter int unsigned Cells = 9,
    parameter int unsigned LaneMaxBits = 8192,
    parameter int unsigned MplDigitBits = 16,
    parameter int unsigned MplMaxBits = 4096
) (
    input logic clk_i,
    input logic rst_i,

    input  zpka__out_t        regs_i,
    output zpka__in_t         regs_o,
    input  logic       [31:0] word_i,   // The last word written.
    input  logic              whole_i,  // The access writes all four bytes.
    output logic              stall_o,  // No access may begin.
    output logic              irq_o,
    output logic              busy_o,

    input rns_description_t rns_i,  // Constant.

    output unit_req_t [Units-1:0] req_o,
    input  unit_rsp_t [Units-1:0] rsp_i,
    output logic      [Units-1:0] awake_o  // The unit needs its clock.
);

  command_t command, command_q;
  unit_req_t link_req;
  logic [31:0] word;
  logic link_again, link_busy, link_bit_valid_q, link_bit_value_q;
  logic [Units-1:0] selected_q, target, bit_valid, bit_value;
  logic [Units-1:0] taken, joins_next, wiping, working, finished, done;
  report_t reports[Units];

  // A command must write a whole word.
  always_comb begin
    command = '0;
    command.open = regs_i.open.algorithm.swacc && whole_i;
    command.again = regs_i.again.go.swacc && whole_i;
    command.send = regs_i.send.bits.swacc && whole_i;
    command.start = regs_i.start.go.swacc && whole_i;
    command.receive = regs_i.receive.go.swacc && whole_i;
    command.clear = regs_i.clear.go.swacc && whole_i;
    command.write = regs_i.data.word.swacc && whole_i;
    command.read = regs_i.result.word.swacc;
    command.any = command != '0;
  end

  always_ff @(posedge clk_i) begin
    selected_q <= Units'(1) << regs_i.selected.unit.value;
    command_q  <= command;
  end

  arguments_t arguments;
  assign arguments = '{
          algorithm: regs_i.open.algorithm.value,
          joined: regs_i.open.joined.value,
          bits: regs_i.send.bits.value,
          word: word_i
      };

  zpka_link #(
      .Units(Units)
  ) u_link (
      .clk_i,
      .rst_i,
      .command_i(command_q),
      .arguments_i(arguments),
      .selected_i(selected_q),
      .result_o(word),
      .target_o(target),
      .req_o(link_req),
      .again_o(link_again),
      .wiping_i(wiping),
      .bit_valid_i(link_bit_valid_q),
      .bit_value_i(link_bit_value_q),
      .busy_o(link_busy)
  );

  for (genvar unit = 0; unit < Units; unit++) begin : gen_slots
    localparam bit Leads = unit < Lanes && unit % 2 == 0;
    localparam bit Follows = unit < Lanes && unit % 2 == 1;

    zpka_slot #(
        .Leads(Leads)
    ) u_slot (
        .clk_i,
        .rst_i,
        .targeted_i(target[unit]),
        .link_i(link_req),
        .again_i(link_again),
        .bit_valid_o(bit_valid[unit]),
        .bit_value_o(bit_value[unit]),
        .lent_i(Follows && joins_next[Follows?unit-1 : unit]),
        .next_taken_i(Leads && taken[Leads?unit+1 : unit]),
        .joins_next_o(joins_next[unit]),
        .taken_o(taken[unit]),
        .report_o(reports[unit]),
        .working_o(working[unit]),
        .done_o(done[unit]),
        .wiping_o(wiping[unit]),
        .finished_o(finished[unit]),
        .req_o(req_o[unit]),
        .rsp_i(rsp_i[unit])
    );
  end

  logic [31:0] timer, jobs;
  logic [Units-1:0] uncounted_q;
  logic counts_job_q;
  report_t report, report_q;

  always_comb begin
    report = '0;
    for (int unit = 0; unit < Units; unit++) begin
      if (selected_q[unit]) report |= reports[unit];
    end
  end

  always_ff @(posedge clk_i) begin
    link_bit_valid_q <= |bit_valid;
    link_bit_value_q <= |bit_value;
    awake_o <= working | (target & {Units{link_busy}}) | {Units{rst_i}};
    irq_o <= |(done & regs_i.irq_enable.units.value[Units-1:0]);

    // Jobs that end together are counted one after another.
    uncounted_q <= (uncounted_q & (uncounted_q - 1'b1)) | finished;
    counts_job_q <= uncounted_q != '0;

    report_q <= report;

    if (rst_i) {uncounted_q, counts_job_q} <= '0;
  end

  zpka_event_counter u_timer (
      .clk_i,
      .clear_i(rst_i),
      .event_i(1'b1),
      .count_o(timer)
  );

  zpka_event_counter u_jobs (
      .clk_i,
      .clear_i(rst_i),
      .event_i(counts_job_q),
      .count_o(jobs)
  );

  assign stall_o = link_busy;
  assign busy_o  = link_busy || |awake_o || |uncounted_q || counts_job_q;

  always_comb begin
    regs_o.coprocessor.lanes.next = 8'(Lanes);
    regs_o.coprocessor.cells.next = Lanes > 0 ? 8'(Cells) : '0;
    regs_o.coprocessor.max_bits.next = Lanes > 0 ? 16'(LaneMaxBits) : '0;
    regs_o.mpl.digit_bits.next = 8'(MplDigitBits);
    regs_o.mpl.max_bits.next = MplDigitBits > 0 ? 16'(MplMaxBits) : '0;
    regs_o.rns.rowers.next = rns_i.rowers;
    regs_o.rns.channel_bits.next = rns_i.channel_bits;
    regs_o.rns.single_base.next = rns_i.single_base;
    regs_o.rns.max_bits.next = rns_i.max_bits;
    regs_o.rns_prime.word.next = rns_i.prime[regs_i.selected.unit.value[3:0]];
    regs_o.timer.cycles.next = timer;
    regs_o.jobs.count.next = jobs;
    regs_o.done.units.next = 17'(done);
    regs_o.status.state.next = report_q.state;
    regs_o.status.outcome.next = report_q.outcome;
    regs_o.status.algorithm.next = report_q.algorithm;
    regs_o.cycles.count.next = report_q.cycles[32] ? '1 : report_q.cycles[31:0];
    // Operands bypass this field, so it need never hold a secret.
    regs_o.data.word.hwclr = 1'b1;
    regs_o.result.word.next = word;
  end

endmodule
