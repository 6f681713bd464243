// SPDX-License-Identifier: MIT

// A pair of lanes in any state, joined or not, gets a `clear` and then no request. Once the wipe is
// over, the memories of the lanes that it was for hold only zeros, whatever a neighbour is running.
module zpka_wipe_proof
  import zpka_pkg::*;
#(
    parameter int unsigned Cells = 1
) (
    input logic       clk_i,
    input logic       joined_i,
    input logic [1:0] clear_i
);

  logic [3:0] step_q = 4'b0001;
  logic joined_q;
  logic [1:0] cleared_q;
  unit_req_t [1:0] req;

  // The `open` only settles whether the lanes are joined. If so, the first one's `clear` is for both.
  always_comb begin
    req = '0;
    {req[0].open, req[0].joined} = {step_q[0], step_q[0] && joined_i};
    if (step_q[1]) {req[1].clear, req[0].clear} = joined_q ? 2'b01 : clear_i;
  end

  always_ff @(posedge clk_i) begin
    step_q   <= step_q << 1;
    joined_q <= joined_i;
    if (step_q[1]) cleared_q <= joined_q ? '1 : clear_i;
  end

  zpka_lane_pair #(
      .Cells(Cells)
  ) u_pair (
      .clk_i,
      .req_i  (req),
      .rsp_o  (),
      .awake_i('1),
      .busy_o ()
  );

  for (genvar lane = 0; lane < 2; lane++) begin : gen_lanes
    `define LANE u_pair.gen_lanes[lane].u_lane

    logic watched, wipe, wipe_buffer;
    logic [12:0] count;
    assign watched = step_q == '0 && cleared_q[lane];
    assign {wipe, wipe_buffer} = {`LANE.wipe, `LANE.wipe_buffer};
    assign count = `LANE.u_control.count_q;

    // The memory is blank once `wiping` ends. Till then its sweep is at most `lag` behind.
    `define SWEPT(name, sweep, wiping, lag) \
    always_comb \
      if (watched) name : assert (sweep.blank_o || (wiping && sweep.run_q + 14'(lag) >= count));

    `SWEPT(wide_a_is_wiped, `LANE.u_numbers.u_a.u_sweep, wipe, 4)
    `SWEPT(wide_b_is_wiped, `LANE.u_numbers.u_b.u_sweep, wipe, 4)
    `SWEPT(wide_modulus_is_wiped, `LANE.u_numbers.u_modulus.u_sweep, wipe, 4)
    `SWEPT(wide_queue_is_wiped, `LANE.gen_ring.u_multiplier.u_ring.u_queue.u_sweep, wipe, 64)
    `SWEPT(wide_buffer_is_wiped, u_pair.u_buffer.u_limbs.gen_pages[lane].u_sweep, wipe_buffer, 14)
    `SWEPT(wide_parities_are_wiped, u_pair.u_buffer.u_parities.gen_pages[lane].u_sweep, wipe, 16)
    `SWEPT(wide_own_code_is_wiped, u_pair.u_programs.u_words.gen_pages[2+lane].u_sweep, wipe_buffer,
           14)

    // Their second round is the first in which nothing else can still be on its way to them.
    logic [63:0] registers_wiped;
    for (genvar i = 0; i < 64; i++) begin : gen_registers
      assign registers_wiped[i] = (wipe && count < 68 + i) ||
          {`LANE.u_sequencer.u_scalars.registers[i], `LANE.u_numbers.flags[i]} == '0;
    end

    always_comb begin
      if (watched) begin
        wide_scalars_and_flags_are_wiped : assert (registers_wiped == '1);

        // Lemmas.
        stays_stopped : assert (`LANE.stop && !`LANE.u_control.starting_q && !u_pair.joined_q);
        deep_counts :
        assert (wipe_buffer == (count <= 1040) && wipe == (count <= 4112) && count <= 4113);
      end
    end

    `undef SWEPT
    `undef LANE
  end

endmodule
