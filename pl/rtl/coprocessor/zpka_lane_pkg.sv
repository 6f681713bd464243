// SPDX-License-Identifier: MIT

// Sizes and types that the parts of a lane share.
//
// Numbers stream through a lane a word a cycle, lowest first, in frames of a whole number of limbs.
// Memories hold limbs of two words, so the multiplier and the adder take turns at each port:
//
//            phase 0             phase 1
//   reads    multiplier          adder
//   writes   adder               multiplier
package zpka_lane_pkg;
  import zpka_isa_pkg::*;

  localparam int unsigned MaxBits = 8192;

  // The DSP48E1 multiplies 24 by 17 unsigned bits.
  localparam int unsigned WordBits = 17;
  localparam int unsigned DigitBits = 24;
  localparam int unsigned LimbBits = 2 * WordBits;
  typedef logic [WordBits-1:0] word_t;
  typedef logic [LimbBits-1:0] limb_t;

  typedef logic [7:0] limb_index_t;
  typedef logic [5:0] bit_index_t;
  typedef logic [6:0] table_index_t;
  typedef logic [10:0] buffer_addr_t;
  typedef logic [11:0] memory_addr_t;

  // The buffer's first limbs list the operands.
  localparam int unsigned ListLimbs = 64;

  // Wide enough for the longest frame, and for a single cell's passes over the longest modulus.
  typedef logic [8:0] count_t;

  // Cycles from a read request to the first word of its limb.
  localparam int unsigned ReadCycles = 3;

  // Cycles through a cell. One in LUTs has chains of stages, where the other has DSP blocks.
  localparam int unsigned DspCellCycles = 5;
  localparam int unsigned LutStages = DigitBits / 4;
  localparam int unsigned LutCellCycles = DspCellCycles + LutStages;
  function automatic int unsigned cell_cycles(bit lut_cells);
    return lut_cells ? LutCellCycles : DspCellCycles;
  endfunction

  // The parities of groups of six bits: one LUT each.
  function automatic logic [5:0] group_parities(logic [35:0] bits);
    for (int i = 0; i < 6; i++) group_parities[i] = ^bits[6*i+:6];
  endfunction

  // The numbers that an instruction names.
  typedef struct packed {
    number_t d;
    number_t a;
    number_t b;
  } names_t;

  // Where a number lay when its instruction issued; for `zero`, nowhere.
  typedef struct packed {
    logic in_registers;
    logic in_table;
    logic in_modulus;
    table_index_t entry;  // In the modulus's memory, the low bits of the number's name.
  } place_t;

  typedef struct packed {
    place_t d;
    place_t a;
    place_t b;
    logic   second_inverse;
  } places_t;

  typedef struct packed {
    place_t      a;
    place_t      b;
    logic        second_inverse;
    limb_index_t limb;
  } read_t;

  typedef struct packed {
    word_t a;
    word_t b;
    word_t modulus;  // For the multiplier, the inverse.
  } operands_t;

  typedef struct packed {
    logic        valid;
    place_t      place;
    limb_index_t limb;
    limb_t       data;
  } write_t;

  typedef struct packed {
    logic use_a;
    logic use_b;
    logic subtract;
    logic modular;
    logic halve;
    logic power_of_two;
    logic load;
    logic store;
  } sum_mode_t;

  // What an instruction asks of the sequencer.
  typedef struct packed {
    logic product;           // Goes to the multiplier.
    logic sum;               // Goes to the adder.
    logic own;               // Is done here, at once.
    logic reads_buffer;
    logic halts;             // Exactly one of these five is set.
    logic needs_adder_idle;  // For the buffer's port, or the last result.
    logic seeks;
    logic fetch;
    logic peek;
    logic scan;
    logic computes;          // Writes the scalar sum.
    logic subtracts;
    logic if_equal;          // Jumps when the one chosen condition holds,
    logic if_less;
    logic if_zero;
    logic unless;            // or, with this, when it does not. With none chosen: always.
    logic loop;
    logic call;
    logic returns;
    logic set_index;
    logic size;
    logic sync;
    logic releases;
  } action_t;

  // Points the buffer port at a range of limbs, and at a bit of the first.
  typedef struct packed {
    logic         valid;
    logic         read_only;
    buffer_addr_t first;
    buffer_addr_t last;
    bit_index_t   position;
  } seek_t;

  typedef struct packed {
    logic         write;
    buffer_addr_t addr;
    limb_t        data;
  } buffer_access_t;

  typedef struct packed {
    logic own;  // The lane's own instructions, not the built-in ones.
    logic checked;  // The lane runs built-in instructions, which have parity.
    logic write;  // Takes the data of the lane's buffer access.
    pc_t addr;
  } program_access_t;

  // How a lane appears to the other lane of its pair.
  typedef struct packed {
    logic               clean;    // Wiped, and ready to start.
    logic               at_sync;
    logic               failed;
    zpka_pkg::outcome_t outcome;
  } progress_t;

endpackage
