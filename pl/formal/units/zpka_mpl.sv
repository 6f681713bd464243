// SPDX-License-Identifier: MIT

// Stands in for the exponentiator. The proof drives `answer`.
module zpka_mpl
  import zpka_pkg::*;
#(
    parameter int unsigned DigitBits = 16,
    parameter int unsigned MaxBits   = 4096
) (
    input  logic      clk_i,
    input  logic      rst_i,
    input  unit_req_t req_i,
    output unit_rsp_t rsp_o
);

  unit_rsp_t answer;
  assign rsp_o = answer;

endmodule
