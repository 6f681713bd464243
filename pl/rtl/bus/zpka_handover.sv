// SPDX-License-Identifier: MIT

// Hands a value from one clock to another, with no relation between them.
//
// Only a toggle is synchronised. The value has stood still for two cycles by the time that the toggle
// arrives, so it can be taken whole. Every signal crosses straight from a register to a register.
module zpka_handover #(
    parameter int unsigned Width = 32
) (
    input logic from_clk_i,
    input logic send_i,  // Pulse.
    input logic [Width-1:0] data_i,  // From registers, steady until the other side has answered.

    input  logic             to_clk_i,
    output logic             arrived_o,  // Pulse. It means nothing for four cycles after power-up.
    output logic [Width-1:0] data_o
);

  logic toggle_q, seen_q, takes_q;
  (* ASYNC_REG = "TRUE" *) logic [1:0] settling_q;

  always_ff @(posedge from_clk_i) if (send_i) toggle_q <= !toggle_q;

  always_ff @(posedge to_clk_i) begin
    settling_q <= {settling_q[0], toggle_q};
    seen_q <= settling_q[1];
    takes_q <= settling_q[1] != seen_q;
    if (takes_q) data_o <= data_i;
    arrived_o <= takes_q;
  end

endmodule
