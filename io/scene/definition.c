#include "io/scene/definition.h"

#include "io/json/error.h"

bool definition_read(const char *call, const char *init_name, const ed_def_header *given,
                     ed_def_header *defaults, ed_error *error) {
    const ed_status status = given ? definition_merge(given, defaults) : ED_OK;
    if (status == ED_ERROR_DEF_NOT_INITIALIZED)
        return report_error(error, status, "%s: def was not filled by %s", call, init_name);
    return status == ED_OK || report_error(error, status, "%s: def uses a field from a later version than %s",
                                           call, ed_version());
}
