/* SPDX-License-Identifier: (GPL-2.0 WITH Linux-syscall-note) OR MIT */
/*
 * The requests that /dev/zpka0 answers.
 *
 * A well-formed request returns 0, and tells the job's fate in &zpka_ioc_result.status.
 * Any request may instead fail with:
 *
 *   EINVAL  an unknown operation, unit or flag, a reserved field that is not zero, an operand
 *           that the operation does not take, or a result buffer that is too small
 *   EFAULT  a bad pointer
 *   ENOMEM  no memory for the job
 *   ENODEV  the device is gone; this descriptor stays dead
 *   ENOTTY  an unknown request
 *
 * The driver keeps no pointer after a request returns.
 */
#ifndef _UAPI_ZPKA_IOCTL_H
#define _UAPI_ZPKA_IOCTL_H

#include <linux/ioctl.h>
#include <linux/types.h>

/* The most bytes in an operand, leading zeros included. No result is longer. */
#define ZPKA_IOC_MAX_LENGTH	2048

/* The most jobs that one descriptor has submitted and not collected. */
#define ZPKA_IOC_MAX_PENDING	64

/*
 * Once a device holds this many jobs, each descriptor is down to one that is submitted and one
 * that is run.
 */
#define ZPKA_IOC_MAX_JOBS	1024

/* The most descriptors that are open on a device. Past it, open() and REOPEN fail with ENFILE. */
#define ZPKA_IOC_MAX_CLIENTS	1024

/* The shortest modulus for ZPKA_IOC_RSA_PLAIN, whose blinding must not meet a factor. */
#define ZPKA_IOC_RSA_PLAIN_MIN_BITS	256

/* The longest public exponent for ZPKA_IOC_RSA_PLAIN when hardened. Its modulus fits one lane. */
#define ZPKA_IOC_HARDENED_MAX_E_BITS	256

/* The lengths of a curve's p. Its n is at most one bit longer than p, and at most 8 shorter. */
#define ZPKA_IOC_CURVE_MIN_BITS		160
#define ZPKA_IOC_CURVE_MAX_BITS		521

/* The most bytes in an operand of a curve operation. */
#define ZPKA_IOC_CURVE_MAX_LENGTH	544

/* The longest deadline of a job with its own code. The longest exponentiations take about that. */
#define ZPKA_IOC_USER_MAX_CYCLES	0x10000000

/* The 34-bit limbs in the buffer of a pair of lanes. */
#define ZPKA_IOC_USER_MAX_LIMBS		2048

/**
 * enum zpka_ioc_operation - what a job computes, and from which operands
 * @ZPKA_IOC_MODEXP: INPUT^EXPONENT mod MODULUS, in a time set by the declared lengths of INPUT
 *	and EXPONENT
 * @ZPKA_IOC_MODEXP_PUBLIC: the same, but the time shows the exponent
 * @ZPKA_IOC_RSA_CRT: the blinded and checked RSA private operation, from MODULUS, INPUT, EXPONENT
 *	(the public one), P, Q, DP, DQ and QINV
 * @ZPKA_IOC_RSA_PLAIN: the same from MODULUS, INPUT, EXPONENT and D
 * @ZPKA_IOC_EC_MULTIPLY: the pair x, y of K (X, Y) on the curve P, A, B, N. K has N's length.
 * @ZPKA_IOC_EC_PUBLIC_KEY: the same for the generator (X, Y) and a K from 1 to N - 1
 * @ZPKA_IOC_ECDH: x alone, for any point (X, Y) and a K from 1 to N - 1
 * @ZPKA_IOC_ECDSA_SIGN: the pair r, s, from the curve, its generator, the nonce K, D and DIGEST
 * @ZPKA_IOC_ECDSA_VERIFY: no output, from the curve, its generator, R, S, DIGEST, QX and QY
 * @ZPKA_IOC_XDH: RFC 7748's function of K and X modulo P, with a24 in A. K is not clamped.
 * @ZPKA_IOC_USER: what its own code does; see &enum zpka_ioc_user_operand
 * @ZPKA_IOC_MODEXP_R2L: ZPKA_IOC_MODEXP_PUBLIC, from right to left
 * @ZPKA_IOC_MODEXP_MPL: ZPKA_IOC_MODEXP, by Montgomery's ladder
 * @ZPKA_IOC_MODEXP_BFR: ZPKA_IOC_MODEXP, by the blinded, fault-resistant ladder
 * @ZPKA_IOC_RSA_L2R_CRT: for comparison with ZPKA_IOC_RSA_CRT: unchecked, and the time shows DP
 *	and DQ
 * @ZPKA_IOC_RSA_BFR_CRT: for comparison too: its check misses a wrong DP or DQ, and some faults
 *
 * Those after ZPKA_IOC_RSA_PLAIN need a &struct zpka_ioc_wide_job. A pair is two strings of equal
 * length, that of P for a point and of N for a signature, without leading zeros.
 */
enum zpka_ioc_operation {
	ZPKA_IOC_MODEXP,
	ZPKA_IOC_MODEXP_PUBLIC,
	ZPKA_IOC_RSA_CRT,
	ZPKA_IOC_RSA_PLAIN,
	ZPKA_IOC_EC_MULTIPLY,
	ZPKA_IOC_EC_PUBLIC_KEY,
	ZPKA_IOC_ECDH,
	ZPKA_IOC_ECDSA_SIGN,
	ZPKA_IOC_ECDSA_VERIFY,
	ZPKA_IOC_XDH,
	ZPKA_IOC_USER,
	ZPKA_IOC_MODEXP_R2L,
	ZPKA_IOC_MODEXP_MPL,
	ZPKA_IOC_MODEXP_BFR,
	ZPKA_IOC_RSA_L2R_CRT,
	ZPKA_IOC_RSA_BFR_CRT,
};

/* Indices into &zpka_ioc_job.operands. An empty INPUT, or EXPONENT outside RSA, is zero. */
enum zpka_ioc_operand {
	ZPKA_IOC_MODULUS,
	ZPKA_IOC_INPUT,
	ZPKA_IOC_EXPONENT,
	ZPKA_IOC_P,
	ZPKA_IOC_Q,
	ZPKA_IOC_DP,
	ZPKA_IOC_DQ,
	ZPKA_IOC_QINV,
	ZPKA_IOC_D,
	ZPKA_IOC_OPERANDS,
};

/*
 * The operands of the curve operations. The four from TABLE on are optional: the multiples of
 * (X, Y), as the unit takes them.
 */
enum zpka_ioc_curve_operand {
	ZPKA_IOC_EC_P,
	ZPKA_IOC_EC_A,
	ZPKA_IOC_EC_B,
	ZPKA_IOC_EC_N,
	ZPKA_IOC_EC_X,
	ZPKA_IOC_EC_Y,
	ZPKA_IOC_EC_K,
	ZPKA_IOC_EC_D,
	ZPKA_IOC_EC_DIGEST,
	ZPKA_IOC_EC_R,
	ZPKA_IOC_EC_S,
	ZPKA_IOC_EC_QX,
	ZPKA_IOC_EC_QY,
	ZPKA_IOC_EC_TABLE,
};

/**
 * enum zpka_ioc_user_operand - the operands of ZPKA_IOC_USER
 * @ZPKA_IOC_USER_CYCLES: the deadline, in cycles
 * @ZPKA_IOC_USER_LIMBS: how much of the buffer it uses; past 1024 limbs it takes a pair of lanes
 * @ZPKA_IOC_USER_RESULT: the length of its result, in bytes
 * @ZPKA_IOC_USER_PART: the first of ZPKA_IOC_USER_PARTS, which hold the code and then any data.
 *	The lane gets those that are not empty, at 8 bits a byte.
 */
enum zpka_ioc_user_operand {
	ZPKA_IOC_USER_CYCLES,
	ZPKA_IOC_USER_LIMBS,
	ZPKA_IOC_USER_RESULT,
	ZPKA_IOC_USER_PART,
};

#define ZPKA_IOC_USER_PARTS	9
#define ZPKA_IOC_TABLE_PARTS	4
#define ZPKA_IOC_WIDE_OPERANDS	17

/*
 * ANY means the coprocessor. It means the MPL exponentiator on a device without one, and for a
 * short public exponent when the lanes' queue is long. The RNS unit has ZPKA_IOC_MODEXP,
 * ZPKA_IOC_MODEXP_PUBLIC, ZPKA_IOC_MODEXP_MPL and, unless hardened, ZPKA_IOC_ECDH.
 */
enum zpka_ioc_unit {
	ZPKA_IOC_UNIT_ANY,
	ZPKA_IOC_UNIT_COPROCESSOR,
	ZPKA_IOC_UNIT_MPL,
	ZPKA_IOC_UNIT_RNS,
};

/**
 * enum zpka_ioc_status - a job's fate
 * @ZPKA_IOC_OK: done; from ZPKA_IOC_SUBMIT, queued
 * @ZPKA_IOC_MISSING: an operand that the operation needs is empty
 * @ZPKA_IOC_TOO_LARGE: an operand is past the unit's limit or ZPKA_IOC_MAX_LENGTH
 * @ZPKA_IOC_MODULUS_ZERO: the modulus is 0
 * @ZPKA_IOC_MODULUS_EVEN: the modulus is even
 * @ZPKA_IOC_MODULUS_SMALL: the modulus is 1, or below ZPKA_IOC_RSA_PLAIN_MIN_BITS
 * @ZPKA_IOC_INPUT_RANGE: the RSA input is not below the modulus
 * @ZPKA_IOC_BAD_EXPONENT: the RSA public exponent is even or 1
 * @ZPKA_IOC_BAD_KEY: the parts of the RSA key do not fit together
 * @ZPKA_IOC_CHECK_FAILED: the result did not verify: wrong RSA exponents, or a fault
 * @ZPKA_IOC_UNSUPPORTED: the device lacks the unit, or the unit lacks the operation
 * @ZPKA_IOC_TIMEOUT: the unit missed the job's deadline, and was reset
 * @ZPKA_IOC_OFFLINE: every unit that could run the job has failed its self-test
 * @ZPKA_IOC_DEVICE_FAULT: the unit refused a valid job, or gave an unknown outcome
 * @ZPKA_IOC_CURVE_LIMITS: P or N is too short or too long
 * @ZPKA_IOC_BAD_CURVE: P or N is even, or A, B, the generator or the table does not fit P
 * @ZPKA_IOC_COORDINATE_RANGE: a coordinate is not below P
 * @ZPKA_IOC_SCALAR_RANGE: K or D is out of range
 * @ZPKA_IOC_BAD_POINT: (X, Y) or (QX, QY) is not on the curve
 * @ZPKA_IOC_DEGENERATE: the result is the point at infinity, or r, s or XDH's result is 0
 * @ZPKA_IOC_BAD_SIGNATURE: R or S is out of range, or they do not sign DIGEST for this key
 * @ZPKA_IOC_COFACTOR: the curve has a cofactor, so K cannot be blinded for just any point
 * @ZPKA_IOC_OVERRUN: a job with its own code was stopped at its deadline
 * @ZPKA_IOC_USER_FAILED: a job's own code failed; the result's operand is the lane's outcome
 * @ZPKA_IOC_RNS_MODULUS: the modulus is not SBMM's prime, or has a factor of the RNS unit's base
 */
enum zpka_ioc_status {
	ZPKA_IOC_OK,
	ZPKA_IOC_MISSING,
	ZPKA_IOC_TOO_LARGE,
	ZPKA_IOC_MODULUS_ZERO,
	ZPKA_IOC_MODULUS_EVEN,
	ZPKA_IOC_MODULUS_SMALL,
	ZPKA_IOC_INPUT_RANGE,
	ZPKA_IOC_BAD_EXPONENT,
	ZPKA_IOC_BAD_KEY,
	ZPKA_IOC_CHECK_FAILED,
	ZPKA_IOC_UNSUPPORTED,
	ZPKA_IOC_TIMEOUT,
	ZPKA_IOC_OFFLINE,
	ZPKA_IOC_DEVICE_FAULT,
	ZPKA_IOC_CURVE_LIMITS,
	ZPKA_IOC_BAD_CURVE,
	ZPKA_IOC_COORDINATE_RANGE,
	ZPKA_IOC_SCALAR_RANGE,
	ZPKA_IOC_BAD_POINT,
	ZPKA_IOC_DEGENERATE,
	ZPKA_IOC_BAD_SIGNATURE,
	ZPKA_IOC_COFACTOR,
	ZPKA_IOC_OVERRUN,
	ZPKA_IOC_USER_FAILED,
	ZPKA_IOC_RNS_MODULUS,
};

/**
 * struct zpka_ioc_buffer - a big-endian number in the caller's memory
 * @data: its address
 * @length: its size in bytes
 * @reserved: zero
 */
struct zpka_ioc_buffer {
	__u64 data;
	__u32 length;
	__u32 reserved;
};

/**
 * struct zpka_ioc_result - what became of a job; the driver fills in every field
 * @tag: the job's tag
 * @status: an &enum zpka_ioc_status
 * @operand: the operand that a refusal blames. For none it is ZPKA_IOC_OPERANDS, or
 *	ZPKA_IOC_WIDE_OPERANDS if the operation needs a wide job.
 * @cycles: the fabric cycles from the job's start to its end
 * @unit: the unit that ran it: the lanes count from 0, then the MPL exponentiator and RNS unit
 */
struct zpka_ioc_result {
	__u64 tag;
	__u32 status;
	__u32 operand;
	__u32 cycles;
	__u32 unit;
};

/**
 * struct zpka_ioc_job - the argument of ZPKA_IOC_RUN and ZPKA_IOC_SUBMIT
 * @operation: an &enum zpka_ioc_operation
 * @unit: an &enum zpka_ioc_unit
 * @tag: any value; it comes back in the result
 * @operands: by &enum zpka_ioc_operand, with any leading zeros; unused ones are empty
 * @output: for ZPKA_IOC_RUN, at least as long as the modulus without its leading zeros and at
 *	most ZPKA_IOC_MAX_LENGTH. Success fills all of it, padding on the left; failure leaves it
 *	alone. It may overlap the operands. Empty for ZPKA_IOC_SUBMIT.
 * @result: set by the driver
 */
struct zpka_ioc_job {
	__u32 operation;
	__u32 unit;
	__u64 tag;
	struct zpka_ioc_buffer operands[ZPKA_IOC_OPERANDS];
	struct zpka_ioc_buffer output;
	struct zpka_ioc_result result;
};

/*
 * Blind the exponent of ZPKA_IOC_RSA_CRT and ZPKA_IOC_RSA_PLAIN, or the K of an operation on a
 * Weierstrass curve. The RSA operations for comparison are then unsupported; the rest ignore it.
 */
#define ZPKA_IOC_HARDENED	0x1

/**
 * struct zpka_ioc_wide_job - the argument of ZPKA_IOC_RUN_WIDE and ZPKA_IOC_SUBMIT_WIDE
 * @job: as for ZPKA_IOC_RUN, but its output must hold what the operation gives
 * @flags: ZPKA_IOC_HARDENED or 0
 * @reserved: zero
 * @more: the operands from ZPKA_IOC_OPERANDS on
 */
struct zpka_ioc_wide_job {
	struct zpka_ioc_job job;
	__u32 flags;
	__u32 reserved[3];
	struct zpka_ioc_buffer more[ZPKA_IOC_WIDE_OPERANDS - ZPKA_IOC_OPERANDS];
};

static inline struct zpka_ioc_buffer *zpka_ioc_operand(struct zpka_ioc_wide_job *wide,
						       __u32 operand)
{
	return operand < ZPKA_IOC_OPERANDS ? &wide->job.operands[operand] :
					     &wide->more[operand - ZPKA_IOC_OPERANDS];
}

/* Sleep until a job ends. */
#define ZPKA_IOC_COLLECT_WAIT	0x1

/**
 * struct zpka_ioc_collect - the argument of ZPKA_IOC_COLLECT
 * @flags: ZPKA_IOC_COLLECT_WAIT or 0
 * @reserved: zero
 * @output: as in &struct zpka_ioc_job; if it is too small, the job stays to be collected
 * @result: set by the driver
 */
struct zpka_ioc_collect {
	__u32 flags;
	__u32 reserved;
	struct zpka_ioc_buffer output;
	struct zpka_ioc_result result;
};

/**
 * struct zpka_ioc_info - the device's units and limits
 * @clock_hz: the fabric's clock rate
 * @version_major: of the register interface
 * @version_minor: of the register interface
 * @lanes: coprocessor lanes; 0 without a coprocessor, and then there is no RSA
 * @cells: multiplier cells in a lane; 0 if each pair of lanes has a full-width core instead
 * @coprocessor_max_bits: the longest operand on a lane
 * @mpl_digit_bits: the MPL exponentiator's digit size; 0 without one
 * @mpl_max_bits: the longest operand on it
 * @offline: a bit for each unit that has failed its self-test
 */
struct zpka_ioc_info {
	__u64 clock_hz;
	__u32 version_major;
	__u32 version_minor;
	__u32 lanes;
	__u32 cells;
	__u32 coprocessor_max_bits;
	__u32 mpl_digit_bits;
	__u32 mpl_max_bits;
	__u32 offline;
};

#define ZPKA_IOC_RNS_PRIME_WORDS	16

/**
 * struct zpka_ioc_rns_info - the RNS unit; all zero without one
 * @rowers: its channels of full width
 * @channel_bits: their width
 * @max_bits: the longest operand
 * @single_base: 1 if it multiplies by SBMM, and 0 for RNS Montgomery
 * @prime: SBMM's only modulus, lowest word first
 */
struct zpka_ioc_rns_info {
	__u32 rowers;
	__u32 channel_bits;
	__u32 max_bits;
	__u32 single_base;
	__u32 prime[ZPKA_IOC_RNS_PRIME_WORDS];
};

/**
 * struct zpka_ioc_counters - totals over all clients since probe, without the self-tests
 * @jobs: jobs that gave a result
 * @cycles: the sum of those jobs' cycles
 * @failures: jobs that were queued and ended with another status than ZPKA_IOC_OK
 * @timeouts: those among the failures that missed their deadline
 * @resets: times that a unit was reset after a timeout or a fault
 * @timer: the fabric's free-running cycle counter, which wraps
 * @reserved: zero
 */
struct zpka_ioc_counters {
	__u64 jobs;
	__u64 cycles;
	__u64 failures;
	__u64 timeouts;
	__u64 resets;
	__u32 timer;
	__u32 reserved;
};

#define ZPKA_IOC_TYPE		0xBE

#define ZPKA_IOC_INFO		_IOR(ZPKA_IOC_TYPE, 0x40, struct zpka_ioc_info)
#define ZPKA_IOC_COUNTERS	_IOR(ZPKA_IOC_TYPE, 0x41, struct zpka_ioc_counters)

/*
 * Runs a job and sleeps until it ends. Only a fatal signal cuts that short. The result goes to
 * the caller alone, however many threads or processes share the descriptor.
 */
#define ZPKA_IOC_RUN		_IOWR(ZPKA_IOC_TYPE, 0x42, struct zpka_ioc_job)

/*
 * Queues a job, unless the status is a refusal. Fails with EAGAIN at ZPKA_IOC_MAX_PENDING or
 * ZPKA_IOC_MAX_JOBS: collect a job first.
 * poll() reports POLLIN when a job can be collected, POLLOUT when one can be submitted, and
 * POLLERR | POLLHUP when the device is gone. Closing the descriptor cancels its jobs.
 */
#define ZPKA_IOC_SUBMIT		_IOWR(ZPKA_IOC_TYPE, 0x43, struct zpka_ioc_job)

/*
 * Takes the submitted job that ended first. Fails with ENOENT if none is pending, with EAGAIN if
 * none has ended and the caller does not wait, and with EINTR if a signal cuts the wait short.
 * EFAULT loses the job.
 */
#define ZPKA_IOC_COLLECT	_IOWR(ZPKA_IOC_TYPE, 0x44, struct zpka_ioc_collect)

/*
 * Returns a new close-on-exec descriptor with a queue of its own, as open() would. It serves a
 * child that can no longer open the device, after chroot or a change of user. The argument is 0.
 */
#define ZPKA_IOC_REOPEN		_IO(ZPKA_IOC_TYPE, 0x45)

/* ZPKA_IOC_RUN and ZPKA_IOC_SUBMIT, for every operation. */
#define ZPKA_IOC_RUN_WIDE	_IOWR(ZPKA_IOC_TYPE, 0x46, struct zpka_ioc_wide_job)
#define ZPKA_IOC_SUBMIT_WIDE	_IOWR(ZPKA_IOC_TYPE, 0x47, struct zpka_ioc_wide_job)

#define ZPKA_IOC_RNS_INFO	_IOR(ZPKA_IOC_TYPE, 0x48, struct zpka_ioc_rns_info)

#endif
