// SPDX-License-Identifier: MIT

// What one of the 2-slow array's two products has to itself: its operands, timing and result.
module zpka_systolic_port
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578
) (
    input  logic      clk_i,
    input  logic      clear_i,
    input  core_req_t req_i,
    output core_rsp_t rsp_o,

    output logic turn_o,    // Every other cycle, once for each step.
    input  logic blocked_i, // The first turn must not come two cycles from now.

    // A step comes two cycles after its turn, and the sweep two after the last step.
    output logic             step_o,
    output logic             a_o,
    output logic             sweep_o,
    output logic [Width-1:0] b_o,
    output logic [Width-1:0] n_o,
    input  logic [Width-1:0] x_i       // The array takes each of those a cycle later.
);

  localparam int unsigned Levels = ($clog2(Width) + 1) / 2;

  logic start, stepping, stepped, unused_draining, drained, result;
  steps_t steps, bits;
  words_t unused_words;
  logic [2*Levels-1:0] place_q;

  zpka_core_job u_job (
      .clk_i,
      .clear_i,
      .req_i,
      .ready_o(rsp_o.ready),
      .blocked_i,
      .start_o(start),
      .done_i (drained),
      .steps_o(steps),
      .words_o(unused_words),
      .bits_o (bits)
  );

  zpka_core_timer u_steps (
      .clk_i,
      .clear_i,
      .start_i (start),
      .cycles_i({steps, 1'b0}),
      .active_o(stepping),
      .last_o  (stepped)
  );

  always_ff @(posedge clk_i) begin
    turn_o  <= start || stepping && !stepped && !turn_o;
    // The result is read where the sweep is.
    place_q <= sweep_o || clear_i ? '0 : place_q + 1'b1;
  end

  zpka_delay_line #(
      .Cycles(2)
  ) u_step (
      .clk_i,
      .data_i(turn_o),
      .data_o(step_o)
  );

  zpka_delay_line #(
      .Cycles(3)
  ) u_sweep (
      .clk_i,
      .data_i(stepped),
      .data_o(sweep_o)
  );

  zpka_core_inputs #(
      .Width(Width)
  ) u_inputs (
      .clk_i,
      .clear_i,
      .req_i,
      .next_i(turn_o),
      .a_o,
      .b_o,
      .n_o
  );

  zpka_core_picker #(
      .Width (Width),
      .Levels(Levels)
  ) u_result (
      .clk_i,
      .vector_i(x_i),
      .index_i (place_q),
      .field_o (result)
  );

  zpka_core_outlet #(
      .LateCycles(3 + Levels)
  ) u_outlet (
      .clk_i,
      .clear_i,
      .start_i(stepped),
      .bits_i(bits),
      .active_o(unused_draining),
      .last_o(drained),
      .bit_i(result),
      .valid_o(rsp_o.valid),
      .word_o(rsp_o.word)
  );

endmodule
