// SPDX-License-Identifier: MIT

// A long counter. Its low bits count on their own, which shortens the carry chain.
module zpka_event_counter #(
    parameter int unsigned Width = 32
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic             event_i,
    output logic [Width-1:0] count_o
);

  localparam int unsigned LowBits = 5;

  always_ff @(posedge clk_i) begin
    if (event_i) count_o[LowBits-1:0] <= count_o[LowBits-1:0] + 1'b1;
    if (event_i && &count_o[LowBits-1:0])
      count_o[Width-1:LowBits] <= count_o[Width-1:LowBits] + 1'b1;
    if (clear_i) count_o <= '0;
  end

endmodule
