// SPDX-License-Identifier: MIT

// Tells that a memory holds only zeros: a run of writes has put zero at one address after another,
// all the way round, and nothing else has been written since.
module zpka_sweep #(
    parameter int unsigned AddrBits = 10
) (
    input  logic                clk_i,
    input  logic                zeroed_i,
    input  logic [AddrBits-1:0] addr_i,    // With `zeroed_i`.
    input  logic                soiled_i,  // Any other write.
    output logic                blank_o
);

  logic [  AddrBits:0] run_q = '0;
  logic [AddrBits-1:0] next_q;

  assign blank_o = run_q[AddrBits];

  always_ff @(posedge clk_i) begin
    if (zeroed_i) next_q <= addr_i + 1'b1;
    if (zeroed_i && !blank_o) run_q <= addr_i == next_q ? run_q + 1'b1 : 1;
    if (soiled_i) run_q <= '0;
  end

endmodule
