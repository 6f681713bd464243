// SPDX-License-Identifier: MIT

// A 2-slow systolic array with a cell for each bit of b and n.
//
// Cell j works on step i of REDC in cycle 2i + j: a_i, q_i and the carries move up a cell a cycle,
// and x moves down. A product thus uses every other cycle, and a second one runs in between. Each
// has its own wires for a and q, which tell a cell whose b and n to add.
//
// A step with a 1 on both wires for a is a *sweep*: it leaves x zero. Until the sweep reaches it,
// x is the result. So if the sweep enters in cycle 0, bit j of that is on `x_o[j]` in cycle j.
module zpka_systolic_columns #(
    parameter int unsigned Width = 34
) (
    input  logic                        clk_i,
    input  logic                        clear_i,
    input  logic [      1:0]            step_i,   // Whose step enters, if any.
    input  logic [      1:0]            a_i,
    input  logic [      1:0][Width-1:0] b_i,
    input  logic [      1:0][Width-1:0] n_i,
    output logic [Width-1:0]            x_o
);

  // One cell more holds the top bit of a sum until it is halved.
  localparam int unsigned Cells = Width + 1;
  typedef logic [Cells-1:0] cells_t;

  // A clear enters as sweeps at every 256th cell, so that it needs no long wires.
  localparam cells_t Inlets = Cells'({(Cells / 256 + 1) {256'd1}});

  cells_t cleared, sweep, added, partial, sum, ab_carry, ab_carry_q, qn_carry, qn_carry_q;

  assign cleared = clear_i ? Inlets : '0;

  for (genvar p = 0; p < 2; p++) begin : gen_products
    cells_t a, a_q, q, q_q, ab, qn;

    assign a  = a_q | Cells'(a_i[p]);
    assign ab = a & Cells'(b_i[p]);
    assign q  = q_q | Cells'(step_i[p] && partial[0]);
    assign qn = q & Cells'(n_i[p]);

    always_ff @(posedge clk_i) begin
      a_q <= (a | cleared) << 1;
      q_q <= (q & ~cleared) << 1;
    end
  end

  assign sweep   = gen_products[0].a & gen_products[1].a;
  assign partial = added & ~sweep;

  zpka_carry_save #(
      .Width(Cells)
  ) u_add_ab (
      .x_i(Cells'(x_o)),
      .y_i(ab_carry_q),
      .z_i(gen_products[0].ab | gen_products[1].ab),
      .sum_o(added),
      .carry_o(ab_carry)
  );

  zpka_carry_save #(
      .Width(Cells)
  ) u_add_qn (
      .x_i(partial),
      .y_i(qn_carry_q),
      .z_i(gen_products[0].qn | gen_products[1].qn),
      .sum_o(sum),
      .carry_o(qn_carry)
  );

  always_ff @(posedge clk_i) begin
    ab_carry_q <= (ab_carry & ~sweep) << 1;
    qn_carry_q <= qn_carry << 1;
    x_o <= Width'(sum >> 1);
  end

endmodule
