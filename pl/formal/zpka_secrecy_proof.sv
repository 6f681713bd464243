// SPDX-License-Identifier: MIT

// Two accelerators get the same accesses, but other secrets. The bus cannot tell them apart.
//
// They differ in every word written to `data`, and in every bit that a unit gives out unless its job
// has succeeded. Beyond that the units may do anything, as long as both accelerators' do the same.
module zpka_secrecy_proof
  import zpka_pkg::*;
  import zpka_axi_pkg::*;
(
    input logic             clk_i,
    input logic             rst_i,
    input lite_req_t        req_i,
    input unit_rsp_t [ 2:0] answers_i,
    input logic      [31:0] other_operand_i,
    input logic      [ 2:0] other_bits_i
);

  localparam logic [AddrWidth-1:0] DataOffset = 'h54;

  lite_req_t [1:0] req;
  lite_rsp_t [1:0] rsp;
  unit_rsp_t [1:0][2:0] answers;
  logic [1:0][2:0] released;
  logic [1:0] irq;

  always_comb begin
    req = {2{req_i}};
    if (req_i.awaddr >> 2 == DataOffset >> 2) req[1].wdata = other_operand_i;

    answers = {2{answers_i}};
    for (int unit = 0; unit < 3; unit++) begin
      if (!released[0][unit]) answers[1][unit].bit_value = other_bits_i[unit];
    end
  end

  for (genvar i = 0; i < 2; i++) begin : gen_twins
    zpka_on_a_bus u_top (
        .clk_i,
        .rst_i,
        .req_i(req[i]),
        .rsp_o(rsp[i]),
        .okay_o(),
        .irq_o(irq[i]),
        .rst_o(),
        .released_o(released[i])
    );

    assign u_top.u_zpka.gen_coprocessor.gen_pairs[0].u_pair.answers = answers[i][1:0];
    assign u_top.u_zpka.gen_mpl.u_mpl.answer = answers[i][2];
  end

  always_comb the_bus_sees_the_same : assert (rsp[0] == rsp[1] && irq[0] == irq[1]);

endmodule
