// SPDX-License-Identifier: MIT

// Kawamura's Cox-Rower architecture, with Bigou and Tisserand's small channel.
//
//              +--------------- bus ---------------+---------------+
//              v                 v                 v               v
//    Cox <- Rower 0 <-------- Rower 1 <-- ... -- Rower n-1    small channel
//
// To extend a base, the latches take the residues ξ and shift them to the bus, one a cycle. Every
// channel multiplies each by a constant of its own, while the Cox estimates how many times too large
// the sum will be.
module zpka_rns_datapath
  import zpka_rns_pkg::*;
  import zpka_rns_design_pkg::*;
(
    input  logic   clk_i,
    input  word_t  term_i,
    input  digit_t digit_i,
    output digit_t gamma_o   // The small channel's latch.
);

  logic [Width-1:0] bus, latches[Rowers+1];
  logic [CoxBits-1:0] fraction;
  logic [GammaBits+CoxBits-1:0] cox_q;

  always_comb begin
    unique case (term_i.op)
      OpChain: {bus, fraction} = {latches[0], latches[0][Width-1-:CoxBits]};
      OpGamma, OpEmit: {bus, fraction} = {Width'(gamma_o), gamma_o, (CoxBits - GammaBits)'(0)};
      OpCox: {bus, fraction} = {Width'(cox_q[CoxBits+:GammaBits]), CoxBits'(0)};
      OpDigit: {bus, fraction} = {Width'(digit_i), CoxBits'(0)};
      default: {bus, fraction} = {Width'(1), CoxBits'(0)};
    endcase
  end

  always_ff @(posedge clk_i) begin
    cox_q <= (term_i.keep ? cox_q : 1 << (CoxBits - 1)) + $bits(cox_q)'(fraction);
  end

  // A sum is written in the cycle before it can be read.
  logic write;
  address_t write_addr;

  zpka_delay_line #(
      .Width (1 + $bits(address_t)),
      .Cycles(Latency - 1)
  ) u_await_sum (
      .clk_i,
      .data_i({term_i.write, term_i.d}),
      .data_o({write, write_addr})
  );

  assign latches[Rowers] = '0;

  for (genvar i = 0; i < Rowers; i++) begin : gen_rowers
    logic [Width-1:0] a, b, residue;

    zpka_rns_channel #(
        .Bits (Width),
        .Table(Tables[i])
    ) u_channel (
        .clk_i,
        .term_i,
        .bus_i       (bus),
        .a_o         (a),
        .b_o         (b),
        .next_latch_i(latches[i+1]),
        .latch_o     (latches[i]),
        .write_i     (write),
        .write_addr_i(write_addr),
        .write_data_i(residue)
    );

    zpka_rns_rower #(
        .OffsetA(OffsetsA[i]),
        .OffsetB(OffsetsB[i])
    ) u_rower (
        .clk_i,
        .a_i      (a),
        .b_i      (b),
        .keep_i   (term_i.keep),
        .base_b_i (term_i.base_b),
        .residue_o(residue)
    );
  end

  // Modulo a power of two there is nothing to reduce, so this channel only waits for the others.
  digit_t small_a, small_b, small_product_q, small_sum_q, small_residue;

  zpka_rns_channel #(
      .Bits (GammaBits),
      .Table(GammaTable)
  ) u_small_channel (
      .clk_i,
      .term_i,
      .bus_i       (digit_t'(bus)),
      .a_o         (small_a),
      .b_o         (small_b),
      .next_latch_i(gamma_o),
      .latch_o     (gamma_o),
      .write_i     (write),
      .write_addr_i(write_addr),
      .write_data_i(small_residue)
  );

  digit_t small_a_q, small_b_q;
  logic [1:0] keep_q;

  always_ff @(posedge clk_i) begin
    {small_a_q, small_b_q, keep_q} <= {small_a, small_b, keep_q[0], term_i.keep};
    small_product_q <= small_a_q * small_b_q;
    small_sum_q <= small_product_q + (keep_q[1] ? small_sum_q : '0);
  end

  zpka_delay_line #(
      .Width (GammaBits),
      .Cycles(Latency - 4)
  ) u_await_rowers (
      .clk_i,
      .data_i(small_sum_q),
      .data_o(small_residue)
  );

endmodule
