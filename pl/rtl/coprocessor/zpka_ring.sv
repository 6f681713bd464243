// SPDX-License-Identifier: MIT

// The multiplier's datapath: a chain of cells, and a queue from its end back to its start.
//
// A product makes several passes. Its operands come from memory for the first, and then go round
// with the partial result. So memory is read once, and passes of different products can mix.
//
// The control inputs describe a pass word by word, in step with its read requests.
module zpka_ring
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Cells = 9,
    parameter bit LutCells = 1'b0
) (
    input logic clk_i,
    input logic stop_i,  // Forget all passes.
    input logic wipe_i,  // With `stop_i`: flush everything with zeros.

    input logic      first_i,
    input logic      fresh_i,    // The word comes from memory,
    input logic      resumed_i,  // or from the queue.
    input logic      returns_i,  // It goes into the queue afterwards.
    input operands_t operands_i,

    // S, ReadCycles + 2 + CellCycles * Cells after the request.
    output word_t s_o
);

  typedef struct packed {
    word_t y;
    word_t x;
    word_t s;
    word_t inverse;
  } streams_t;

  localparam int unsigned CellCycles = cell_cycles(LutCells);
  // Holds what is left of the longest frame.
  localparam int unsigned QueueWords = 512;

  logic [ReadCycles-1:0] first_q, fresh_q, resumed_q;
  logic [$clog2(QueueWords)-1:0] head_q, tail_q;
  logic returned, enqueue_q, rewind_q;
  streams_t fresh, fresh_mask, queued, queued_mask, entry_q;
  word_t x_q, s_q, inverse_q, last_y_q;

  logic first[Cells+1];
  word_t y[Cells+1], x[Cells+1], s[Cells+1], inverse[Cells+1];

  assign fresh = '{y: operands_i.b, x: operands_i.a, s: '0, inverse: operands_i.modulus};
  assign fresh_mask = {$bits(streams_t) {fresh_q[ReadCycles-1]}};
  assign queued_mask = {$bits(streams_t) {resumed_q[ReadCycles-1]}};

  always_ff @(posedge clk_i) begin
    // A wipe looks like a run of empty frames, which replace the digits in the DSP blocks.
    first_q <= {first_q[ReadCycles-2:0], first_i || wipe_i};
    fresh_q <= {fresh_q[ReadCycles-2:0], fresh_i};
    resumed_q <= {resumed_q[ReadCycles-2:0], resumed_i};

    // Gaps between frames must be zero, since each cell shifts them into the frame before.
    entry_q <= (fresh & fresh_mask) | (queued & queued_mask);

    // Y gains its lead of one cycle here, and loses it again at the chain's end.
    x_q <= entry_q.x;
    s_q <= entry_q.s;
    inverse_q <= entry_q.inverse;
    last_y_q <= y[Cells];

    enqueue_q <= (returned && !stop_i) || wipe_i;
    rewind_q <= stop_i && !wipe_i;
    if (enqueue_q) tail_q <= tail_q + 1'b1;
    if (resumed_q[0]) head_q <= head_q + 1'b1;
    if (rewind_q) {head_q, tail_q} <= '0;
  end

  assign first[0] = first_q[ReadCycles-1];
  assign y[0] = entry_q.y;
  assign x[0] = x_q;
  assign s[0] = s_q;
  assign inverse[0] = inverse_q;
  assign s_o = s[Cells];

  for (genvar i = 0; i < Cells; i++) begin : gen_cells
    zpka_cell #(
        .LutCells(LutCells)
    ) u_cell (
        .clk_i,
        .first_i(first[i]),
        .y_i(y[i]),
        .x_i(x[i]),
        .s_i(s[i]),
        .inverse_i(inverse[i]),
        .first_o(first[i+1]),
        .y_o(y[i+1]),
        .x_o(x[i+1]),
        .s_o(s[i+1]),
        .inverse_o(inverse[i+1])
    );
  end

  zpka_delay_line #(
      .Cycles(ReadCycles + 1 + CellCycles * Cells)
  ) u_returns (
      .clk_i,
      .data_i(returns_i),
      .data_o(returned)
  );

  zpka_ram #(
      .Width($bits(streams_t)),
      .Depth(QueueWords)
  ) u_queue (
      .clk_i,
      .write_i(enqueue_q),
      .write_addr_i(tail_q),
      .write_data_i(streams_t
'{y: last_y_q, x: x[Cells], s: s[Cells], inverse: inverse[Cells]}
      ),
      .read_addr_i(head_q),
      .read_data_o(queued)
  );

endmodule
