// SPDX-License-Identifier: MIT

// One step of the Montgomery powering ladder: (X, Y) = (Z·X, Z·Y) / β^rows, where Z is X or Y.
//
// Two multipliers work side by side on the same stream of Z and p. The choice of Z sets one
// multiplexer, and no address or cycle count. Between steps the memories are open to the outside.
// All digits above a number's top must be zero.
module zpka_mpl_ladder
  import zpka_mpl_pkg::*;
#(
    parameter int unsigned DigitBits  = 16,
    parameter int unsigned IndexWidth = 9
) (
    input logic clk_i,
    input logic rst_i,

    // Steady from two cycles before a step to its end.
    input logic [IndexWidth-1:0] modulus_top_i,
    input logic [IndexWidth-1:0] row_top_i,      // Two less than the rows.
    input logic [ DigitBits-1:0] inverse_i,      // -1/p mod β

    input  logic start_i,
    input  logic pick_i,      // Z is Y, not X. Taken with `start_i`, and steady for a read.
    input  logic constant_i,  // With `start_i`: Z multiplies the constants, not X and Y.
    output logic done_o,

    input target_t                  write_i,
    input logic    [IndexWidth-1:0] write_index_i,
    input logic    [ DigitBits-1:0] write_digit_i,

    // Digits of Z and p, `ReadLatency` cycles after their index.
    input  logic [IndexWidth-1:0] read_index_i,
    output logic [ DigitBits-1:0] picked_o,
    output logic [ DigitBits-1:0] modulus_o
);

  // Cycles after a column's address.
  localparam int unsigned AtRamData = 2;
  localparam int unsigned AtLowDigit = AtRamData + 1 + full_product_latency(DigitBits);
  localparam int unsigned AtSum = write_latency(DigitBits) - 1;

  logic running_q, pick_q, constant_q, operand_bank_q;
  logic [IndexWidth-1:0] column, next_row, write_column_q;

  // The scan's flags, and in bit i their values of i cycles ago.
  logic active, first, accumulate;
  logic [AtSum:1] active_q;
  logic [AtSum-1:1] first_q;
  logic [AtRamData:1] accumulate_q;

  zpka_mpl_scan #(
      .IndexWidth(IndexWidth),
      .MinColumns(min_columns(DigitBits))
  ) u_scan (
      .clk_i,
      .start_i,
      .running_i    (running_q),
      .column_top_i (modulus_top_i),
      .row_top_i,
      .idle_column_i(read_index_i),
      .column_o     (column),
      .next_row_o   (next_row),
      .active_o     (active),
      .first_o      (first),
      .accumulate_o (accumulate)
  );

  logic last_write;
  assign last_write = running_q && active_q[AtSum] && !active_q[AtSum-1];

  always_ff @(posedge clk_i) begin
    active_q <= {active_q[AtSum-1:1], active};
    first_q <= {first_q[AtSum-2:1], first};
    accumulate_q <= {accumulate_q[AtRamData-1:1], accumulate};

    if (!running_q) {pick_q, constant_q} <= {pick_i, constant_i};

    if (rst_i) begin
      {running_q, operand_bank_q, done_o} <= '0;
    end else begin
      running_q      <= start_i || (running_q && !last_write);
      operand_bank_q <= operand_bank_q ^ last_write;
      done_o         <= last_write;
    end
  end

  // Port 1 of each bank. A write from outside goes to both, as either may hold the operands next.
  logic [IndexWidth:0] addr_q[2];
  logic [1:0] write_sum;
  logic rewind_q;

  assign write_sum = active_q[AtSum] ? {!operand_bank_q, operand_bank_q} : '0;

  always_ff @(posedge clk_i) begin
    rewind_q <= first_q[AtSum-2] || !running_q;
    write_column_q <= rewind_q ? '0 : write_column_q + 1'b1;

    for (int bank = 0; bank < 2; bank++) begin
      if (!running_q) addr_q[bank] <= {write_i.constant, write_index_i};
      else if (operand_bank_q == 1'(bank)) addr_q[bank] <= {constant_q, next_row};
      else addr_q[bank] <= {1'b0, write_column_q};
    end
  end

  logic [DigitBits-1:0] modulus, late_modulus;

  zpka_ram #(
      .Width(DigitBits),
      .Depth(1 << IndexWidth)
  ) u_modulus (
      .clk_i,
      .write_i     (write_i.modulus),
      .write_addr_i(write_index_i),
      .write_data_i(write_digit_i),
      .read_addr_i (column),
      .read_data_o (modulus)
  );

  zpka_delay_line #(
      .Width (DigitBits),
      .Cycles(quotient_latency(DigitBits))
  ) u_await_quotient (
      .clk_i,
      .data_i(modulus_o),
      .data_o(late_modulus)
  );

  logic [DigitBits-1:0] stream[2];

  always_ff @(posedge clk_i) begin
    picked_o  <= stream[pick_q];
    modulus_o <= modulus;
  end

  // X is half 0 and Y is half 1.
  for (genvar half = 0; half < 2; half++) begin : gen_half
    logic [DigitBits-1:0] digit, addend, sum, write_data_q;
    logic [1:0] write_q;

    always_ff @(posedge clk_i) begin
      write_q      <= running_q ? write_sum : {2{half == 0 ? write_i.x : write_i.y}};
      write_data_q <= running_q ? sum : write_digit_i;
    end

    zpka_mpl_variable #(
        .DigitBits (DigitBits),
        .IndexWidth(IndexWidth)
    ) u_variable (
        .clk_i,
        .operand_bank_i(operand_bank_q),
        .column_i      (column),
        .addr_i        (addr_q),
        .write_i       (write_q),
        .write_data_i  (write_data_q),
        .active_i      (active_q[AtRamData]),
        .first_i       (first_q[AtRamData]),
        .accumulate_i  (accumulate_q[AtRamData]),
        .stream_o      (stream[half]),
        .digit_o       (digit),
        .addend_o      (addend)
    );

    zpka_mpl_multiplier #(
        .DigitBits(DigitBits)
    ) u_multiplier (
        .clk_i,
        .inverse_i,
        .digit_i  (digit),
        .stream_i (picked_o),
        .addend_i (addend),
        .active_i (active_q[AtLowDigit]),
        .first_i  (first_q[AtLowDigit]),
        .modulus_i(late_modulus),
        .sum_o    (sum)
    );
  end

  logic unused_exponent;
  assign unused_exponent = write_i.exponent;

endmodule
