// SPDX-License-Identifier: MIT

// What passes between the registers, the link and the slots.
package zpka_link_pkg;

  // One for each access to a register that the link serves.
  typedef struct packed {
    logic any;
    logic open;
    logic again;
    logic send;
    logic start;
    logic receive;
    logic clear;
    logic write;
    logic read;
  } command_t;

  // The fields of `open`, `send` and `data`.
  typedef struct packed {
    zpka_pkg::program_t algorithm;
    logic joined;
    zpka_pkg::length_t bits;
    logic [31:0] word;
  } arguments_t;

  // What the registers tell of a unit.
  typedef struct packed {
    logic [2:0] state;
    zpka_pkg::outcome_t outcome;
    zpka_pkg::program_t algorithm;
    logic [32:0] cycles;  // The top bit says that the count overflowed.
  } report_t;

endpackage
