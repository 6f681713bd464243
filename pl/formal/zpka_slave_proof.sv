// SPDX-License-Identifier: MIT

// The AXI4-Lite slave, with the real units behind it, under any master that obeys the protocol.
// It starts in any state, so later resets are covered too.
module zpka_slave_proof
  import zpka_axi_pkg::*;
#(
    parameter int unsigned PortCycles  = 12,   // From an access to its answer, beside stalls.
    parameter int unsigned StallCycles = 44,   // Of a stall, before or after a wait for a wipe.
    parameter int unsigned WipeCycles  = 4130  // From the last write to the end of that wait.
) (
    input logic      clk_i,
    input lite_req_t req_i
);

  `define TOP u_top.u_zpka
  `define PORT `TOP.u_port
  `define LINK `TOP.u_dispatch.u_link
  `define PAIR `TOP.gen_coprocessor.gen_pairs[0].u_pair
  `define WIPER `TOP.gen_mpl.u_mpl.u_wiper

  lite_rsp_t rsp;
  logic rst, okay, master_obeys, slave_obeys, slave_steady, slave_answers, one_at_a_time;
  logic [2:0] released;

  zpka_on_a_bus u_top (
      .clk_i,
      .rst_i(1'b0),
      .req_i,
      .rsp_o(rsp),
      .okay_o(okay),
      .irq_o(),
      .rst_o(rst),
      .released_o(released)
  );

  zpka_axi_lite_rules #(
      .Patience(PortCycles)
  ) u_rules (
      .clk_i,
      .rst_i(rst),
      .req_i,
      .rsp_i(rsp),
      .excused_i(`TOP.stall),
      .master_obeys_o(master_obeys),
      .master_steady_o(),
      .slave_obeys_o(slave_obeys),
      .slave_steady_o(slave_steady),
      .slave_answers_o(slave_answers),
      .one_at_a_time_o(one_at_a_time)
  );

  logic awaits_wipe, may_read;
  logic [$clog2(StallCycles+2)-1:0] stalled_q;
  logic [ $clog2(WipeCycles+2)-1:0] since_write_q;

  assign awaits_wipe = `LINK.opening_q[2] && `LINK.wiping_q;
  assign may_read = (`LINK.target_o & released) != '0;

  always_ff @(posedge clk_i) begin
    stalled_q <= !`TOP.stall || awaits_wipe || rst ? '0 : stalled_q + 1'b1;
    if (since_write_q != '1) since_write_q <= since_write_q + 1'b1;
    if (rsp.awready || rst) since_write_q <= '0;
  end

  always_comb begin
    if (!rst) begin
      offers_stand : assume (master_obeys);

      obeys_the_protocol : assert (slave_obeys && okay && one_at_a_time);
      wide_data_stays : assert (slave_steady);
      answers_in_time : assert (slave_answers);
      deep_stalls_end : assert (stalled_q <= StallCycles);
      wide_wipes_end : assert (!awaits_wipe || since_write_q <= WipeCycles);
      wide_result_is_zero_unless_released : assert (may_read || `LINK.result_o == '0);
    end
  end

  // A write reaches a unit's wipe counter within this time.
  localparam int unsigned ClearCycles = 8;

  for (genvar lane = 0; lane < 2; lane++) begin : gen_lanes
    `define CONTROL `PAIR.gen_lanes[lane].u_lane.u_control

    always_comb begin
      if (!rst) begin
        no_job_runs_before_the_wipe_ends : assert (`CONTROL.stop_o || !`CONTROL.wipe_o);

        // From here on these are lemmas, on which the inductions rest.
        wide_lane_sweeps_on :
        assert (!`CONTROL.wipe_o ||
            (`CONTROL.count_q <= 4112 && since_write_q <= `CONTROL.count_q + ClearCycles));
        wide_buffer_comes_first :
        assert (!`CONTROL.wipe_buffer_o || (`CONTROL.wipe_o && `CONTROL.count_q <= 1040));
      end
    end
  end

  logic [9:0] mpl_count;
  logic [6:0] pulled_q;
  logic rests, read_on_q;

  assign mpl_count = {`WIPER.index_o, `WIPER.constant_o};
  assign rests = !`TOP.stall || awaits_wipe;

  always_ff @(posedge clk_i) begin
    pulled_q <= {pulled_q[5:0], `TOP.req[0].pull || `TOP.req[1].pull || `TOP.req[2].pull};
    if (rst) pulled_q <= '0;
    read_on_q <= may_read && `LINK.receiving_q && !`LINK.command_i.any;
  end

  always_comb begin
    if (!rst) begin
      one_access_at_a_time :
      assert ($countones(
          {`PORT.idle_q, rsp.awready, rsp.arready, `PORT.accessing_q, `PORT.reading_q, rsp.bvalid,
          rsp.rvalid}
      ) == 1);
      a_running_job_is_not_released :
      assert (({u_top.gen_units[2].running_q, u_top.gen_units[1].running_q,
          u_top.gen_units[0].running_q} & released) == '0);
      one_unit_at_a_time : assert ($countones(`LINK.target_o) <= 1);
      deep_one_direction_at_a_time : assert (!(`LINK.sending_q && `LINK.receiving_q));
      receives_from_a_unit : assert (!`LINK.receiving_q || `LINK.target_o != '0);
      slots_know_what_is_released :
      assert ({`TOP.u_dispatch.gen_slots[2].u_slot.readable_q,
          `TOP.u_dispatch.gen_slots[1].u_slot.readable_q,
          `TOP.u_dispatch.gen_slots[0].u_slot.readable_q} == released);
      a_released_unit_is_taken : assert ((released & ~`TOP.u_dispatch.taken) == '0);
      wide_mpl_sweeps_on :
      assert (!`WIPER.write_o ||
          ((mpl_count < 513 || (mpl_count == 513 && `WIPER.last_q)) &&
          since_write_q <= mpl_count + ClearCycles));

      deep_nothing_moves_at_rest :
      assert (!rests || {`LINK.sending_q, `LINK.pulling_q, `LINK.collecting_q, `LINK.bit_valid_i,
          `TOP.u_dispatch.bit_valid, pulled_q} == '0);
      deep_commands_find_it_at_rest :
      assert (!`TOP.stall || !(`LINK.command_i.any || `PORT.accessing_q || rsp.awready ||
          rsp.arready));
      deep_nothing_is_due_at_rest :
      assert (`TOP.stall || {`LINK.opening_q, `LINK.settle_q, `LINK.commanded_q, `LINK.start_q,
          `LINK.clear_q, `LINK.again_o, `LINK.pulsing_q} == '0);
      deep_bits_come_from_a_released_unit : assert (!`LINK.bit_value_i || may_read);
      deep_a_unit_stays_released : assert (!read_on_q || may_read);
    end
  end

  `undef TOP
  `undef PORT
  `undef LINK
  `undef PAIR
  `undef WIPER
  `undef CONTROL

endmodule
