// SPDX-License-Identifier: MIT

// The port that every unit has, be it a coprocessor lane, the MPL exponentiator or the RNS unit.
//
// Numbers cross it one bit a cycle, lowest first. That keeps up with the bus, needs few wires
// across the chip, and lets each unit choose its own word size.
//
// A job is `open`, the operands, `start`, `done`, the result, `clear`. The unit's slot enforces that
// order, but for `clear`, which may come at any time. Reset acts as `clear`. Only after an RSA_CRT
// job may `open` come without `clear`, for a job that keeps the key.
package zpka_pkg;

  localparam int unsigned LengthWidth = 14;
  typedef logic [LengthWidth-1:0] length_t;

  // Idle cycles that follow `open` and each operand's last bit, for the unit's bookkeeping.
  localparam int unsigned SettleCycles = 8;

  // These take the values of the enumerations in zpka.rdl.
  typedef logic [3:0] program_t;
  typedef logic [2:0] outcome_t;

  typedef struct packed {
    logic     open;       // Pulse: a job begins.
    program_t algorithm;  // Steady from `open` to `clear`.
    logic     joined;     // Steady from `open` to `clear`.
    logic     bit_valid;  // An operand bit. Gaps of any length may come between bits.
    logic     bit_value;
    logic     bit_last;   // With `bit_valid`: the operand's top bit.
    logic     start;      // Pulse.
    logic     pull;       // Asks for the next result bit, at most once a cycle.
    logic     clear;      // Pulse: stop, and erase every trace of the job.
  } unit_req_t;

  typedef struct packed {
    logic     wiping;     // Holds up `open`, or a started job. Rises within two cycles of `clear`.
    logic     done;       // Pulse.
    outcome_t outcome;    // With `done`.
    logic     damaged;    // The result has changed since `done`; its further bits are 0.
    logic     bit_valid;  // Answers each `pull` within seven cycles, with 0 past the result's end.
    logic     bit_value;
  } unit_rsp_t;

  // What the RNS unit says of itself, in the registers `rns` and `rns_prime`.
  typedef struct packed {
    logic [7:0]        rowers;
    logic [5:0]        channel_bits;
    logic              single_base;
    logic [15:0]       max_bits;
    logic [15:0][31:0] prime;
  } rns_description_t;

endpackage
