// SPDX-License-Identifier: MIT

// Turns an instruction into control signals, a cycle later.
module zpka_decoder
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
(
    input  logic               clk_i,
    input  logic         [5:0] op_i,
    input  names_t             names_i,
    input  table_index_t       index_i,
    output action_t            action_o,
    output sum_mode_t          sum_mode_o,
    output places_t            places_o
);

  localparam table_index_t UpperEntries = 32;

  function automatic place_t place(number_t number, table_index_t index);
    place_t found;
    found.in_registers = number >> 3 != NumberModulus >> 3;
    found.in_modulus = number >> 2 == NumberModulus >> 2;
    found.in_table = number inside {NumberTable, NumberUpperTable};
    found.entry = table_index_t'(number);
    if (found.in_table) found.entry = number == NumberUpperTable ? index | UpperEntries : index;
    return found;
  endfunction

  logic multiplies, two_operands, to_adder, reads_buffer, computes, compares, tests_zero;
  logic jumps, own, halts, selects_a;
  // As LUTs of their own, these leave one more level for the modes.
  (* keep *) logic selects, takes_a, takes_b, a_is_zero, b_is_zero;

  assign multiplies = op_i inside {OpMont, OpMontSecond};
  assign two_operands = op_i inside {OpAdd, OpSub, OpAddMod, OpSubMod};
  assign selects = op_i inside {OpSelect, OpSelectChanged};
  assign to_adder = two_operands || selects || op_i inside {OpHalve, OpPowerOfTwo, OpLoad, OpStore};
  assign reads_buffer = op_i inside {OpFetch, OpPeek, OpScan};
  assign computes = op_i inside {OpPlus, OpMinus, OpLoop};
  assign compares = op_i inside {OpIfEqual, OpIfUnequal, OpIfLess, OpIfNotLess};
  assign tests_zero = op_i inside {OpIfZero, OpIfNonzero};
  assign jumps = compares || tests_zero || op_i inside {OpCall, OpReturn};
  assign own = computes || jumps || op_i inside {OpSetIndex, OpSize, OpSeek, OpSync};
  // So does an opcode that means nothing.
  assign halts = !(multiplies || to_adder || own || reads_buffer);

  // A select reads both operands, and drops one. Its two opcodes differ in bit 3.
  assign selects_a = index_i[0] != (op_i[3] == OpSelectChanged[3] && index_i[1]);
  assign takes_a = two_operands || op_i == OpHalve;
  assign takes_b = two_operands || op_i == OpStore;
  assign {a_is_zero, b_is_zero} = {names_i.a == NumberZero, names_i.b == NumberZero};

  always_ff @(posedge clk_i) begin
    action_o <= '{
        product: multiplies,
        sum: to_adder,
        own: own,
        reads_buffer: reads_buffer,
        halts: halts,
        needs_adder_idle: reads_buffer || tests_zero || op_i inside {OpSeek, OpRelease, OpSize},
        seeks: reads_buffer || op_i == OpSeek,
        fetch: op_i == OpFetch,
        peek: op_i == OpPeek,
        scan: op_i == OpScan,
        computes: computes,
        subtracts: op_i inside {OpMinus, OpLoop, OpIfLess, OpIfNotLess},
        if_equal: op_i inside {OpIfEqual, OpIfUnequal, OpLoop},
        if_less: op_i inside {OpIfLess, OpIfNotLess},
        if_zero: tests_zero,
        unless: op_i inside {OpIfUnequal, OpIfNotLess, OpIfNonzero, OpLoop, OpCall, OpReturn},
        loop: op_i == OpLoop,
        call: op_i == OpCall,
        returns: op_i == OpReturn,
        set_index: op_i == OpSetIndex,
        size: op_i == OpSize,
        sync: op_i == OpSync,
        releases: op_i == OpRelease
    };

    sum_mode_o <= '{
        use_a: (takes_a || (selects && selects_a)) && !a_is_zero,
        use_b: (takes_b || (selects && !selects_a)) && !b_is_zero,
        subtract: op_i inside {OpSub, OpSubMod, OpHalve},
        modular: op_i inside {OpAddMod, OpSubMod},
        halve: op_i == OpHalve,
        power_of_two: op_i == OpPowerOfTwo,
        load: op_i == OpLoad,
        store: op_i == OpStore
    };

    places_o <= '{
        d: place(names_i.d, index_i),
        a: '{entry: table_index_t'(names_i.a), default: '0},
        b: place(names_i.b, index_i),
        second_inverse: op_i == OpMontSecond
    };
  end

endmodule
