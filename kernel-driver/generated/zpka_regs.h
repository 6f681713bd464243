/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Generated from zpka.rdl. */
#ifndef ZPKA_REGS_H
#define ZPKA_REGS_H

#define ZPKA__ID_offset 0x0
#define ZPKA__ID__MAGIC_bm 0xffffffffu
#define ZPKA__ID__MAGIC_bp 0
#define ZPKA__ID__MAGIC_reset 0x7a706b61u

#define ZPKA__VERSION_offset 0x4
#define ZPKA__VERSION__MINOR_bm 0xffffu
#define ZPKA__VERSION__MINOR_bp 0
#define ZPKA__VERSION__MINOR_reset 0x2u
#define ZPKA__VERSION__MAJOR_bm 0xffff0000u
#define ZPKA__VERSION__MAJOR_bp 16
#define ZPKA__VERSION__MAJOR_reset 0x1u

#define ZPKA__COPROCESSOR_offset 0x8
#define ZPKA__COPROCESSOR__LANES_bm 0xffu
#define ZPKA__COPROCESSOR__LANES_bp 0
#define ZPKA__COPROCESSOR__CELLS_bm 0xff00u
#define ZPKA__COPROCESSOR__CELLS_bp 8
#define ZPKA__COPROCESSOR__MAX_BITS_bm 0xffff0000u
#define ZPKA__COPROCESSOR__MAX_BITS_bp 16

#define ZPKA__MPL_offset 0xc
#define ZPKA__MPL__DIGIT_BITS_bm 0xffu
#define ZPKA__MPL__DIGIT_BITS_bp 0
#define ZPKA__MPL__MAX_BITS_bm 0xffff0000u
#define ZPKA__MPL__MAX_BITS_bp 16

#define ZPKA__TIMER_offset 0x10
#define ZPKA__TIMER__CYCLES_bm 0xffffffffu
#define ZPKA__TIMER__CYCLES_bp 0

#define ZPKA__JOBS_offset 0x14
#define ZPKA__JOBS__COUNT_bm 0xffffffffu
#define ZPKA__JOBS__COUNT_bp 0

#define ZPKA__DONE_offset 0x20
#define ZPKA__DONE__UNITS_bm 0x1ffffu
#define ZPKA__DONE__UNITS_bp 0

#define ZPKA__IRQ_ENABLE_offset 0x24
#define ZPKA__IRQ_ENABLE__UNITS_bm 0x1ffffu
#define ZPKA__IRQ_ENABLE__UNITS_bp 0
#define ZPKA__IRQ_ENABLE__UNITS_reset 0x0u

#define ZPKA__SELECTED_offset 0x28
#define ZPKA__SELECTED__UNIT_bm 0x1fu
#define ZPKA__SELECTED__UNIT_bp 0
#define ZPKA__SELECTED__UNIT_reset 0x0u

#define ZPKA__STATUS_offset 0x2c
#define ZPKA__STATUS__STATE_bm 0x7u
#define ZPKA__STATUS__STATE_bp 0
#define ZPKA__STATUS__OUTCOME_bm 0x70u
#define ZPKA__STATUS__OUTCOME_bp 4
#define ZPKA__STATUS__ALGORITHM_bm 0xf00u
#define ZPKA__STATUS__ALGORITHM_bp 8

#define ZPKA__CYCLES_offset 0x30
#define ZPKA__CYCLES__COUNT_bm 0xffffffffu
#define ZPKA__CYCLES__COUNT_bp 0

#define ZPKA__RNS_offset 0x34
#define ZPKA__RNS__ROWERS_bm 0xffu
#define ZPKA__RNS__ROWERS_bp 0
#define ZPKA__RNS__CHANNEL_BITS_bm 0x3f00u
#define ZPKA__RNS__CHANNEL_BITS_bp 8
#define ZPKA__RNS__SINGLE_BASE_bm 0x8000u
#define ZPKA__RNS__SINGLE_BASE_bp 15
#define ZPKA__RNS__MAX_BITS_bm 0xffff0000u
#define ZPKA__RNS__MAX_BITS_bp 16

#define ZPKA__RNS_PRIME_offset 0x38
#define ZPKA__RNS_PRIME__WORD_bm 0xffffffffu
#define ZPKA__RNS_PRIME__WORD_bp 0

#define ZPKA__OPEN_offset 0x40
#define ZPKA__OPEN__ALGORITHM_bm 0xfu
#define ZPKA__OPEN__ALGORITHM_bp 0
#define ZPKA__OPEN__JOINED_bm 0x10u
#define ZPKA__OPEN__JOINED_bp 4

#define ZPKA__SEND_offset 0x44
#define ZPKA__SEND__BITS_bm 0x3fffu
#define ZPKA__SEND__BITS_bp 0

#define ZPKA__START_offset 0x48
#define ZPKA__START__GO_bm 0x1u
#define ZPKA__START__GO_bp 0

#define ZPKA__RECEIVE_offset 0x4c
#define ZPKA__RECEIVE__GO_bm 0x1u
#define ZPKA__RECEIVE__GO_bp 0

#define ZPKA__CLEAR_offset 0x50
#define ZPKA__CLEAR__GO_bm 0x1u
#define ZPKA__CLEAR__GO_bp 0

#define ZPKA__DATA_offset 0x54
#define ZPKA__DATA__WORD_bm 0xffffffffu
#define ZPKA__DATA__WORD_bp 0

#define ZPKA__RESULT_offset 0x58
#define ZPKA__RESULT__WORD_bm 0xffffffffu
#define ZPKA__RESULT__WORD_bp 0

#define ZPKA__AGAIN_offset 0x5c
#define ZPKA__AGAIN__GO_bm 0x1u
#define ZPKA__AGAIN__GO_bp 0

#define ZPKA_STATE__FREE 0
#define ZPKA_STATE__LOADING 1
#define ZPKA_STATE__RUNNING 2
#define ZPKA_STATE__DONE 3
#define ZPKA_STATE__JOINED 4

#define ZPKA_OUTCOME__NONE 0
#define ZPKA_OUTCOME__OK 1
#define ZPKA_OUTCOME__BAD_JOB 2
#define ZPKA_OUTCOME__BAD_KEY 3
#define ZPKA_OUTCOME__CHECK_FAILED 4
#define ZPKA_OUTCOME__BAD_POINT 5
#define ZPKA_OUTCOME__DEGENERATE 6
#define ZPKA_OUTCOME__BAD_SIGNATURE 7

#define ZPKA_PROGRAM__MODEXP 0
#define ZPKA_PROGRAM__MODEXP_PUBLIC 1
#define ZPKA_PROGRAM__RSA_CRT 2
#define ZPKA_PROGRAM__RSA_PLAIN 3
#define ZPKA_PROGRAM__EC_MULTIPLY 4
#define ZPKA_PROGRAM__ECDSA_SIGN 5
#define ZPKA_PROGRAM__ECDSA_VERIFY 6
#define ZPKA_PROGRAM__XDH 7
#define ZPKA_PROGRAM__MODEXP_R2L 8
#define ZPKA_PROGRAM__MODEXP_MPL 9
#define ZPKA_PROGRAM__MODEXP_BFR 10
#define ZPKA_PROGRAM__RSA_L2R_CRT 11
#define ZPKA_PROGRAM__RSA_BFR_CRT 12
#define ZPKA_PROGRAM__RSA_HARDENED 13
#define ZPKA_PROGRAM__RNS_LADDER 14
#define ZPKA_PROGRAM__USER 15

#endif
