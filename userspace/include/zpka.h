/* SPDX-License-Identifier: MIT */
/*
 * libzpka: exponentiation, RSA and elliptic curves on the zpka accelerator. Link with -lzpka.
 *
 * Numbers are unsigned big-endian byte strings. Time and addresses on the CPU, and cycles in the
 * fabric, depend on the declared lengths and on a modulus's exact bit length, never on a secret's
 * value. So give a secret a fixed length, leading zeros included.
 *
 * Every function is thread-safe, and threads may share a handle; only zpka_close must not overlap
 * another call on its handle. A handle stays usable in the child of a fork and after the program
 * has closed every descriptor, but then has no jobs pending. Signals do not interrupt a call.
 *
 * The environment (ignored in set-user-ID programs; the last three are read at load time):
 *   ZPKA_DEVICE=path  the default device; "sim" runs the RTL in this process (host builds only)
 *   ZPKA_HARDENED=1   hardens every handle; see zpka_harden
 *   ZPKA_STRICT=1     forbids software fallbacks; see zpka_fall_back
 *   ZPKA_STATS=file   at exit, gets {"hardware": n, "software": n, "cycles": n} for this process
 */
#ifndef ZPKA_H
#define ZPKA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* ---- Statuses ---- */

/* A call that fails leaves its outputs untouched. New statuses are added at the end. */
enum zpka_status {
    ZPKA_OK = 0,
    ZPKA_ERR_ARGUMENT,         /* a null pointer, or an unknown flag or unit */
    ZPKA_ERR_MISSING_OPERAND,  /* a number that the job needs has no bytes */
    ZPKA_ERR_SMALL_MODULUS,    /* the modulus is 0 or 1 */
    ZPKA_ERR_EVEN_MODULUS,     /* the modulus is even */
    ZPKA_ERR_TOO_LONG,         /* a number is longer than the unit takes */
    ZPKA_ERR_UNSUPPORTED,      /* this device lacks the unit or the operation */
    ZPKA_ERR_INPUT_RANGE,      /* an RSA input is not below n */
    ZPKA_ERR_BAD_KEY,          /* an RSA key's fields do not fit together */
    ZPKA_ERR_CHECK_FAILED,     /* a result did not verify: wrong RSA exponents, or a fault */
    ZPKA_ERR_NO_DEVICE,        /* no such device, or it went away */
    ZPKA_ERR_PERMISSION,       /* no permission to open the device */
    ZPKA_ERR_NOT_ZPKA,         /* the path names something other than a zpka device */
    ZPKA_ERR_NO_SIMULATOR,     /* "sim" was asked for, but this build lacks it */
    ZPKA_ERR_QUEUE_FULL,       /* collect a job before submitting another */
    ZPKA_ERR_NOT_READY,        /* jobs are pending, but none has ended */
    ZPKA_ERR_NO_JOBS,          /* no job is pending */
    ZPKA_ERR_TIMEOUT,          /* the unit got stuck and was reset */
    ZPKA_ERR_HARDWARE,         /* the device misbehaved, or failed its self-test */
    ZPKA_ERR_RESOURCES,        /* out of memory or descriptors */
    ZPKA_ERR_BAD_EXPONENT,     /* an RSA key's e is even or 1 */
    ZPKA_ERR_SMALL_KEY,        /* an RSA key without CRT values has fewer than 256 bits */
    ZPKA_ERR_CURVE_LIMITS,     /* the curve's p or n has a length that the device does not take */
    ZPKA_ERR_BAD_CURVE,        /* p or n is even, or a, b or the generator does not fit p */
    ZPKA_ERR_COORDINATE_RANGE, /* a coordinate is not below p */
    ZPKA_ERR_NOT_ON_CURVE,     /* the point is not on the curve */
    ZPKA_ERR_SCALAR_RANGE,     /* a key or nonce is not from 1 to n - 1, or a scalar outgrows n */
    ZPKA_ERR_INFINITY,         /* the result is the point at infinity; for X25519, all zeros */
    ZPKA_ERR_BAD_NONCE,        /* this nonce makes r or s zero; sign again with another */
    ZPKA_ERR_BAD_SIGNATURE,    /* the signature is not that of this digest and key */
    ZPKA_ERR_X25519_LENGTH,    /* an X25519 key is not 32 bytes long */
    ZPKA_ERR_COFACTOR,         /* hardened mode cannot blind this point's scalar */
    ZPKA_ERR_BAD_PROGRAM,      /* a program's text has an error */
    ZPKA_ERR_UNKNOWN_INPUT,    /* the program has no such input, or it is given twice */
    ZPKA_ERR_NO_ROOM,          /* the program and its integers outgrow the buffer */
    ZPKA_ERR_LONG_DEADLINE,    /* max_cycles is above ZPKA_MAX_CYCLES */
    ZPKA_ERR_BAD_MODULUS,      /* the program has no modulus, or one that is even or below 3 */
    ZPKA_ERR_LONG_MODULUS,     /* its modulus is too long for the device or its numbers */
    ZPKA_ERR_OVERFLOW,         /* it wrote a value that is longer than the integer */
    ZPKA_ERR_REJECTED,         /* it called reject() */
    ZPKA_ERR_OVERRUN,          /* it was stopped at its deadline */
    ZPKA_ERR_LEAKY_ALGORITHM, /* the algorithm would show an exponent that is not declared public */
    ZPKA_ERR_RNS_MODULUS,     /* the RNS unit cannot work modulo this number */
};

/* A static message that names the cause, in lower case and without a full stop. */
const char *zpka_strerror(enum zpka_status status);

/*
 * The number at fault in this thread's latest job call (run, submit or collect), named as in the
 * structs below, such as "modulus" or "dq". NULL if that call succeeded or blames no one number.
 */
const char *zpka_blamed_operand(void);

/* ---- Devices ---- */

struct zpka_device;

/* The path that zpka_open takes for NULL: $ZPKA_DEVICE, or else /dev/zpka0. */
const char *zpka_default_path(void);

/* Opens a device path, "sim", or the default for NULL. */
enum zpka_status zpka_open(const char *path, struct zpka_device **device);

/*
 * Another handle on the same device, with its own queue and poll descriptor. It is hardened if
 * `device` is. Unlike zpka_open, this works after chroot or a change of user.
 */
enum zpka_status zpka_clone(struct zpka_device *device, struct zpka_device **clone);

/* Drops the jobs still pending and frees the handle. Accepts NULL. */
void zpka_close(struct zpka_device *device);

/*
 * Hardened mode, for the rest of the handle's life. zpka_rsa_private runs the blinded,
 * fault-resistant ladder on a blinded exponent, and the secret scalar of a job on a Weierstrass
 * curve is blinded. Such a job takes about twice as long, or is refused if it cannot be hardened.
 * zpka_modexp and X25519 do not change.
 */
enum zpka_status zpka_harden(struct zpka_device *device);
bool zpka_is_hardened(const struct zpka_device *device);

/* What the bitstream holds. The fields of an absent unit are 0. */
struct zpka_info {
    uint32_t version_major, version_minor; /* of the register interface */
    uint32_t lanes;                        /* the coprocessor runs a job on each at once */
    uint32_t cells;                        /* in each lane; 0 with a full-width core */
    uint32_t coprocessor_max_bits;         /* the coprocessor's longest number */
    uint32_t mpl_digit_bits;               /* the MPL exponentiator's digit size k */
    uint32_t mpl_max_bits;                 /* the MPL exponentiator's longest number */
    uint32_t modexp_max_bits;              /* the longest number with ZPKA_UNIT_ANY */
    uint32_t rsa_max_bits;                 /* the longest key; 0 if RSA is unsupported */
    uint32_t queue_depth;                  /* how many jobs a handle may have pending */
    uint32_t offline_units;                /* how many have failed the driver's self-test */
};

enum zpka_status zpka_get_info(struct zpka_device *device, struct zpka_info *info);

/* Totals over all clients since the driver took the device. */
struct zpka_counters {
    uint64_t jobs;        /* jobs that gave a result */
    uint64_t failures;    /* jobs that were queued and gave none */
    uint64_t resets;      /* times that a stuck unit was reset */
    uint64_t busy_cycles; /* the sum of the jobs' cycles; units overlap */
    uint32_t timer;       /* the fabric's free-running cycle counter, which wraps */
};

enum zpka_status zpka_get_counters(struct zpka_device *device, struct zpka_counters *counters);

/* Runs known-answer jobs on every unit. */
enum zpka_status zpka_selftest(struct zpka_device *device);

/* ---- Operations ---- */

struct zpka_number {
    const uint8_t *bytes;
    size_t length; /* 0 means absent; the number 0 takes at least a byte */
};

enum zpka_unit {
    ZPKA_UNIT_ANY = 0, /* the coprocessor or the MPL exponentiator; the driver chooses */
    ZPKA_UNIT_COPROCESSOR,
    ZPKA_UNIT_MPL,
    ZPKA_UNIT_RNS,
};

/* The exponent is no secret, so its bits may show in the time. Faster for short exponents. */
#define ZPKA_PUBLIC_EXPONENT 1u

/*
 * One of these in `flags` picks a textbook algorithm in place of the default, which is faster. The
 * time of L2R, R2L and L2R_CRT shows the exponent, so they need ZPKA_PUBLIC_EXPONENT too.
 */
#define ZPKA_ALGORITHM_L2R 0x100u     /* square and multiply, from left to right */
#define ZPKA_ALGORITHM_R2L 0x200u     /* from right to left */
#define ZPKA_ALGORITHM_MPL 0x300u     /* Montgomery's ladder */
#define ZPKA_ALGORITHM_BFR 0x400u     /* the blinded, fault-resistant ladder */
#define ZPKA_ALGORITHM_L2R_CRT 0x500u /* for zpka_rsa_experiment */
#define ZPKA_ALGORITHM_BFR_CRT 0x600u /* for zpka_rsa_experiment */

/* base^exponent mod modulus, where 0^0 is 1. Zeroed `unit` and `flags` are the safe defaults. */
struct zpka_modexp {
    struct zpka_number base;     /* may be longer than the modulus */
    struct zpka_number exponent; /* so may this */
    struct zpka_number modulus;  /* odd and at least 3 */
    enum zpka_unit unit;
    uint32_t flags;
};

/*
 * An RSA private key. n and e are always needed. Give either all five CRT values, and d is
 * ignored, or none of them and d: about four times slower, and right for any number of primes.
 * Those must be large: where a prime p divides the blinding, 1 job in p fails its check.
 */
struct zpka_rsa_key {
    struct zpka_number n, e, d;
    struct zpka_number p, q, dp, dq, qinv;
};

/*
 * Exponentiates, sleeping until the job ends. `result` gets modulus.length bytes, leading zeros
 * included, and may overlap an input. `cycles`, unless NULL, gets the cycles that the unit ran.
 */
enum zpka_status zpka_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                             uint8_t *result, uint32_t *cycles);

/*
 * input^d mod n, with no padding, for an input below n. The fabric blinds the input and checks the
 * result with e before releasing it. `result` gets n.length bytes; the rest is as for zpka_modexp.
 */
enum zpka_status zpka_rsa_private(struct zpka_device *device, const struct zpka_rsa_key *key,
                                  struct zpka_number input, uint8_t *result, uint32_t *cycles);

/*
 * zpka_rsa_private by one of the two CRT algorithms in `flags`, to compare them on a throw-away key
 * with CRT values. Neither checks its result with e, and a hardened handle refuses both.
 */
enum zpka_status zpka_rsa_experiment(struct zpka_device *device, const struct zpka_rsa_key *key,
                                     struct zpka_number input, uint32_t flags, uint8_t *result,
                                     uint32_t *cycles);

/* ---- Elliptic curves ---- */

#define ZPKA_CURVE_MIN_BITS 160
#define ZPKA_CURVE_MAX_BITS 521
#define ZPKA_X25519_LENGTH 32
#define ZPKA_EC_MAX_LENGTH 66                       /* bytes in a coordinate or a scalar */
#define ZPKA_EC_MAX_RESULT (2 * ZPKA_EC_MAX_LENGTH) /* bytes in a result */

/*
 * y^2 = x^3 + ax + b modulo a prime p, with the generator (gx, gy) of prime order n. n is at most
 * one bit longer than p and at most 8 shorter. The caller vouches that p and n are as described.
 * One that equals a named curve is as fast as that; on others, public keys and signatures take
 * about three times as long.
 */
struct zpka_curve {
    struct zpka_number p, a, b, gx, gy, n;
};

/*
 * A curve by any of its usual names, in any case: "p256", "P-256", "prime256v1", "secp256r1",
 * "secp256k1", "brainpoolP256r1". NULL if it is unknown. Its p and n have no leading zeros.
 */
const struct zpka_curve *zpka_named_curve(const char *name);

/* The short name of each named curve, from index 0; then NULL. */
const char *zpka_curve_name(size_t index);

/* False for a device without a coprocessor or of version 1.0: its curve jobs are unsupported. */
bool zpka_has_curves(struct zpka_device *device);

/*
 * Each operation reads the fields listed, and ignores the others. In a result, each of x and y is
 * as long as p, and each of r and s as long as n, not counting the leading zeros of p and n.
 */
enum zpka_ec_operation {
    ZPKA_EC_MULTIPLY = 1,   /* curve, scalar, x, y          -> x, y of scalar * (x, y) */
    ZPKA_EC_PUBLIC_KEY,     /* curve, scalar                -> x, y of scalar * generator */
    ZPKA_ECDH,              /* curve, scalar, x, y          -> x of scalar * (x, y) */
    ZPKA_ECDSA_SIGN,        /* curve, scalar, digest, nonce -> r, s */
    ZPKA_ECDSA_VERIFY,      /* curve, x, y, digest, r, s    -> nothing; ZPKA_OK means valid */
    ZPKA_X25519,            /* scalar, x                    -> the shared secret */
    ZPKA_X25519_PUBLIC_KEY, /* scalar                       -> the public key */
};

/*
 * Points are checked to be on the curve, going in and coming out. On a curve with a cofactor, that
 * does not show a peer's point to have order n: n times it must also give ZPKA_ERR_INFINITY.
 *
 * X25519's keys and results are RFC 7748's 32 little-endian bytes. The library clamps the scalar.
 */
struct zpka_ec {
    enum zpka_ec_operation operation;
    const struct zpka_curve *curve;
    struct zpka_number scalar; /* the private key, 1 to n - 1; to multiply, any of n's bit length */
    struct zpka_number x, y;   /* the point, or the other party's public key */
    struct zpka_number digest; /* the whole hash; the library takes its leftmost bits */
    struct zpka_number nonce;  /* 1 to n - 1, secret, and never used for another digest */
    struct zpka_number r, s;   /* out of range, they are a bad signature */
};

/* The bytes in a job's result, from its operation and curve; 0 if either is invalid. */
size_t zpka_ec_result_length(const struct zpka_ec *job);

/* Runs a job, as zpka_modexp does. `result` may be NULL for ZPKA_ECDSA_VERIFY. */
enum zpka_status zpka_ec(struct zpka_device *device, const struct zpka_ec *job, uint8_t *result,
                         uint32_t *cycles);

/*
 * Draws a private key or a nonce from the kernel, uniformly from 1 to n - 1. `scalar` gets
 * curve->n.length bytes. This and ZPKA_EC_PUBLIC_KEY make a key pair.
 */
enum zpka_status zpka_random_scalar(const struct zpka_curve *curve, uint8_t *scalar);

/* ---- Many jobs from one thread ---- */

/*
 * Queue a job and return at once. The inputs are copied; `result` must stay valid until
 * zpka_collect hands back `context`. A job that is refused here is never collected.
 */
enum zpka_status zpka_submit_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                                    uint8_t *result, void *context);
enum zpka_status zpka_submit_rsa_private(struct zpka_device *device, const struct zpka_rsa_key *key,
                                         struct zpka_number input, uint8_t *result, void *context);
enum zpka_status zpka_submit_rsa_experiment(struct zpka_device *device,
                                            const struct zpka_rsa_key *key,
                                            struct zpka_number input, uint32_t flags,
                                            uint8_t *result, void *context);
enum zpka_status zpka_submit_ec(struct zpka_device *device, const struct zpka_ec *job,
                                uint8_t *result, void *context);

struct zpka_completion {
    void *context;           /* as submitted */
    enum zpka_status status; /* the job's own; its result was written only if this is ZPKA_OK */
    uint32_t cycles;
};

/*
 * Takes one submitted job that has ended, in any order. If none has, it sleeps or, without `wait`,
 * returns ZPKA_ERR_NOT_READY. With nothing pending it returns ZPKA_ERR_NO_JOBS.
 */
enum zpka_status zpka_collect(struct zpka_device *device, bool wait,
                              struct zpka_completion *completion);

/*
 * A descriptor that polls readable while zpka_collect has a job to hand back. It belongs to the
 * handle: only poll it, and ask again after a fork.
 */
enum zpka_status zpka_get_poll_fd(struct zpka_device *device, int *fd);

/* ---- The RNS unit ---- */

#define ZPKA_RNS_MAX_PRIME_LENGTH 64

/* All zero for a device without the unit. It takes only the jobs that ask for it. */
struct zpka_rns_info {
    uint32_t rowers, channel_bits; /* its channels of full width, and that width */
    uint32_t max_bits;             /* its longest number */
    /* The only modulus of a unit that multiplies by SBMM. With RNS Montgomery it has no bytes. */
    uint32_t prime_length;
    uint8_t prime[ZPKA_RNS_MAX_PRIME_LENGTH];
};

enum zpka_status zpka_get_rns_info(struct zpka_device *device, struct zpka_rns_info *info);

/*
 * zpka_ec and zpka_submit_ec on the RNS unit, which has ZPKA_ECDH only and cannot be hardened. For
 * an exponentiation, give ZPKA_UNIT_RNS in the job.
 */
enum zpka_status zpka_rns_ec(struct zpka_device *device, const struct zpka_ec *job, uint8_t *result,
                             uint32_t *cycles);
enum zpka_status zpka_submit_rns_ec(struct zpka_device *device, const struct zpka_ec *job,
                                    uint8_t *result, void *context);

/* ---- Your own programs ---- */

#define ZPKA_MAX_SOURCE 262144 /* bytes in a program's text */
#define ZPKA_MAX_INPUTS 32     /* inputs, outputs and other integers together */
#define ZPKA_MAX_OUTPUTS 16
#define ZPKA_MAX_INTEGER_LENGTH 2048 /* bytes in each of those */
#define ZPKA_MAX_CYCLES (1u << 28)
#define ZPKA_MESSAGE_SIZE 512

/* It never changes, so threads and handles may share it. */
struct zpka_program;

/*
 * Makes a program of a source in the language of programs.md, or of what zpka_save_program gave.
 * It needs no device. `file` only names the text in messages. On failure `message`, unless NULL,
 * gets the cause: for ZPKA_ERR_BAD_PROGRAM, as "file:line: cause".
 */
enum zpka_status zpka_assemble(const char *file, const char *text, size_t length,
                               struct zpka_program **program, char message[ZPKA_MESSAGE_SIZE]);

/* Accepts NULL. Jobs that are pending go on, but the names of their outputs are the program's. */
void zpka_free_program(struct zpka_program *program);

/* The assembled program as a string, which later versions of the library read too. free() it. */
enum zpka_status zpka_save_program(const struct zpka_program *program, char **text);

struct zpka_program_info {
    const char *const *input_names, *const *output_names; /* in the order of the source */
    size_t input_count, output_count;
    uint32_t instructions, max_instructions;
    uint32_t max_modulus_bits; /* the longest that leaves room for the program's numbers */
};

/* Valid as long as the program. */
const struct zpka_program_info *zpka_program_info(const struct zpka_program *program);

struct zpka_named {
    const char *name;
    struct zpka_number number;
};

struct zpka_run {
    const struct zpka_program *program;
    const struct zpka_named *inputs; /* each of the program's, in any order */
    size_t input_count;
    uint32_t max_cycles; /* the deadline; 0 for ZPKA_MAX_CYCLES */
};

/* `values` point into `storage`, so pass this by address. Even a call that fails may set them. */
struct zpka_outputs {
    size_t count;
    struct zpka_named values[ZPKA_MAX_OUTPUTS]; /* in the order of the source */
    uint8_t storage[2048];
};

/*
 * Runs a program, as zpka_modexp does its job. Whether the time shows an input is up to the
 * program. zpka_blamed_operand gives a name that belongs to the program or to `inputs`.
 */
enum zpka_status zpka_run(struct zpka_device *device, const struct zpka_run *job,
                          struct zpka_outputs *outputs, uint32_t *cycles);

/* Queues it, as zpka_submit_modexp does. */
enum zpka_status zpka_submit_run(struct zpka_device *device, const struct zpka_run *job,
                                 struct zpka_outputs *outputs, void *context);

/* ---- For callers that can fall back to software ---- */

/* True under ZPKA_STRICT=1: offer the device everything that it can take, however small. */
bool zpka_strict(void);

/*
 * Call this before doing in software an operation that was offered to zpka. True: go on, and it
 * is counted under "software" in ZPKA_STATS. False: strict mode, so fail with the reason.
 */
bool zpka_fall_back(void);

/*
 * The same, for the status that a call gave. The first time in a process that the device is
 * missing, forbidden or failing, it warns in the system log, and on standard error if that is the
 * terminal in whose foreground the process runs. Keeps errno.
 */
bool zpka_fall_back_because(enum zpka_status cause);

/* What ZPKA_STATS would get now. The child of a fork starts from zero. */
struct zpka_process_stats {
    uint64_t hardware; /* jobs that gave a result */
    uint64_t software; /* fallbacks */
    uint64_t cycles;   /* the sum of those jobs' cycles */
};

void zpka_get_process_stats(struct zpka_process_stats *stats);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
