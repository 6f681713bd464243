// SPDX-License-Identifier: MIT

// The MPL exponentiator as a unit: base^exponent mod modulus, fully reduced.
//
// The operands are the modulus (odd, at least 3, top bit set), the base and the exponent, each of up
// to `MaxBits` bits. Any other job ends at once with BAD_JOB. Cycle counts depend on lengths only.
module zpka_mpl
  import zpka_pkg::*;
  import zpka_regs_pkg::*;
  import zpka_mpl_pkg::*;
#(
    parameter int unsigned DigitBits = 16,   // k, from 2 to 64.
    parameter int unsigned MaxBits   = 4096  // The longest operand.
) (
    input  logic      clk_i,
    input  logic      rst_i,
    input  unit_req_t req_i,
    output unit_rsp_t rsp_o
);

  if (DigitBits < 2 || DigitBits > 64) begin : gen_bad_digit_bits
    $fatal(1, "DigitBits must be from 2 to 64");
  end
  if (MaxBits < 2 || MaxBits >= 2 ** LengthWidth) begin : gen_bad_max_bits
    $fatal(1, "MaxBits must be at least 2, and fit the bus's length field");
  end
  if (SettleCycles < 2) begin : gen_bad_settle_cycles
    $fatal(1, "The loader needs two idle cycles after an operand");
  end

  localparam int unsigned IndexWidth = index_width(DigitBits, MaxBits);
  typedef logic [IndexWidth-1:0] index_t;
  typedef logic [place_width(DigitBits)-1:0] place_t;
  typedef logic [DigitBits-1:0] digit_t;

  // The request may have crossed the chip.
  unit_req_t req_q;
  always_ff @(posedge clk_i) req_q <= req_i;

  // Everything else is held in reset for as long as the wipe lasts.
  logic stop, wiping, wipe_write, wipe_constant;
  index_t wipe_index;

  logic   unused_clear;
  assign unused_clear = req_q.clear;
  always_ff @(posedge clk_i) stop <= rst_i || req_i.clear;

  zpka_mpl_wiper #(
      .Digits    (max_digits(DigitBits, MaxBits)),
      .IndexWidth(IndexWidth)
  ) u_wiper (
      .clk_i,
      .start_i   (stop),
      .busy_o    (wiping),
      .write_o   (wipe_write),
      .index_o   (wipe_index),
      .constant_o(wipe_constant)
  );

  // One counter serves the operands' bits and then the result's.
  index_t index;
  place_t place;
  logic full, operand_ended;

  zpka_mpl_position #(
      .DigitBits(DigitBits),
      .MaxBits  (MaxBits)
  ) u_position (
      .clk_i,
      .restart_i(wiping || operand_ended),
      .advance_i(req_q.bit_valid || req_q.pull),
      .index_o  (index),
      .place_o  (place),
      .full_o   (full)
  );

  target_t load_write;
  index_t load_index, modulus_top, base_top, exponent_top;
  place_t exponent_place;
  digit_t load_digit;
  logic   operands_sound;

  zpka_mpl_loader #(
      .DigitBits(DigitBits),
      .MaxBits  (MaxBits)
  ) u_loader (
      .clk_i,
      .rst_i           (wiping),
      .open_i          (req_q.open),
      .bit_valid_i     (req_q.bit_valid),
      .bit_value_i     (req_q.bit_value),
      .bit_last_i      (req_q.bit_last),
      .index_i         (index),
      .place_i         (place),
      .full_i          (full),
      .restart_o       (operand_ended),
      .write_o         (load_write),
      .write_index_o   (load_index),
      .write_digit_o   (load_digit),
      .modulus_top_o   (modulus_top),
      .base_top_o      (base_top),
      .exponent_top_o  (exponent_top),
      .exponent_place_o(exponent_place),
      .sound_o         (operands_sound)
  );

  logic known_program, sound_q;

  assign known_program = req_q.algorithm == program_t'(zpka_program__MODEXP) ||
      req_q.algorithm == program_t'(zpka_program__MODEXP_PUBLIC);

  always_ff @(posedge clk_i) sound_q <= operands_sound && known_program && !req_q.joined;

  op_e op;
  index_t row_top;
  logic finished, core_start, core_done, pick, invert;
  logic adder_start, adder_done, doubling, subtract, store_x, store_y, negative;

  zpka_mpl_sequencer #(
      .DigitBits (DigitBits),
      .IndexWidth(IndexWidth)
  ) u_sequencer (
      .clk_i,
      .rst_i        (wiping),
      .start_i      (req_q.start && sound_q),
      .modulus_top_i(modulus_top),
      .base_top_i   (base_top),
      .done_o       (finished),
      .core_start_o (core_start),
      .op_o         (op),
      .pick_o       (pick),
      .row_top_o    (row_top),
      .core_done_i  (core_done),
      .adder_start_o(adder_start),
      .double_o     (doubling),
      .subtract_o   (subtract),
      .store_x_o    (store_x),
      .store_y_o    (store_y),
      .adder_done_i (adder_done),
      .negative_i   (negative),
      .invert_o     (invert)
  );

  digit_t picked, modulus, inverse, sum;
  index_t adder_index, sum_index;
  logic sum_valid;

  zpka_mpl_inverter #(
      .DigitBits(DigitBits)
  ) u_inverter (
      .clk_i,
      .rst_i    (wiping),
      .step_i   (invert),
      .modulus_i(modulus),
      .inverse_o(inverse)
  );

  zpka_mpl_adder #(
      .DigitBits (DigitBits),
      .IndexWidth(IndexWidth)
  ) u_adder (
      .clk_i,
      .rst_i        (wiping),
      .modulus_top_i(modulus_top),
      .start_i      (adder_start),
      .double_i     (doubling),
      .subtract_i   (subtract),
      .done_o       (adder_done),
      .negative_o   (negative),
      .read_index_o (adder_index),
      .picked_i     (picked),
      .modulus_i    (modulus),
      .sum_valid_o  (sum_valid),
      .sum_index_o  (sum_index),
      .sum_o        (sum)
  );

  target_t write_q;
  index_t  write_index_q;
  digit_t  write_digit_q;

  always_ff @(posedge clk_i) begin
    if (wiping) begin
      write_q       <= '{constant: wipe_constant, default: wipe_write};
      write_index_q <= wipe_index;
      write_digit_q <= '0;
    end else if (sum_valid) begin
      write_q       <= '{x: store_x, y: store_y, default: 1'b0};
      write_index_q <= sum_index;
      write_digit_q <= sum;
    end else begin
      write_q       <= load_write;
      write_index_q <= load_index;
      write_digit_q <= load_digit;
    end
  end

  zpka_mpl_core #(
      .DigitBits(DigitBits),
      .MaxBits  (MaxBits)
  ) u_core (
      .clk_i,
      .rst_i           (wiping),
      .modulus_top_i   (modulus_top),
      .row_top_i       (row_top),
      .exponent_top_i  (exponent_top),
      .exponent_place_i(exponent_place),
      .inverse_i       (inverse),
      .start_i         (core_start),
      .op_i            (op),
      .pick_i          (pick),
      .done_o          (core_done),
      .write_i         (write_q),
      .write_index_i   (write_index_q),
      .write_digit_i   (write_digit_q),
      .read_index_i    (adder_index | index),  // Each is zero while the other is in use.
      .picked_o        (picked),
      .modulus_o       (modulus)
  );

  place_t pulled_place;
  logic pulled, done_q, picked_bit;
  logic [1:0] pulled_q;

  zpka_delay_line #(
      .Width ($bits(place_t) + 1),
      .Cycles(ReadLatency)
  ) u_await_digit (
      .clk_i,
      .data_i({req_q.pull, place}),
      .data_o({pulled, pulled_place})
  );

  zpka_bit_picker #(
      .Width(DigitBits)
  ) u_pick_bit (
      .clk_i,
      .word_i (picked),
      .place_i(pulled_place),
      .bit_o  (picked_bit)
  );

  always_ff @(posedge clk_i) begin
    done_q   <= !stop && !wiping && (finished || (req_q.start && !sound_q));
    pulled_q <= {pulled_q[0], pulled};
  end

  // The last comparison is negative unless X is p, which stands for zero.
  assign rsp_o = '{
          wiping: wiping,
          done: done_q,
          outcome: outcome_t'(sound_q ? zpka_outcome__OK : zpka_outcome__BAD_JOB),
          damaged: 1'b0,
          bit_valid: pulled_q[1],
          bit_value: picked_bit && pulled_q[1] && negative
      };

endmodule
