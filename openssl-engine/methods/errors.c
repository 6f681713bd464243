// SPDX-License-Identifier: MIT

#include "errors.h"

#include <openssl/err.h>

/* OpenSSL takes reason codes below 100 for its own. */
enum {
    REASON_REFUSED = 100,
    REASON_STRICT,
};

static int library;

static ERR_STRING_DATA library_name[] = {{0, "zpka"}, {0, NULL}};

static ERR_STRING_DATA reasons[] = {
    {REASON_REFUSED, "RSA private operation refused"},
    {REASON_STRICT, "ZPKA_STRICT forbids software"},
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

bool may_fall_back(enum zpka_status status)
{
    /* Software would hide a broken key or a fault attack. */
    if (status == ZPKA_ERR_BAD_KEY || status == ZPKA_ERR_CHECK_FAILED ||
        status == ZPKA_ERR_INPUT_RANGE) {
        raise_refusal(zpka_strerror(status));
        return false;
    }
    if (zpka_fall_back_because(status))
        return true;
    ERR_raise_data(library, REASON_STRICT, "%s: %s", zpka_default_path(), zpka_strerror(status));
    return false;
}
