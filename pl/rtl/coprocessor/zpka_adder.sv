// SPDX-License-Identifier: MIT

// Runs every instruction on long numbers but the product, each in one pass, beside the multiplier.
//
// Stage n holds the word that was requested n cycles ago.
module zpka_adder
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
(
    input logic   clk_i,
    input logic   stop_i,
    input logic   wipe_i,
    input logic   phase_i,
    input count_t limbs_i,

    input  logic      valid_i,
    output logic      ready_o,     // The other inputs count in the cycle after.
    input  sum_mode_t mode_i,
    input  places_t   places_i,
    input  scalar_t   power_i,     // But this one with `valid_i`.
    input  names_t    names_i,
    output logic      conflict_o,
    output logic      idle_o,
    output logic      zero_o,      // The last result was zero; valid when idle.

    output read_t     read_o,
    input  operands_t operands_i,
    input  logic      a_flag_i,
    input  logic      b_flag_i,
    output write_t    write_o,
    output logic      flag_o,

    output logic  load_o,    // Asks for the buffer's next limb,
    input  limb_t loaded_i,  // which comes two cycles later.
    output logic  store_o    // `write_o.data` goes to the buffer.
);

  localparam int unsigned ResultStage = ReadCycles + 5;
  // The earliest stage from which a dependent instruction finds the last word's flag in place.
  localparam int unsigned ReleaseStage = ResultStage - 4;

  logic accepted_q, free, active, first, last, full, empty;
  logic [ResultStage:1] active_q, first_q, store_q;
  logic [ReleaseStage:1] last_q;
  sum_mode_t mode_q;
  sum_mode_t [ReadCycles:1] modes_q;
  place_t a_q, b_q, oldest;
  limb_index_t limb;
  word_t result, loaded_high_q, power_word_q, extra_q;

  // The wanted bit's place, counted from the requested word. Past that bit it wraps out of reach.
  // It is kept inverted, since counting up makes a faster carry chain.
  scalar_t power, inverted_power_q, offered_power_q;
  assign power = ~inverted_power_q;
  logic [4:0] power_low_q;
  logic power_near_q, takes_power_q;

  logic unused_second_inverse;
  assign unused_second_inverse = places_i.second_inverse;

  assign read_o = '{a: a_q, b: b_q, second_inverse: 1'b0, limb: limb};
  assign load_o = active && mode_q.load && phase_i;
  assign store_o = write_o.valid && store_q[ResultStage];

  always_ff @(posedge clk_i) begin
    ready_o <= free && !full;
    // A wipe looks like a run of empty instructions, which replace what the last ones left.
    accepted_q <= (valid_i && ready_o) || wipe_i;
    idle_o <= empty && !active_q[ResultStage-1] && !active_q[ResultStage];
    active_q <= {active_q[ResultStage-1:1], active};
    first_q <= {first_q[ResultStage-1:1], first};
    store_q <= {store_q[ResultStage-1:1], mode_q.store};
    last_q <= {last_q[ReleaseStage-1:1], last};
    modes_q <= {modes_q[ReadCycles-1:1], active ? mode_q : '0};

    if (accepted_q) {mode_q, a_q, b_q} <= {mode_i, places_i.a, places_i.b};
    offered_power_q <= power_i;
    takes_power_q <= ready_o || wipe_i;
    // Choosing before adding puts the multiplexer in the carry chain's own LUTs.
    inverted_power_q <= (takes_power_q ? '0 : scalar_t'(WordBits)) +
        (takes_power_q ? ~offered_power_q : inverted_power_q);

    power_near_q <= active && mode_q.power_of_two && power >> $bits(power_low_q) == '0;
    power_low_q <= power[4:0];
    power_word_q <= word_t'(power_near_q) << power_low_q;

    loaded_high_q <= loaded_i[LimbBits-1:WordBits];
    extra_q <= !modes_q[2].load ? power_word_q : phase_i ? loaded_i[WordBits-1:0] : loaded_high_q;

    if (active_q[ResultStage]) zero_o <= (zero_o || first_q[ResultStage]) && result == '0;
    if (stop_i) zero_o <= 1'b0;
  end

  zpka_frame_counter u_frames (
      .clk_i,
      .stop_i,
      .high_i  (!phase_i),
      .limbs_i,
      .launch_i(accepted_q),
      .free_o  (free),
      .active_o(active),
      .first_o (first),
      .last_o  (last),
      .limb_o  (limb)
  );

  zpka_sum_pipeline u_sum (
      .clk_i,
      .first_i (first_q[ReadCycles]),
      .last_i  (last_q[ReadCycles]),
      .mode_i  (modes_q[ReadCycles]),
      .operands_i,
      .extra_i (extra_q),
      .a_flag_i,
      .b_flag_i,
      .result_o(result),
      .flag_o
  );

  zpka_scoreboard #(
      .Depth(2)
  ) u_scoreboard (
      .clk_i,
      .stop_i,
      .push_i(accepted_q),
      .place_i(places_i.d),
      .pop_i(last_q[ReleaseStage]),
      .oldest_o(oldest),
      .full_o(full),
      .empty_o(empty),
      .names_i,
      .conflict_o
  );

  zpka_result_writer u_writer (
      .clk_i,
      .stop_i,
      .valid_i(active_q[ResultStage]),
      .first_i(first_q[ResultStage]),
      .place_i(oldest),
      .word_i (result),
      .write_o
  );

endmodule
