// SPDX-License-Identifier: MIT

// The second systolic array of Cohen and Parhi (see zpka_systolic.sv). Its two ports share the cells
// cycle by cycle, and either may start at any time.
module zpka_systolic_2slow
  import zpka_core_pkg::*;
#(
    parameter int unsigned Width = 578
) (
    input  logic            clk_i,
    input  logic            clear_i,
    input  core_req_t [1:0] req_i,
    output core_rsp_t [1:0] rsp_o
);

  logic [1:0] turn, blocked, step, step_q, a, a_q, sweep;
  logic [1:0][Width-1:0] b, n;
  logic [Width-1:0] x;
  logic tie_q;

  // A port waits a cycle rather than fall in with the other's turns. In a tie, port 0 goes first.
  assign blocked = {turn[0] || tie_q, turn[1]};

  always_ff @(posedge clk_i) begin
    tie_q <= req_i[0].first;
    step_q <= step;
    a_q <= sweep != 0 ? '1 : a;
  end

  for (genvar p = 0; p < 2; p++) begin : gen_ports
    zpka_systolic_port #(
        .Width(Width)
    ) u_port (
        .clk_i,
        .clear_i,
        .req_i(req_i[p]),
        .rsp_o(rsp_o[p]),
        .turn_o(turn[p]),
        .blocked_i(blocked[p]),
        .step_o(step[p]),
        .a_o(a[p]),
        .sweep_o(sweep[p]),
        .b_o(b[p]),
        .n_o(n[p]),
        .x_i(x)
    );
  end

  zpka_systolic_columns #(
      .Width(Width)
  ) u_array (
      .clk_i,
      .clear_i,
      .step_i(step_q),
      .a_i(a_q),
      .b_i(b),
      .n_i(n),
      .x_o(x)
  );

endmodule
