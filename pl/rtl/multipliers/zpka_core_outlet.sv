// SPDX-License-Identifier: MIT

// Turns a bit-serial result into words. It is active for a cycle a bit, from the one after
// `start_i`, and takes each bit `LateCycles` after that bit's cycle.
module zpka_core_outlet
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned LateCycles = 1
) (
    input  logic   clk_i,
    input  logic   clear_i,
    input  logic   start_i,
    input  steps_t bits_i,
    output logic   active_o,
    output logic   last_o,

    input  logic  bit_i,
    output logic  valid_o,
    output word_t word_o
);

  logic taking;

  zpka_core_timer #(
      .Bits($bits(steps_t))
  ) u_timer (
      .clk_i,
      .clear_i,
      .start_i,
      .cycles_i(bits_i),
      .active_o,
      .last_o
  );

  zpka_delay_line #(
      .Cycles(LateCycles)
  ) u_taking (
      .clk_i,
      .data_i(active_o),
      .data_o(taking)
  );

  zpka_core_packer #(
      .Bits(1)
  ) u_packer (
      .clk_i,
      .restart_i(clear_i),
      .valid_i  (taking),
      .digit_i  (bit_i),
      .valid_o,
      .word_o
  );

endmodule
