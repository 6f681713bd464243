// SPDX-License-Identifier: MIT

// The one full-width core of a pair of lanes. Two would outgrow the XC7Z010.
//
// When either lane is cleared, the core finishes what the other has under way and is then cleared
// whole. Until then, neither lane gets a turn.
module zpka_shared_core
  import zpka_core_pkg::*;
#(
    parameter int unsigned Multiplier = Malu,
    parameter int unsigned Width = 578,
    parameter int unsigned MaluDigitBits = 4
) (
    input  logic         clk_i,
    input  logic         clear_i,  // Pulse.
    input  claim_t [1:0] claim_i,
    output share_t [1:0] share_o,
    output logic         busy_o
);

  localparam int unsigned Ports = Multiplier == Systolic2Slow ? 2 : 1;

  // The core's clear lasts while the count is from 16 to 527. The arbiters' begins and ends 16 cycles
  // outside that.
  localparam int unsigned MarginCycles = 16;
  localparam int unsigned CoreClearCycles = 512;

  logic [Ports-1:0] needed, busy;
  logic dirty_q, clearing_q, clear_core_q;
  logic [9:0] count_q;
  core_req_t [Ports-1:0] req;
  core_rsp_t [Ports-1:0] rsp;

  assign busy_o = dirty_q || busy != '0;

  always_ff @(posedge clk_i) begin
    clearing_q <= dirty_q && (clearing_q || needed == '0);
    count_q <= clearing_q ? count_q + 1'b1 : '0;
    if (count_q == 10'(MarginCycles)) clear_core_q <= 1'b1;
    if (count_q == 10'(MarginCycles + CoreClearCycles)) clear_core_q <= 1'b0;
    if (count_q == 10'(2 * MarginCycles + CoreClearCycles)) {dirty_q, clearing_q} <= '0;
    if (clear_i) {dirty_q, count_q} <= {1'b1, 10'b0};
  end

  claim_t [Ports-1:0][1:0] claims;
  share_t [Ports-1:0][1:0] shares;

  if (Ports == 1) begin : gen_one_port
    assign claims[0] = claim_i;
    assign share_o   = shares[0];
  end else begin : gen_port_each
    logic unused_shares;
    assign unused_shares = ^{shares[1][1], shares[0][1]};
    assign claims = {claim_t'('0), claim_i[1], claim_t'('0), claim_i[0]};
    assign share_o = {shares[1][0], shares[0][0]};
  end

  for (genvar port = 0; port < Ports; port++) begin : gen_ports
    zpka_core_arbiter u_arbiter (
        .clk_i,
        .closed_i(dirty_q),
        .clear_i(clearing_q),
        .claim_i(claims[port]),
        .share_o(shares[port]),
        .needed_o(needed[port]),
        .busy_o(busy[port]),
        .req_o(req[port]),
        .rsp_i(rsp[port])
    );
  end

  if (Multiplier == Malu) begin : gen_malu
    // The lanes' adders do the sums, beside the products.
    zpka_malu #(
        .Width(Width),
        .Rows (MaluDigitBits)
    ) u_core (
        .clk_i,
        .clear_i(clear_core_q),
        .req_i(req),
        .s_i('0),
        .propagate_i(1'b0),
        .rsp_o(rsp)
    );
  end else if (Multiplier == Systolic) begin : gen_systolic
    zpka_systolic #(
        .Width(Width)
    ) u_core (
        .clk_i,
        .clear_i(clear_core_q),
        .req_i  (req),
        .rsp_o  (rsp)
    );
  end else if (Multiplier == Systolic2Slow) begin : gen_systolic_2slow
    zpka_systolic_2slow #(
        .Width(Width)
    ) u_core (
        .clk_i,
        .clear_i(clear_core_q),
        .req_i  (req),
        .rsp_o  (rsp)
    );
  end else if (Multiplier == Interleaved) begin : gen_interleaved
    zpka_interleaved #(
        .Width(Width)
    ) u_core (
        .clk_i,
        .clear_i(clear_core_q),
        .req_i  (req),
        .rsp_o  (rsp)
    );
  end else if (Multiplier == SerialSquarer) begin : gen_serial_squarer
    zpka_serial_squarer #(
        .Width(Width)
    ) u_core (
        .clk_i,
        .clear_i(clear_core_q),
        .req_i  (req),
        .rsp_o  (rsp)
    );
  end else begin : gen_bad_multiplier
    $error("Multiplier must be from 0 to 5");
  end

endmodule
