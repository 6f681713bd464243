// SPDX-License-Identifier: MIT

// Stands in for a pair of lanes. The proof drives `answers`.
module zpka_lane_pair
  import zpka_pkg::*;
#(
    parameter int unsigned Multiplier = 0,
    parameter int unsigned CoreBits = 2048,
    parameter int unsigned MaluDigitBits = 4,
    parameter int unsigned Cells = 9,
    parameter bit LutCells = 1'b0
) (
    input  logic            clk_i,
    input  unit_req_t [1:0] req_i,
    output unit_rsp_t [1:0] rsp_o,
    input  logic      [1:0] awake_i,
    output logic            busy_o
);

  unit_rsp_t [1:0] answers;
  assign rsp_o = answers;

endmodule
