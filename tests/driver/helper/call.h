/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A call of the crypto API, as it is written to the helper module's file `call`. */
#ifndef CALL_H
#define CALL_H

#include <linux/types.h>

#define CALL_FILE "/sys/kernel/debug/zpka-test/call"

enum call_kind {
    CALL_RSA_PUBLIC,
    CALL_RSA_PRIVATE,
    /* RSA's private operation, on a transform that has only a public key */
    CALL_RSA_WITHOUT_SECRET,
    CALL_DH_PUBLIC_KEY,
    CALL_DH_SECRET,
};

/* The key follows, as the algorithm takes it, and then the input. */
struct call {
    char algorithm[32];
    __u32 kind;
    __u32 key_length, input_length, output_length;
    /* Input and output share one scatterlist, which is split after this many bytes. */
    __u32 split;
};

/* The output follows, if there was no error. */
struct call_reply {
    __s32 error;
    __u32 output_length;
    __u64 nanoseconds;
};

#ifdef __KERNEL__
/* Replaces the call in `buffer` with its reply, and returns that one's length. */
ssize_t make_call(u8 *buffer, size_t length, size_t size);
#endif

#endif
