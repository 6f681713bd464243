/* SPDX-License-Identifier: MIT */
/* Turns callers' jobs into the driver's, which judges their values. */
#ifndef ZPKA_REQUEST_H
#define ZPKA_REQUEST_H

#include <zpka.h>

#include "zpka_ioctl.h"

struct request {
    struct zpka_ioc_wide_job wide;
    /* X25519's operands, as the driver takes them. The scalar is to be wiped. */
    uint8_t scalar[ZPKA_X25519_LENGTH], u[ZPKA_X25519_LENGTH];
};

enum zpka_status describe_modexp(const struct zpka_modexp *job, uint8_t *result,
                                 struct request *request);
enum zpka_status describe_rsa(const struct zpka_rsa_key *key, struct zpka_number input,
                              uint8_t *result, struct request *request);
enum zpka_status describe_experiment(const struct zpka_rsa_key *key, struct zpka_number input,
                                     uint32_t flags, uint8_t *result, struct request *request);
enum zpka_status describe_ec(const struct zpka_ec *job, uint8_t *result, struct request *request);
enum zpka_status describe_rns_ec(const struct zpka_ec *job, uint8_t *result,
                                 struct request *request);

/* Starts a request that has no operands yet. */
void begin_request(struct request *request, uint32_t operation, uint8_t *result, size_t length);

enum zpka_status check_number(struct zpka_number number);

/* Fills in the operands from `first` to `last`, from the same places in `numbers`. */
enum zpka_status add_operands(struct request *request, const struct zpka_number numbers[],
                              int first, int last);

/* Turns what the driver wrote into what the caller expects. */
void finish_result(uint32_t operation, uint8_t *result);

#endif
