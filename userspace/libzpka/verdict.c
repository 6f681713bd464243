/* SPDX-License-Identifier: MIT */
#include "verdict.h"

#include "user_program.h"

typedef const char *const operand_names[ZPKA_IOC_WIDE_OPERANDS];

static operand_names modexp_names = {"modulus", "base", "exponent"};
static operand_names rsa_names = {"n", "input", "e", "p", "q", "dp", "dq", "qinv", "d"};
static operand_names point_names = {"p", "a", "b", "n", "x", "y", "scalar"};
static operand_names key_names = {"p", "a", "b", "n", "gx", "gy", "scalar"};
static operand_names ecdsa_names = {"p",      "a",      "b", "n", "gx", "gy", "nonce",
                                    "scalar", "digest", "r", "s", "x",  "y"};

static _Thread_local const char *blamed_operand;

const char *zpka_blamed_operand(void)
{
    return blamed_operand;
}

void blame_nothing(void)
{
    blamed_operand = NULL;
}

static const char *const *names_for(uint32_t operation)
{
    switch (operation) {
    case ZPKA_IOC_RSA_CRT:
    case ZPKA_IOC_RSA_PLAIN:
    case ZPKA_IOC_RSA_L2R_CRT:
    case ZPKA_IOC_RSA_BFR_CRT:
        return rsa_names;
    case ZPKA_IOC_EC_MULTIPLY:
    case ZPKA_IOC_ECDH:
    case ZPKA_IOC_XDH:
        return point_names;
    case ZPKA_IOC_EC_PUBLIC_KEY:
        return key_names;
    case ZPKA_IOC_ECDSA_SIGN:
    case ZPKA_IOC_ECDSA_VERIFY:
        return ecdsa_names;
    default:
        return modexp_names;
    }
}

enum zpka_status blame(enum zpka_status status, uint32_t operation, uint32_t operand)
{
    if (operand < ZPKA_IOC_WIDE_OPERANDS && operation != ZPKA_IOC_USER)
        blamed_operand = names_for(operation)[operand];
    return status;
}

enum zpka_status blame_name(enum zpka_status status, const char *name)
{
    blamed_operand = name;
    return status;
}

static enum zpka_status translate_outcome(enum user_outcome outcome)
{
    switch (outcome) {
    case OUTCOME_BAD_MODULUS:
        return ZPKA_ERR_BAD_MODULUS;
    case OUTCOME_LONG_MODULUS:
        return ZPKA_ERR_LONG_MODULUS;
    case OUTCOME_DAMAGED:
        return ZPKA_ERR_CHECK_FAILED;
    case OUTCOME_OVERFLOW:
        return ZPKA_ERR_OVERFLOW;
    default:
        return ZPKA_ERR_REJECTED;
    }
}

static enum zpka_status translate(enum zpka_ioc_status status, uint32_t operation)
{
    bool only_point_is_generator =
        operation == ZPKA_IOC_EC_PUBLIC_KEY || operation == ZPKA_IOC_ECDSA_SIGN;

    switch (status) {
    case ZPKA_IOC_MISSING:
        return ZPKA_ERR_MISSING_OPERAND;
    case ZPKA_IOC_TOO_LARGE:
        return ZPKA_ERR_TOO_LONG;
    case ZPKA_IOC_MODULUS_ZERO:
        return ZPKA_ERR_SMALL_MODULUS;
    case ZPKA_IOC_MODULUS_SMALL:
        return operation == ZPKA_IOC_RSA_PLAIN ? ZPKA_ERR_SMALL_KEY : ZPKA_ERR_SMALL_MODULUS;
    case ZPKA_IOC_MODULUS_EVEN:
        return ZPKA_ERR_EVEN_MODULUS;
    case ZPKA_IOC_INPUT_RANGE:
        return ZPKA_ERR_INPUT_RANGE;
    case ZPKA_IOC_BAD_EXPONENT:
        return ZPKA_ERR_BAD_EXPONENT;
    case ZPKA_IOC_BAD_KEY:
        return ZPKA_ERR_BAD_KEY;
    case ZPKA_IOC_CHECK_FAILED:
        return ZPKA_ERR_CHECK_FAILED;
    case ZPKA_IOC_UNSUPPORTED:
        return ZPKA_ERR_UNSUPPORTED;
    case ZPKA_IOC_TIMEOUT:
        return ZPKA_ERR_TIMEOUT;
    case ZPKA_IOC_CURVE_LIMITS:
        return ZPKA_ERR_CURVE_LIMITS;
    case ZPKA_IOC_BAD_CURVE:
        return ZPKA_ERR_BAD_CURVE;
    case ZPKA_IOC_COORDINATE_RANGE:
        return ZPKA_ERR_COORDINATE_RANGE;
    case ZPKA_IOC_SCALAR_RANGE:
        return ZPKA_ERR_SCALAR_RANGE;
    case ZPKA_IOC_BAD_POINT:
        return only_point_is_generator ? ZPKA_ERR_BAD_CURVE : ZPKA_ERR_NOT_ON_CURVE;
    case ZPKA_IOC_DEGENERATE:
        return operation == ZPKA_IOC_ECDSA_SIGN     ? ZPKA_ERR_BAD_NONCE
               : operation == ZPKA_IOC_ECDSA_VERIFY ? ZPKA_ERR_BAD_SIGNATURE
                                                    : ZPKA_ERR_INFINITY;
    case ZPKA_IOC_BAD_SIGNATURE:
        return ZPKA_ERR_BAD_SIGNATURE;
    case ZPKA_IOC_COFACTOR:
        return ZPKA_ERR_COFACTOR;
    case ZPKA_IOC_RNS_MODULUS:
        return ZPKA_ERR_RNS_MODULUS;
    case ZPKA_IOC_OVERRUN:
        return ZPKA_ERR_OVERRUN;
    default:
        return ZPKA_ERR_HARDWARE;
    }
}

enum zpka_status status_of_result(const struct zpka_ioc_result *result, uint32_t operation)
{
    if (result->status == ZPKA_IOC_OK)
        return ZPKA_OK;
    if (result->status == ZPKA_IOC_USER_FAILED)
        return translate_outcome(result->operand);
    return blame(translate(result->status, operation), operation, result->operand);
}
