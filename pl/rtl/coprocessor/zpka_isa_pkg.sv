// SPDX-License-Identifier: MIT

// The coprocessor's instruction set. docs/instruction-set.md gives the meanings.
//
// The assembler takes its `Op`, `Number` and `Role` values from this file.
package zpka_isa_pkg;

  typedef enum logic [5:0] {
    // All zeros stops a lane that strays from its program.
    OpFail          = 6'd0,
    OpMontSecond    = 6'd1,
    OpSync          = 6'd2,
    OpSize          = 6'd3,
    OpCall          = 6'd4,
    OpReturn        = 6'd5,
    OpLoop          = 6'd6,
    // A branch and its opposite differ in the lowest bit.
    OpIfEqual       = 6'd8,
    OpIfUnequal     = 6'd9,
    OpIfLess        = 6'd10,
    OpIfNotLess     = 6'd11,
    OpIfZero        = 6'd12,
    OpIfNonzero     = 6'd13,
    OpPlus          = 6'd14,
    OpMinus         = 6'd15,
    OpFetch         = 6'd16,
    OpPeek          = 6'd17,
    OpScan          = 6'd18,
    OpSetIndex      = 6'd19,
    OpSeek          = 6'd20,
    OpSelectChanged = 6'd21,
    OpMont          = 6'd22,
    OpPowerOfTwo    = 6'd23,
    OpAdd           = 6'd24,
    OpSub           = 6'd25,
    OpAddMod        = 6'd26,
    OpSubMod        = 6'd27,
    OpHalve         = 6'd28,
    OpSelect        = 6'd29,
    OpLoad          = 6'd30,
    OpStore         = 6'd31,
    // No flip of one bit makes this of another opcode.
    OpRelease       = 6'd39
  } opcode_e;

  // Names a long number. Those below `NumberModulus` are plain registers.
  typedef logic [5:0] number_t;
  typedef enum number_t {
    NumberModulus = 6'd56,
    NumberInverse = 6'd57,
    NumberSecondInverse = 6'd59,
    NumberTable = 6'd60,
    NumberUpperTable = 6'd61,
    NumberZero = 6'd63
  } special_number_e;

  // A lane starts at address {program, role}.
  typedef enum logic [1:0] {
    RoleAlone    = 2'd0,
    RoleLeader   = 2'd1,
    RoleFollower = 2'd2,
    RoleRefused  = 2'd3
  } role_e;

  typedef logic [10:0] pc_t;
  typedef logic [15:0] scalar_t;

  typedef struct packed {
    logic [5:0] opcode;
    pc_t        d;          // The destination, or a jump's target.
    logic [5:0] a;
    logic       immediate;  // `b` is a constant, not a scalar's name.
    logic [9:0] b;
  } instruction_t;

endpackage
