// SPDX-License-Identifier: MIT

// The unit's binary side: keeps the operands and the result as digits, and checks the job's form.
//
// Each operand has at most `MaxBits` bits. The first is the modulus: odd, at least 3, with its top
// bit set, and under SBMM as long as the prime. The microcode takes an operand from its top, and
// emits the result from its bottom, with one digit more than the modulus has.
module zpka_rns_operands
  import zpka_rns_pkg::*;
  import zpka_rns_design_pkg::*;
(
    input logic       clk_i,
    input logic       wiping_i,
    input logic [9:0] sweep_i,

    input  logic       bit_valid_i,
    input  logic       bit_value_i,
    input  logic       bit_last_i,
    input  logic [2:0] wanted_i,     // How many operands.
    output logic       sound_o,

    // What it takes, it gives in the next cycle. It needs three between such words.
    input  word_t  word_i,
    input  logic   emit_i,
    input  digit_t emitted_i,
    output digit_t digit_o,
    output logic   bit_o,
    output logic   more_o,
    output logic   nonzero_o,

    input  logic pull_i,
    output logic result_valid_o,
    output logic result_bit_o
);

  typedef logic [2:0] slot_t;
  localparam slot_t Result = '1;

  typedef struct packed {
    logic [6:0] digit;
    logic [2:0] place;
  } position_t;

  localparam logic [2:0] TopPlace = 3'(GammaBits - 1);

  function automatic position_t position_of(int unsigned index);
    return '{digit: 7'(index / GammaBits), place: 3'(index % GammaBits)};
  endfunction

  // `up_q` follows the operands' bits, then the emitted digits, and last the result's bits.
  position_t up_q, down_q, tops_q[Result];
  slot_t loading_q, sought_q;
  logic partial_q, faulty_q, finished_q, full, bad_modulus;

  assign full = up_q == position_of(MaxBits);
  assign sound_o = loading_q == wanted_i && !partial_q && !faulty_q;

  always_comb begin
    bad_modulus = up_q == '0 ? !bit_value_i || bit_last_i : bit_last_i && !bit_value_i;
    if (Prime != '0 && bit_last_i && up_q != position_of(MaxBits - 1)) bad_modulus = 1'b1;
  end

  always_ff @(posedge clk_i) begin : go_up
    // Stopping at the end makes a result go on with zeros.
    if ((bit_valid_i || pull_i) && !full) begin
      up_q <= up_q.place == TopPlace ? {up_q.digit + 1'b1, 3'b0} : up_q + 1'b1;
    end
    if (emit_i) up_q.digit <= up_q.digit + 1'b1;
    if (word_i.op == OpRewind || word_i.op == OpStop) up_q <= '0;
    if (word_i.op == OpStop) finished_q <= 1'b1;

    if (bit_valid_i) begin
      partial_q <= !bit_last_i;
      if (full || loading_q == Result || (loading_q == '0 && bad_modulus)) faulty_q <= 1'b1;
      if (bit_last_i && loading_q != Result) begin
        tops_q[loading_q] <= up_q;
        loading_q <= loading_q + 1'b1;
        up_q <= '0;
      end
    end

    if (wiping_i) begin
      {up_q, loading_q, partial_q, faulty_q, finished_q} <= '0;
      tops_q <= '{default: '0};
    end
  end

  logic write_q;
  logic [9:0] write_addr_q;
  digit_t write_digit_q, digit;

  // Every bit rewrites its digit, so an operand's last digit needs no special care.
  always_ff @(posedge clk_i) begin : store
    write_q <= wiping_i || emit_i || bit_valid_i;
    write_addr_q <= wiping_i ? sweep_i : {emit_i ? Result : loading_q, up_q.digit};

    if (bit_valid_i) begin
      if (up_q.place == '0) write_digit_q <= '0;
      write_digit_q[up_q.place] <= bit_value_i;
    end
    if (emit_i) write_digit_q <= emitted_i;
    if (wiping_i) write_digit_q <= '0;
  end

  zpka_ram #(
      .Width(GammaBits),
      .Depth(1024)
  ) u_digits (
      .clk_i,
      .write_i     (write_q),
      .write_addr_i(write_addr_q),
      .write_data_i(write_digit_q),
      .read_addr_i (finished_q ? {Result, up_q.digit} : {sought_q, down_q.digit}),
      .read_data_o (digit)
  );

  slot_t slot;
  logic  unused_word;
  assign slot = slot_t'(word_i.d);
  assign unused_word = ^word_i;

  always_ff @(posedge clk_i) begin : go_down
    unique case (word_i.op)
      // The result is as long as the modulus.
      OpSeek:   {sought_q, down_q} <= {slot, tops_q[slot==Result?'0 : slot]};
      OpTakeDigit: begin
        {digit_o, more_o} <= {digit, down_q.digit != '0};
        down_q.digit <= down_q.digit - 1'b1;
      end
      OpTakeBit: begin
        {bit_o, more_o} <= {digit[down_q.place], down_q != '0};
        down_q <= down_q.place == '0 ? {down_q.digit - 1'b1, TopPlace} : down_q - 1'b1;
      end
      OpRewind: {bit_o, nonzero_o} <= '0;
      default:  ;
    endcase

    if (emit_i) begin
      digit_o <= digit_t'(emitted_i[TopPlace]);
      more_o  <= up_q.digit <= tops_q[0].digit;
      if (emitted_i != '0) nonzero_o <= 1'b1;
    end

    if (wiping_i) {sought_q, down_q, digit_o, bit_o, more_o, nonzero_o} <= '0;
  end

  logic pulled;
  logic [2:0] pulled_place;

  zpka_delay_line #(
      .Width (1 + $bits(pulled_place)),
      .Cycles(2)
  ) u_await_digit (
      .clk_i,
      .data_i({pull_i, up_q.place}),
      .data_o({pulled, pulled_place})
  );

  always_ff @(posedge clk_i) begin
    result_valid_o <= pulled;
    result_bit_o   <= pulled && digit[pulled_place];
  end

endmodule
