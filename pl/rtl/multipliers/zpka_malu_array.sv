// SPDX-License-Identifier: MIT

// The MALU's carry-save array, cut into segments so that no wire spans it.
//
// What a segment shifts out weighs `Columns` bits more than what the one below shifts out in the same
// step, so it is not needed there for `Columns / Rows` cycles. Part of that slack lets each segment
// run later than the one below: just late enough to follow the load, which thus costs no time.
//
// Each row's m waits for the row before. So the lowest segment, the *head*, which chooses them, is as
// narrow as can be, and the long rows get them from a register.
module zpka_malu_array #(
    parameter int unsigned Width = 578,
    parameter int unsigned Rows  = 4
) (
    input logic             clk_i,
    input logic             clear_i,
    input logic [Width-1:0] y_i,
    input logic [Width-1:0] n_i,
    input logic [Width-1:0] y_plus_n_i,

    input  logic            running_i,  // Low for at least two cycles between operations.
    input  logic            reduce_i,   // The array chooses m.
    input  logic [Rows-1:0] x_i,
    input  logic [Rows-1:0] m_i,
    output logic [Rows-1:0] digit_o     // A cycle later.
);

  // The head's slack is a cycle for the way up, and one for the way down.
  localparam int unsigned HeadColumns = 2 * Rows;
  localparam int unsigned SlackCycles = 34;
  localparam int unsigned Columns = SlackCycles * Rows;
  localparam int unsigned Segments = 1 + (Width - HeadColumns + Columns - 1) / Columns;

  function automatic int unsigned lowest_column(int unsigned segment);
    if (segment == 0) return 0;
    return segment == Segments ? Width : HeadColumns + (segment - 1) * Columns;
  endfunction

  typedef logic [Rows-1:0] digit_t;

  // What climbs from segment to segment.
  typedef struct packed {
    logic   running;
    logic   linked;   // What comes from above is this operation's. In the head it always is.
    digit_t x;
    digit_t m;
  } step_t;

  logic [$clog2(SlackCycles)-1:0] age_q;
  logic linked_q;
  always_ff @(posedge clk_i) begin
    age_q <= running_i ? age_q + 1'b1 : '0;
    linked_q <= running_i && (linked_q || age_q == $bits(age_q)'(SlackCycles - 1));
  end

  step_t step[Segments];
  digit_t shifted_out[Segments];

  assign step[0] = '{running: running_i, linked: linked_q, x: x_i, m: m_i};
  assign digit_o = shifted_out[0];

  for (genvar s = 0; s < Segments; s++) begin : gen_segments
    localparam int unsigned Lowest = lowest_column(s);
    localparam int unsigned Size = lowest_column(s + 1) - Lowest;

    digit_t m, from_above, digit, digit_q;

    zpka_malu_segment #(
        .Columns(Size),
        .Rows(Rows)
    ) u_segment (
        .clk_i,
        .idle_i(!step[s].running),
        .y_i(y_i[Lowest+:Size]),
        .n_i(n_i[Lowest+:Size]),
        .y_plus_n_i(y_plus_n_i[Lowest+:Size]),
        .x_i(step[s].x),
        .m_i(step[s].m),
        .reduce_i(s == 0 && reduce_i),
        .m_o(m),
        .addend_i(s == 0 || step[s].linked ? from_above : '0),
        .digit_o(digit)
    );

    always_ff @(posedge clk_i) digit_q <= step[s].running ? digit : '0;
    assign shifted_out[s] = digit_q;

    if (s < Segments - 1) begin : gen_link
      localparam int unsigned LagCycles = Size / zpka_lane_pkg::WordBits + 1;

      step_t taken, late, late_q;
      assign taken = '{running: step[s].running, linked: step[s].linked, x: step[s].x, m: m};

      zpka_delay_line #(
          .Width ($bits(step_t)),
          .Cycles(LagCycles - 1)
      ) u_up (
          .clk_i,
          .data_i(taken),
          .data_o(late)
      );

      always_ff @(posedge clk_i) late_q <= clear_i ? '0 : late;
      assign step[s+1] = late_q;

      zpka_delay_line #(
          .Width (Rows),
          .Cycles(Size / Rows - LagCycles - 1)
      ) u_down (
          .clk_i,
          .data_i(shifted_out[s+1]),
          .data_o(from_above)
      );
    end else begin : gen_top
      logic unused_m;
      assign unused_m   = ^m;
      assign from_above = '0;
    end
  end

endmodule
