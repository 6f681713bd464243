/* SPDX-License-Identifier: MIT */
#include <zpka.h>

const char *zpka_strerror(enum zpka_status status)
{
    switch (status) {
    case ZPKA_OK:
        return "success";
    case ZPKA_ERR_ARGUMENT:
        return "a null pointer, or an unknown flag or unit";
    case ZPKA_ERR_MISSING_OPERAND:
        return "a number that the operation needs is missing";
    case ZPKA_ERR_SMALL_MODULUS:
        return "the modulus is zero or one; it must be odd and at least 3";
    case ZPKA_ERR_EVEN_MODULUS:
        return "the modulus is even; it must be odd";
    case ZPKA_ERR_TOO_LONG:
        return "a number is too long for the hardware";
    case ZPKA_ERR_UNSUPPORTED:
        return "unsupported: the device lacks this unit or operation";
    case ZPKA_ERR_INPUT_RANGE:
        return "the RSA input is not below the modulus";
    case ZPKA_ERR_BAD_KEY:
        return "inconsistent RSA key: its parts do not fit together";
    case ZPKA_ERR_CHECK_FAILED:
        return "the result failed its check: the key is inconsistent, or a fault struck";
    case ZPKA_ERR_NO_DEVICE:
        return "no such device; load the zpka driver, or set ZPKA_DEVICE";
    case ZPKA_ERR_PERMISSION:
        return "permission denied; the device needs read and write access";
    case ZPKA_ERR_NOT_ZPKA:
        return "not a zpka device";
    case ZPKA_ERR_NO_SIMULATOR:
        return "no simulator: it needs a host build, with libzpka_model.so beside libzpka";
    case ZPKA_ERR_QUEUE_FULL:
        return "too many jobs are pending; collect one first";
    case ZPKA_ERR_NOT_READY:
        return "no job has ended yet";
    case ZPKA_ERR_NO_JOBS:
        return "no job is pending";
    case ZPKA_ERR_TIMEOUT:
        return "the job timed out, and its unit was reset";
    case ZPKA_ERR_HARDWARE:
        return "the device misbehaved or failed its self-test";
    case ZPKA_ERR_RESOURCES:
        return "out of memory or file descriptors";
    case ZPKA_ERR_BAD_EXPONENT:
        return "invalid RSA key: the public exponent is even or 1";
    case ZPKA_ERR_SMALL_KEY:
        return "an RSA key without CRT values needs at least 256 bits";
    case ZPKA_ERR_CURVE_LIMITS:
        return "the curve is outside the limits: p has 160 to 521 bits, and n from 8 fewer to 1 "
               "more";
    case ZPKA_ERR_BAD_CURVE:
        return "invalid curve: p and n must be odd, a and b below p, and the generator on the "
               "curve";
    case ZPKA_ERR_COORDINATE_RANGE:
        return "a coordinate is not below the curve's prime";
    case ZPKA_ERR_NOT_ON_CURVE:
        return "the point is not on the curve";
    case ZPKA_ERR_SCALAR_RANGE:
        return "a scalar is out of range for the curve's order";
    case ZPKA_ERR_INFINITY:
        return "the result is the point at infinity";
    case ZPKA_ERR_BAD_NONCE:
        return "the nonce makes r or s zero; sign again with another";
    case ZPKA_ERR_BAD_SIGNATURE:
        return "bad signature: it is not that of this digest and key";
    case ZPKA_ERR_X25519_LENGTH:
        return "an X25519 key must be 32 bytes long";
    case ZPKA_ERR_BAD_PROGRAM:
        return "the program's text has an error";
    case ZPKA_ERR_UNKNOWN_INPUT:
        return "the program has no such input, or it is given twice";
    case ZPKA_ERR_NO_ROOM:
        return "no room: the program and its integers may take 1984 limbs of 34 bits, and its "
               "outputs 480";
    case ZPKA_ERR_LONG_DEADLINE:
        return "the deadline is above the limit of 268435456 cycles";
    case ZPKA_ERR_BAD_MODULUS:
        return "the program's modulus is even or below 3, or it has chosen none";
    case ZPKA_ERR_LONG_MODULUS:
        return "the modulus is past the device's limit, or too long for the count of numbers that "
               "the program uses";
    case ZPKA_ERR_OVERFLOW:
        return "the program wrote a value that is longer than its output or integer";
    case ZPKA_ERR_REJECTED:
        return "the program rejected its inputs";
    case ZPKA_ERR_OVERRUN:
        return "the program was stopped at its deadline";
    case ZPKA_ERR_COFACTOR:
        return "on a curve with a cofactor, hardened mode multiplies only the generator";
    case ZPKA_ERR_LEAKY_ALGORITHM:
        return "this algorithm's time shows the exponent, which is not declared public";
    case ZPKA_ERR_RNS_MODULUS:
        return "the RNS unit cannot take this modulus: SBMM has only its own prime, and RNS "
               "Montgomery no multiple of a prime in its base";
    }
    return "unknown status";
}
