// SPDX-License-Identifier: MIT

#include "errors.h"

#include <openssl/err.h>

/* OpenSSL takes reason codes below 100 for its own. */
enum {
    REASON_REFUSED = 100,
    REASON_STRICT,
    REASON_CURVE_REFUSED,
    REASON_POWER_REFUSED,
};

static int library;

static ERR_STRING_DATA library_name[] = {{0, "zpka"}, {0, NULL}};

static ERR_STRING_DATA reasons[] = {
    {REASON_REFUSED, "RSA private operation refused"},
    {REASON_STRICT, "ZPKA_STRICT forbids software"},
    {REASON_CURVE_REFUSED, "curve operation refused"},
    {REASON_POWER_REFUSED, "exponentiation refused"},
    {0, NULL},
};

bool errors_load(void)
{
    if (!library)
        library = ERR_get_next_error_library();
    library_name[0].error = ERR_PACK(library, 0, 0);
    return ERR_load_strings(library, library_name) && ERR_load_strings(library, reasons);
}

void errors_unload(void)
{
    ERR_unload_strings(library, reasons);
    ERR_unload_strings(library, library_name);
}

void raise_refusal(const char *cause)
{
    ERR_raise_data(library, REASON_REFUSED, "%s", cause);
}

static bool unless_strict(enum zpka_status status)
{
    if (zpka_fall_back_because(status))
        return true;
    ERR_raise_data(library, REASON_STRICT, "%s: %s", zpka_default_path(), zpka_strerror(status));
    return false;
}

bool may_fall_back(enum zpka_status status)
{
    /* Software would hide a broken key or a fault attack. */
    if (status == ZPKA_ERR_BAD_KEY || status == ZPKA_ERR_CHECK_FAILED ||
        status == ZPKA_ERR_INPUT_RANGE) {
        raise_refusal(zpka_strerror(status));
        return false;
    }
    return unless_strict(status);
}

bool power_may_fall_back(enum zpka_status status)
{
    /* Software would hide a fault. */
    if (status == ZPKA_ERR_CHECK_FAILED) {
        ERR_raise_data(library, REASON_POWER_REFUSED, "%s", zpka_strerror(status));
        return false;
    }
    return unless_strict(status);
}

bool curve_may_fall_back(enum zpka_status status)
{
    /* Software would hide a fault, or go on with a point that gives the key away. */
    if (status == ZPKA_ERR_CHECK_FAILED || status == ZPKA_ERR_NOT_ON_CURVE ||
        status == ZPKA_ERR_COORDINATE_RANGE || status == ZPKA_ERR_INFINITY) {
        ERR_raise_data(library, REASON_CURVE_REFUSED, "%s", zpka_strerror(status));
        return false;
    }
    return unless_strict(status);
}
