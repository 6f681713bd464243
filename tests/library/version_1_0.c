/* SPDX-License-Identifier: MIT */
/* Linked before the model, it has the device claim the first version of the interface. */
#define _GNU_SOURCE
#include <dlfcn.h>

#include "zpka_model.h"
#include "zpka_regs.h"

bool zpka_model_read(struct zpka_model *model, uint32_t offset, uint32_t *value)
{
    typeof(zpka_model_read) *read = dlsym(RTLD_NEXT, "zpka_model_read");
    bool answered = read(model, offset, value);

    if (offset == ZPKA__VERSION_offset)
        *value &= ~ZPKA__VERSION__MINOR_bm;
    return answered;
}
