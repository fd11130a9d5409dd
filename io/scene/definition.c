#include "io/scene/definition.h"

#include "io/json/error.h"

#include <string.h>

void definition_init(void *def, size_t size, const ed_def_header *defaults) {
    if (!def || size < sizeof *defaults || size > UINT16_MAX) return;
    memset(def, 0, size);
    memcpy(def, defaults, size < defaults->size ? size : defaults->size);
    ((ed_def_header *)def)->size = (uint32_t)size;
}

bool definition_read(const char *call, const char *init_name, const ed_def_header *given,
                     ed_def_header *defaults, ed_error *error) {
    if (!given) return true;
    if (given->kind != defaults->kind || given->size < sizeof *given || given->size > UINT16_MAX)
        return report_error(error, ED_ERROR_DEF_NOT_INITIALIZED, "%s: def was not filled by %s", call,
                            init_name);
    for (size_t i = defaults->size; i < given->size; ++i)
        if (((const uint8_t *)given)[i])
            return report_error(error, ED_ERROR_UNSUPPORTED,
                                "%s: def uses a field from a later version than %s", call, ed_version());
    memcpy(defaults, given, given->size < defaults->size ? given->size : defaults->size);
    return true;
}
