// SPDX-License-Identifier: MIT

// Stands where `zpka_multiplier` does, and gives what one cell would, from a full-width core.
//
// The ring's product is REDC with n = 2^24 * inverse - 1, an odd multiple of the modulus, and with
// R = 2^(24 * (passes - 1)). So the programs need not know which multiplier they have. A product
// waits for its turn at the core, is loaded straight from the lane's memories, and counts as written
// once its last limb is. A lane has one under way at a time.
module zpka_core_shell
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578
) (
    input logic   clk_i,
    input logic   stop_i,
    input logic   wipe_i,
    input logic   phase_i,
    input count_t limbs_i,  // Steady unless idle.
    input count_t passes_i,

    input  logic    valid_i,
    output logic    ready_o,     // The other inputs count in the cycle after.
    input  places_t places_i,
    input  names_t  names_i,
    output logic    conflict_o,
    output logic    idle_o,
    output logic    refused_o,   // The core cannot take a product of this size.

    output read_t     read_o,
    input  operands_t operands_i,
    output write_t    write_o,

    output claim_t claim_o,
    input  share_t share_i
);

  localparam count_t MostLimbs = count_t'(Width / LimbBits);
  localparam count_t MostPasses = count_t'(Width / DigitBits + 1);

  logic asks_q, fits_q, accepted_q, launch_q, loading, written, unused_full;
  count_t digits_q;
  place_t a_q, b_q, destination;
  logic second_inverse_q;
  limb_index_t limb;
  core_req_t load;

  assign read_o  = '{a: a_q, b: b_q, second_inverse: second_inverse_q, limb: limb};
  assign claim_o = '{wanted: asks_q || launch_q || loading, awaited: !idle_o, load: load};

  always_ff @(posedge clk_i) begin
    fits_q <= limbs_i >= 2 && passes_i != 0 && passes_i <= MostPasses;
    refused_o <= valid_i && !fits_q && !stop_i;
    asks_q <= valid_i && fits_q && idle_o && !stop_i;
    ready_o <= asks_q && share_i.granted && phase_i && !launch_q;
    launch_q <= valid_i && ready_o && !stop_i;

    // A wipe replaces the places too, since a table index is a piece of an exponent.
    accepted_q <= (valid_i && ready_o) || wipe_i;
    if (accepted_q) begin
      {a_q, b_q, second_inverse_q} <= {places_i.a, places_i.b, places_i.second_inverse};
    end
    digits_q <= passes_i - 1'b1;
  end

  // A frame may be longer than the core, but no number in it is longer than R.
  zpka_core_feeder u_feeder (
      .clk_i,
      .launch_i(launch_q),
      .words_i (words_t'({limbs_i < MostLimbs ? limbs_i : MostLimbs, 1'b0})),
      .digits_i(digits_q),
      .square_i(!places_i.b.in_table && places_i.b.entry == places_i.a.entry),
      .busy_o  (loading),
      .limb_o  (limb),
      .operands_i,
      .load_o  (load)
  );

  zpka_scoreboard #(
      .Depth(2)
  ) u_scoreboard (
      .clk_i,
      .stop_i,
      .push_i(accepted_q),
      .place_i(places_i.d),
      .pop_i(written),
      .oldest_o(destination),
      .full_o(unused_full),
      .empty_o(idle_o),
      .names_i,
      .conflict_o
  );

  zpka_core_collector u_collector (
      .clk_i,
      .idle_i (idle_o),
      .phase_i,
      .limbs_i,
      .place_i(destination),
      .valid_i(share_i.valid),
      .last_i (share_i.last),
      .word_i (share_i.word),
      .write_o,
      .done_o (written)
  );

endmodule
