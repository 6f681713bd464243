// SPDX-License-Identifier: MIT

// Two lanes with their job buffer and their programs.
//
// Alone, each lane has a job of its own and cannot address the other's half of the buffer. Joined,
// both start on the first lane's job, see the whole buffer, and meet at `sync` instructions.
module zpka_lane_pair
  import zpka_pkg::*;
  import zpka_isa_pkg::*;
  import zpka_lane_pkg::*;
#(
    parameter int unsigned Multiplier = 0,
    parameter int unsigned CoreBits = 2048,
    parameter int unsigned MaluDigitBits = 4,
    parameter int unsigned Cells = 9,
    parameter bit LutCells = 1'b0
) (
    input logic clk_i,

    input  unit_req_t [1:0] req_i,
    output unit_rsp_t [1:0] rsp_o,
    input  logic      [1:0] awake_i,
    output logic            busy_o
);

  // A wipe that follows `clear` must stay in its own half, so the lanes part at once.
  logic joined_q;
  always_ff @(posedge clk_i) begin
    if (req_i[0].open) joined_q <= req_i[0].joined;
    if (req_i[0].clear) joined_q <= 1'b0;
  end

  unit_req_t req[2];
  role_e role[2];
  progress_t progress[2];
  logic [1:0] busy, clocked;

  buffer_access_t buffer_access[2];
  limb_t buffer_data[2];
  logic bad_parity[2], bad_instruction[2];
  program_access_t program_access[2];
  instruction_t instruction[2];

  // Only for a full-width core in place of the lanes' cells.
  localparam int unsigned CoreWidth = Multiplier == 0 ? 0 : zpka_core_pkg::core_width(CoreBits);
  zpka_core_pkg::claim_t [1:0] claim;
  zpka_core_pkg::share_t [1:0] share;
  logic core_busy;

  always_comb begin
    req[0] = req_i[0];
    req[1] = req_i[1];
    if (joined_q) begin
      req[1].algorithm = req_i[0].algorithm;
      req[1].start = req_i[0].start;
      req[1].clear = req_i[0].clear;
    end
    role[0] = joined_q ? RoleLeader : RoleAlone;
    role[1] = joined_q ? RoleFollower : req_i[1].joined ? RoleRefused : RoleAlone;
  end

  assign clocked = busy | awake_i | {joined_q && awake_i[0], 1'b0} | {2{core_busy}};
  assign busy_o  = |busy || core_busy;

  for (genvar lane = 0; lane < 2; lane++) begin : gen_lanes
    logic clk;

    zpka_clock_gate u_gate (
        .clk_i,
        .enable_i(clocked[lane]),
        .clk_o(clk)
    );

    zpka_lane #(
        .CoreWidth(CoreWidth),
        .Cells(Cells),
        .LutCells(LutCells)
    ) u_lane (
        .clk_i(clk),
        .req_i(req[lane]),
        .rsp_o(rsp_o[lane]),
        .busy_o(busy[lane]),
        .side_i(1'(lane)),
        .joined_i(joined_q),
        .role_i(role[lane]),
        .progress_o(progress[lane]),
        .partner_i(joined_q ? progress[1-lane] : '{clean: 1'b1, at_sync: 1'b1, default: '0}),
        .program_o(program_access[lane]),
        .instruction_i(instruction[lane]),
        .bad_instruction_i(bad_instruction[lane]),
        .buffer_o(buffer_access[lane]),
        .buffer_i(buffer_data[lane]),
        .bad_parity_i(bad_parity[lane]),
        .claim_o(claim[lane]),
        .share_i(share[lane])
    );
  end

  logic memory_clk;

  zpka_clock_gate u_memory_gate (
      .clk_i,
      .enable_i(|clocked),
      .clk_o(memory_clk)
  );

  zpka_buffer u_buffer (
      .clk_i(memory_clk),
      .access_i(buffer_access),
      .data_o(buffer_data),
      .bad_parity_o(bad_parity)
  );

  zpka_program_memory u_programs (
      .clk_i(memory_clk),
      .access_i(program_access),
      .data_i('{buffer_access[0].data, buffer_access[1].data}),
      .instruction_o(instruction),
      .bad_parity_o(bad_instruction)
  );

  if (Multiplier == 0) begin : gen_no_core
    logic unused_core;
    assign unused_core = ^{claim, MaluDigitBits};
    assign {share, core_busy} = '0;
  end else begin : gen_core
    zpka_shared_core #(
        .Multiplier(Multiplier),
        .Width(CoreWidth),
        .MaluDigitBits(MaluDigitBits)
    ) u_core (
        .clk_i  (memory_clk),
        .clear_i(req[0].clear || req[1].clear),
        .claim_i(claim),
        .share_o(share),
        .busy_o (core_busy)
    );
  end

endmodule
