// SPDX-License-Identifier: MIT

// Turns each bit of a serial number, with the one before it, into a multiple: 0, 1, 2 or -1.
//
// A 3 becomes 4 - 1. The 4 is deferred by two bits, since odd and even steps are separate sums.
module zpka_booth_recoder (
    input  logic       clk_i,
    input  logic       bit_i,
    output logic [1:0] multiple_o,  // Modulo 4, a cycle after its upper bit.
    output logic       deferred_o   // What is due at the weight of `bit_i`.
);

  logic lower_q, lower_deferred_q;

  always_ff @(posedge clk_i) begin
    lower_q <= bit_i;
    lower_deferred_q <= deferred_o;
    multiple_o <= {bit_i, lower_q} + 2'(lower_deferred_q);
    deferred_o <= bit_i && (lower_q || lower_deferred_q);
  end

endmodule
