// SPDX-License-Identifier: MIT

// Some columns of the MALU's carry-save array. In a cycle, each of its rows adds x_i * Y + m_i * N to
// the virtual sums and carries, and shifts out one finished bit.
//
// With Y + N at hand, that is one choice and one full adder for each cell.
module zpka_malu_segment #(
    parameter int unsigned Columns = 136,
    parameter int unsigned Rows = 4
) (
    input logic               clk_i,
    input logic               idle_i,     // Holds the sums and carries at zero.
    input logic [Columns-1:0] y_i,
    input logic [Columns-1:0] n_i,
    input logic [Columns-1:0] y_plus_n_i,

    input  logic [Rows-1:0] x_i,
    input  logic [Rows-1:0] m_i,
    input  logic            reduce_i,  // Choose m instead, so that the bits shifted out are 0.
    output logic [Rows-1:0] m_o,

    input  logic [Rows-1:0] addend_i,  // Joins the bits as they are shifted out.
    output logic [Rows-1:0] digit_o
);

  typedef logic [Columns-1:0] row_t;

  row_t sums_q, carries_q;
  logic spill_q;  // The carry from adding `addend_i`.

  for (genvar i = 0; i < Rows; i++) begin : gen_rows
    row_t sums_in, carries_in, term, sums, carries;
    logic spill_in, spill, odd, m;

    if (i == 0) begin : gen_first
      assign {sums_in, carries_in, spill_in} = {sums_q, carries_q, spill_q};
    end else begin : gen_later
      assign sums_in = gen_rows[i-1].sums >> 1;
      assign {carries_in, spill_in} = {gen_rows[i-1].carries, gen_rows[i-1].spill};
    end

    assign odd = ^{sums_in[0], carries_in[0], x_i[i] && y_i[0], addend_i[i], spill_in};
    assign m = reduce_i ? odd : m_i[i];
    assign term = x_i[i] ? (m ? y_plus_n_i : y_i) : (m ? n_i : '0);

    zpka_carry_save #(
        .Width(Columns)
    ) u_adders (
        .x_i(sums_in),
        .y_i(carries_in),
        .z_i(term),
        .sum_o(sums),
        .carry_o(carries)
    );

    zpka_carry_save u_last_adder (
        .x_i(sums[0]),
        .y_i(addend_i[i]),
        .z_i(spill_in),
        .sum_o(digit_o[i]),
        .carry_o(spill)
    );

    assign m_o[i] = m;
  end

  always_ff @(posedge clk_i) begin
    sums_q <= gen_rows[Rows-1].sums >> 1;
    {carries_q, spill_q} <= {gen_rows[Rows-1].carries, gen_rows[Rows-1].spill};
    if (idle_i) {sums_q, carries_q, spill_q} <= '0;
  end

endmodule
