// SPDX-License-Identifier: MIT

// Reads a product's operands from a lane's memories, and turns them into a core's load.
//
// A load that has begun runs to its end even if the lane stops, since the core is the partner's too.
module zpka_core_feeder
  import zpka_lane_pkg::*;
  import zpka_core_pkg::*;
(
    input  logic   clk_i,
    input  logic   launch_i,  // In phase 1, with the next three.
    input  words_t words_i,
    input  count_t digits_i,  // Of R.
    input  logic   square_i,
    output logic   busy_o,

    output limb_index_t limb_o,
    input  operands_t   operands_i,
    output core_req_t   load_o
);

  localparam int unsigned Spill = DigitBits - WordBits;

  // A word of a stream that is shifted up by a digit, from the two words before it.
  function automatic word_t shifted(word_t [2:1] earlier);
    return {earlier[1][WordBits-Spill-1:0], earlier[2][WordBits-1-:Spill]};
  endfunction

  // Bit c tells of the word that was requested c cycles ago.
  logic [ReadCycles:0] valid_q, first_q, last_q;
  words_t words_q, left_q, position_q;
  steps_t steps_q;
  logic undivided_q, square_q, borrow_q, borrow;
  word_t [2:1] earlier_a_q, earlier_inverse_q;
  word_t n;

  assign busy_o = valid_q != '0;
  assign limb_o = limb_index_t'(position_q >> 1);
  assign {borrow, n} = {1'b0, shifted(earlier_inverse_q)} - (WordBits + 1)'(borrow_q);

  always_ff @(posedge clk_i) begin : request
    valid_q <= {valid_q[ReadCycles-1:0], launch_i || (valid_q[0] && !last_q[0])};
    first_q <= {first_q[ReadCycles-1:0], launch_i};
    last_q <= {last_q[ReadCycles-1:0], valid_q[0] && left_q == 2};
    position_q <= valid_q[0] ? position_q + 1'b1 : '0;
    if (valid_q[0]) left_q <= left_q - 1'b1;

    // With R = 1 the ring multiplies by one digit, and a core has no step to do it in. So the core
    // gets a digit of steps, and the other factor a digit of zeros.
    if (launch_i) begin
      {words_q, left_q} <= {words_i, words_i};
      undivided_q <= digits_i == '0;
      square_q <= square_i && digits_i != '0;
      steps_q <= steps_t'(digits_i == '0 ? DigitBits : DigitBits * digits_i);
    end
  end

  always_ff @(posedge clk_i) begin : convert
    earlier_a_q <= {earlier_a_q[1], operands_i.a};
    earlier_inverse_q <= {earlier_inverse_q[1], operands_i.modulus};
    borrow_q <= borrow;

    // The ring takes b digit by digit, and a core takes a.
    load_o <= '{
        valid: 1'b1,
        first: first_q[ReadCycles],
        last: last_q[ReadCycles],
        steps: steps_q,
        words: words_q,
        square: square_q,
        a: operands_i.b,
        b: undivided_q ? shifted(earlier_a_q) : operands_i.a,
        n: n
    };
    if (!valid_q[ReadCycles]) begin
      {load_o, earlier_a_q, earlier_inverse_q} <= '0;
      borrow_q <= 1'b1;
    end
  end

endmodule
