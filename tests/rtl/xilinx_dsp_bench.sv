// SPDX-License-Identifier: MIT

// Prints what the DSP primitives make of seeded inputs. Both folders of them must print the same.
module xilinx_dsp_bench;

  import zpka_mpl_pkg::*;

  localparam int Cycles = 2000;
  localparam int FillCycles = 30;
  localparam int Widths[9] = '{2, 16, 17, 18, 32, 34, 35, 52, 64};

  logic clk = 1'b0;
  logic [63:0] a, b, c;
  logic first, restart;
  logic [16:0] word;
  logic [127:0] full[$size(Widths)], low[$size(Widths)];

  zpka_row_multiplier u_row (
      .clk_i    (clk),
      .first_i  (first),
      .restart_i(restart),
      .digit_i  (a[23:0]),
      .word_i   (b[16:0]),
      .word_o   (word)
  );

  logic [39:0] sum;

  zpka_multiply_accumulate #(
      .SumWidth($bits(sum))
  ) u_accumulator (
      .clk_i (clk),
      .a_i   (a[16:0]),
      .b_i   (b[16:0]),
      .keep_i(!restart),
      .sum_o (sum)
  );

  for (genvar i = 0; i < 2 * $size(Widths); i++) begin : gen_chain
    localparam int Width = Widths[i/2];
    localparam bit Full = i % 2 == 0;
    localparam int ResultWidth = Full ? 2 * Width : Width;

    logic [ResultWidth-1:0] result;

    zpka_multiply_add #(
        .Width      (Width),
        .ResultWidth(ResultWidth),
        .Latency    (Full ? full_product_latency(Width) : low_product_latency(Width))
    ) u_chain (
        .clk_i   (clk),
        .a_i     (a[Width-1:0]),
        .b_i     (b[Width-1:0]),
        .c_i     (c[Width-1:0]),
        .result_o(result)
    );

    if (Full) begin : gen_full
      assign full[i/2] = 128'(result);
    end else begin : gen_low
      assign low[i/2] = 128'(result);
    end
  end

  // All ones makes the longest carries.
  function automatic logic [63:0] operand();
    return $urandom_range(2) == 0 ? '1 : {$urandom, $urandom};
  endfunction

  initial begin
    for (int cycle = 0; cycle < Cycles; cycle++) begin
      {a, b, c} = {operand(), operand(), operand()};
      {restart, first} = {first, cycle == 0 || $urandom_range(5) == 0};
      #1 clk = 1'b1;
      #1 clk = 1'b0;
      if (cycle >= FillCycles) $display("%h %h %p %p", word, sum, full, low);
    end
  end

endmodule
