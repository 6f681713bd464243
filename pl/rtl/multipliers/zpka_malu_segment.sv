// SPDX-License-Identifier: MIT

// Some columns of the MALU's carry-save array. In a cycle, each of its rows adds x_i * Y and m_i * N
// to the virtual sums and carries, and shifts out one finished bit.
module zpka_malu_segment #(
    parameter int unsigned Columns = 136,
    parameter int unsigned Rows = 4
) (
    input logic               clk_i,
    input logic               idle_i,  // Holds the sums and carries at zero.
    input logic [Columns-1:0] y_i,
    input logic [Columns-1:0] n_i,

    input  logic [Rows-1:0] x_i,
    input  logic [Rows-1:0] m_i,
    input  logic            reduce_i,  // Choose m instead, so that the bits shifted out are 0.
    output logic [Rows-1:0] m_o,

    input  logic [Rows-1:0] addend_i,  // Joins the lowest column, a bit to each row.
    output logic [Rows-1:0] digit_o
);

  typedef logic [Columns-1:0] row_t;

  function automatic row_t majority(row_t a, row_t b, row_t c);
    return (a & b) | (c & (a | b));
  endfunction

  row_t sums_q, carries_q, sums, carries, term, half_sums, half_carries;
  logic top_carry;

  always_comb begin
    {sums, carries} = {sums_q, carries_q};
    for (int i = 0; i < Rows; i++) begin
      term = x_i[i] ? y_i : '0;
      half_sums = sums ^ carries ^ term;
      {top_carry, half_carries} = {majority(sums, carries, term), addend_i[i]};

      m_o[i] = reduce_i ? half_sums[0] ^ half_carries[0] : m_i[i];
      term = m_o[i] ? n_i : '0;
      {sums, digit_o[i]} = {top_carry, half_sums ^ half_carries ^ term};
      carries = majority(half_sums, half_carries, term);
    end
  end

  always_ff @(posedge clk_i) begin
    sums_q <= idle_i ? '0 : sums;
    carries_q <= idle_i ? '0 : carries;
  end

endmodule
