// SPDX-License-Identifier: MIT

// Types of the bus proofs. The AXI3 port's signals are grouped by who drives them.
package zpka_bus_proof_pkg;

  typedef struct packed {logic aw, w, ar, b, r;} channels_t;

  typedef struct packed {
    logic [11:0] id;
    logic [31:0] addr;
    logic [3:0]  len;
    logic [2:0]  size;
    logic [1:0]  burst;
  } burst_t;

  typedef struct packed {
    logic awvalid;
    burst_t aw;
    logic wvalid;
    logic [31:0] wdata;
    logic [3:0] wstrb;
    logic bready;
    logic arvalid;
    burst_t ar;
    logic rready;
  } axi3_req_t;

  typedef struct packed {
    logic awready;
    logic wready;
    logic bvalid;
    logic [11:0] bid;
    logic [1:0] bresp;
    logic arready;
    logic rvalid;
    logic [11:0] rid;
    logic [31:0] rdata;
    logic [1:0] rresp;
    logic rlast;
  } axi3_rsp_t;

endpackage
