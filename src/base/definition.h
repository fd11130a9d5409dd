// The rule that lets a definition struct gain fields: the caller's may be shorter than the library's, or
// longer by zeros. Each starts with a header that has its size. This is inline so that libeider-io can share
// it.
#pragma once

#include <eider/common.h>
#include <eider/status.h>
#include <string.h>

// Fills the caller's definition, which is `size` long. `defaults` is the header of a whole definition.
static inline void definition_init(void *def, size_t size, const ed_def_header *defaults) {
    if (!def || size < sizeof *defaults || size > UINT16_MAX) return;
    memset(def, 0, size);
    memcpy(def, defaults, size < defaults->size ? size : defaults->size);
    ((ed_def_header *)def)->size = (uint32_t)size;
}

// Overwrites `defaults` with as much as the caller's definition has. Returns ED_ERROR_DEF_NOT_INITIALIZED if
// its header is wrong, and ED_ERROR_UNSUPPORTED if it sets a field of a later version.
static inline ed_status definition_merge(const void *def, ed_def_header *defaults) {
    const ed_def_header given = *(const ed_def_header *)def;
    if (given.kind != defaults->kind || given.size < sizeof given || given.size > UINT16_MAX)
        return ED_ERROR_DEF_NOT_INITIALIZED;
    for (size_t i = defaults->size; i < given.size; ++i)
        if (((const uint8_t *)def)[i]) return ED_ERROR_UNSUPPORTED;
    memcpy(defaults, def, given.size < defaults->size ? given.size : defaults->size);
    return ED_OK;
}
