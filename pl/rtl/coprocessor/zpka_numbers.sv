// SPDX-License-Identifier: MIT

// A lane's long numbers: the registers, the table, the modulus and the inverses.
//
// Registers and table each span 2,048 limbs. An entry starts at its bit-reversed index, so the first
// 8 have room for 256 limbs, the first 16 for 128, and so on, with no stride to configure.
//
// Each operand has a memory of its own, and all are written together. Only `b` reaches the table.
module zpka_numbers
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
(
    input logic         clk_i,
    input logic         phase_i,
    input logic         wipe_i,
    input memory_addr_t wipe_addr_i,

    input  read_t     product_read_i,
    output operands_t product_operands_o,
    input  write_t    product_write_i,

    input  read_t     sum_read_i,
    output operands_t sum_operands_o,
    output logic      a_flag_o,        // With a limb's first word.
    output logic      b_flag_o,
    input  write_t    sum_write_i,
    input  logic      sum_flag_i       // A cycle after its write.
);

  function automatic memory_addr_t address(logic in_table, table_index_t entry, limb_index_t limb);
    table_index_t reversed;
    for (int i = 0; i < $bits(reversed); i++) reversed[i] = entry[$bits(reversed)-1-i];
    return {in_table, reversed, 4'b0} | memory_addr_t'(limb);
  endfunction

  // Earlier phases serve as copies of this one, and share its load. The odd ones are inverted.
  logic [3:1] phases_q;
  always_ff @(posedge clk_i) phases_q <= {phases_q[2:1], phase_i};

  read_t  read;
  write_t write;
  assign read  = phases_q[3] ? product_read_i : sum_read_i;
  assign write = product_write_i.valid ? product_write_i : sum_write_i;

  memory_addr_t write_addr;
  assign write_addr = address(write.place.in_table, write.place.entry, write.limb);

  // The second inverse lies in the upper half of the first one's room.
  logic [8:0] modulus_write_addr;
  assign modulus_write_addr = {write.place.entry[0], write.place.entry[1], 7'b0} | 9'(write.limb);

  logic unused_a, unused_b;
  assign unused_a = ^{read.a.in_registers, read.a.in_table, read.a.in_modulus};
  assign unused_b = ^{read.b.in_registers, read.b.in_modulus};

  logic [10:0] a_addr_q;
  memory_addr_t b_addr_q, write_addr_q;
  logic [8:0] modulus_addr_q, modulus_write_addr_q;
  logic write_a_q, write_b_q, write_modulus_q, flag_counts_q;
  limb_t write_data_q, a, b, modulus;
  operands_t low, high_q;

  // Whether each register is at least M. Products and table entries count as below it.
  logic flags[2**$bits(number_t)];
  number_t a_number_q, b_number_q, write_number_q;
  logic b_has_flag_q, a_flag_q, b_flag_q;

  always_ff @(posedge clk_i) begin : request
    a_addr_q <= 11'(address(1'b0, read.a.entry, read.limb));
    b_addr_q <= address(read.b.in_table, read.b.entry, read.limb);
    modulus_addr_q <= {!phase_i, read.second_inverse, 7'b0} | 9'(read.limb);

    write_addr_q <= wipe_i ? wipe_addr_i : write_addr;
    modulus_write_addr_q <= wipe_i ? 9'(wipe_addr_i) : modulus_write_addr;
    write_data_q <= wipe_i ? '0 : write.data;
    write_a_q <= wipe_i || (write.valid && write.place.in_registers);
    write_b_q <= wipe_i || (write.valid && (write.place.in_registers || write.place.in_table));
    write_modulus_q <= wipe_i || (write.valid && write.place.in_modulus);
  end

  always_ff @(posedge clk_i) begin : keep_flags
    write_number_q <= wipe_i ? number_t'(wipe_addr_i) : number_t'(write.place.entry);
    flag_counts_q  <= !wipe_i && sum_write_i.valid;
    if (write_a_q) flags[write_number_q] <= flag_counts_q && sum_flag_i;

    {a_number_q, b_number_q} <= {number_t'(sum_read_i.a.entry), number_t'(sum_read_i.b.entry)};
    b_has_flag_q <= sum_read_i.b.in_registers;
    {a_flag_q, b_flag_q} <= {flags[a_number_q], flags[b_number_q] && b_has_flag_q};
    {a_flag_o, b_flag_o} <= {a_flag_q, b_flag_q};
  end

  // While one reader takes the low word of its limb, the other takes the high word of its own.
  assign low = '{a: word_t'(a), b: word_t'(b), modulus: word_t'(modulus)};
  always_ff @(posedge clk_i) begin
    high_q <= '{
        a: a[WordBits+:WordBits],
        b: b[WordBits+:WordBits],
        modulus: modulus[WordBits+:WordBits]
    };
  end
  assign product_operands_o = phases_q[1] ? high_q : low;
  assign sum_operands_o = phases_q[2] ? high_q : low;

  zpka_ram #(
      .Width(LimbBits),
      .Depth(2048)
  ) u_a (
      .clk_i,
      .write_i(write_a_q),
      .write_addr_i(write_addr_q[10:0]),
      .write_data_i(write_data_q),
      .read_addr_i(a_addr_q),
      .read_data_o(a)
  );

  zpka_ram #(
      .Width(LimbBits),
      .Depth(4096)
  ) u_b (
      .clk_i,
      .write_i(write_b_q),
      .write_addr_i(write_addr_q),
      .write_data_i(write_data_q),
      .read_addr_i(b_addr_q),
      .read_data_o(b)
  );

  zpka_ram #(
      .Width(LimbBits),
      .Depth(512)
  ) u_modulus (
      .clk_i,
      .write_i(write_modulus_q),
      .write_addr_i(modulus_write_addr_q),
      .write_data_i(write_data_q),
      .read_addr_i(modulus_addr_q),
      .read_data_o(modulus)
  );

endmodule
