// SPDX-License-Identifier: MIT

// Makes the accelerator's clock from the bus's, by Multiply / Divide.
module zpka_microzed_pll #(
    parameter int unsigned Multiply = 5,
    parameter int unsigned Divide   = 4
) (
    input  logic bus_clk_i,
    output logic clk_o,
    output logic locked_o    // On the bus's clock.
);

  // A PLL whose input has stopped, as in suspend, needs a reset. It gets one whenever it has been
  // out of lock for 2^16 cycles, which is over twice the longest that locking takes.
  localparam int unsigned PatienceBit = 16;
  localparam int unsigned PulseBit = 3;

  logic [PatienceBit:0] waited_q = '0;
  logic [1:0] locked_q = '0;
  logic feedback, clk, locked, restart_q = 1'b0;

  always_ff @(posedge bus_clk_i) begin
    locked_q  <= {locked_q[0], locked};
    restart_q <= locked_o || (waited_q[PatienceBit] && waited_q[PulseBit]);
    waited_q  <= restart_q ? '0 : waited_q + 1'b1;
  end
  assign locked_o = locked_q[1];

  PLLE2_ADV #(
      .COMPENSATION  ("INTERNAL"),
      .DIVCLK_DIVIDE (1),
      .CLKFBOUT_MULT (Multiply),
      .CLKOUT0_DIVIDE(Divide)
  ) u_pll (
      .CLKIN1  (bus_clk_i),
      .CLKINSEL(1'b1),
      .CLKFBIN (feedback),
      .CLKFBOUT(feedback),
      .CLKOUT0 (clk),
      .PWRDWN  (1'b0),
      .RST     (waited_q[PatienceBit]),
      .LOCKED  (locked)
  );

  BUFG u_clock (
      .I(clk),
      .O(clk_o)
  );

endmodule
