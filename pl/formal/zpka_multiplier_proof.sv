// SPDX-License-Identifier: MIT

// The multiplier, built with short words and digits, gives Montgomery's product for every modulus of
// `ModulusBits` and all factors that programs may pass. It starts in any state, and is wiped.
//
// Products issue as fast as it takes them. One is followed, and the others' operands are anything.
module zpka_multiplier_proof
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Cells = 2,
    parameter int unsigned ModulusBits = 3,
    parameter int unsigned Followed = 1,
    parameter int unsigned Deadline = 100  // The cycle by which its result is written.
) (
    input logic      clk_i,
    input operands_t noise_i
);

  // The margins of pl/programs/montgomery.zp.
  localparam int unsigned Limbs = (ModulusBits + 2 * DigitBits + 2 + LimbBits - 1) / LimbBits;
  localparam int unsigned PassBits = Cells * DigitBits;
  localparam int unsigned Passes = (ModulusBits + 2 * DigitBits + 5 + PassBits - 1) / PassBits;
  localparam int unsigned RBits = Passes * PassBits - DigitBits;
  localparam int unsigned ProductLimit = 3 << ModulusBits + DigitBits - 1;
  localparam int unsigned WipeCycles = 16 + DspCellCycles * Cells;

  // These never change, and start at any value.
  logic [ModulusBits+DigitBits+1:0] x_q, y_q;
  logic [ModulusBits-1:0] any_q, modulus, inverse;
  always_ff @(posedge clk_i) {x_q, y_q, any_q} <= {x_q, y_q, any_q};

  always_comb begin
    modulus = any_q | 1 | 1 << ModulusBits - 1;
    inverse = 1;
    for (int i = 0; i < DigitBits; i++)
    inverse = {1'b0, inverse} + (inverse[0] ? modulus : '0) >> 1;
  end

  logic [7:0] cycle_q = '0;
  logic phase_q, wipe, stop, ready;
  table_index_t issued_q = '0;
  place_t place;
  read_t read;
  write_t write;
  operands_t operands;

  assign wipe  = cycle_q < WipeCycles;
  assign stop  = cycle_q < WipeCycles + 4;
  assign place = '{entry: issued_q, default: '0};

  always_ff @(posedge clk_i) begin
    cycle_q <= cycle_q + 1'b1;
    phase_q <= !phase_q && !stop;
    if (!stop && ready) issued_q <= issued_q + 1'b1;
  end

  zpka_multiplier #(
      .Cells(Cells)
  ) u_multiplier (
      .clk_i,
      .stop_i(stop),
      .wipe_i(wipe),
      .phase_i(phase_q),
      .limbs_i(count_t'(Limbs)),
      .passes_i(count_t'(Passes)),
      .valid_i(!stop),
      .ready_o(ready),
      .places_i('{d: place, a: place, b: place, second_inverse: 1'b0}),
      .names_i('0),
      .conflict_o(),
      .idle_o(),
      .read_o(read),
      .operands_i(operands),
      .write_o(write)
  );

  operands_t words;
  logic [4:0] low_bit;
  assign low_bit = {read.limb, phase_q} * 5'(WordBits);
  assign words = '{
          a: word_t'(x_q >> low_bit),
          b: word_t'(y_q >> low_bit),
          modulus: word_t'(inverse >> low_bit)
      };

  zpka_delay_line #(
      .Width ($bits(operands_t)),
      .Cycles(ReadCycles)
  ) u_memory (
      .clk_i,
      .data_i(read.a.entry == Followed ? words : noise_i),
      .data_o(operands)
  );

  limb_t [Limbs-1:0] product_q;
  logic  [Limbs-1:0] written_q = '0;

  always_ff @(posedge clk_i) begin
    if (!stop && write.valid && write.place.entry == Followed) begin
      product_q[write.limb] <= write.data;
      written_q[write.limb] <= 1'b1;
    end
  end

  logic [2*ModulusBits-1:0] x_residue, y_residue, r_residue, residue;
  assign x_residue = x_q % modulus;
  assign y_residue = y_q % modulus;
  assign r_residue = {1'b1, RBits'(0)} % modulus;
  assign residue   = product_q % modulus;

  always_comb begin
    if (cycle_q == Deadline && x_q < 2 * ProductLimit && y_q < 2 * ProductLimit) begin
      writes_every_limb : assert (written_q == '1);
      is_congruent : assert (residue * r_residue % modulus == x_residue * y_residue % modulus);
      is_a_factor_again : assert (product_q < ProductLimit);
    end
  end

endmodule
