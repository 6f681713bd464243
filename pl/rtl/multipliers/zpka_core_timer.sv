// SPDX-License-Identifier: MIT

// Active for two or more cycles, from the one after `start_i`. It may start again in its last.
module zpka_core_timer #(
    parameter int unsigned Bits = 13
) (
    input  logic            clk_i,
    input  logic            clear_i,
    input  logic            start_i,
    input  logic [Bits-1:0] cycles_i,
    output logic            active_o,
    output logic            last_o
);

  logic [Bits-1:0] left_q;

  always_ff @(posedge clk_i) begin
    left_q   <= start_i ? cycles_i : left_q - Bits'(active_o);
    last_o   <= left_q == 2;
    active_o <= start_i || active_o && !last_o;
    if (clear_i) {left_q, last_o, active_o} <= '0;
  end

endmodule
