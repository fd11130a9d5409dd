#include "base/error.h"

#include <stdio.h>

#define STATUS_ROW(name, text) {#name, text},
static const struct {
    const char *name;
    const char *text;
} statuses[] = {ED_STATUS_TABLE(STATUS_ROW)};

const char *ed_status_name(ed_status status) {
    return (size_t)status < COUNT_OF(statuses) ? statuses[status].name : "unknown status";
}

const char *ed_status_text(ed_status status) {
    return (size_t)status < COUNT_OF(statuses) ? statuses[status].text : "unknown status";
}

void error_set_list(ed_error *error, ed_status status, const char *call, const char *format, va_list values) {
    char cause[384];
    (void)vsnprintf(cause, sizeof cause, format, values);
    error->status = status;
    (void)snprintf(error->message, sizeof error->message, "%s: %s (%s)", call, cause, ed_status_name(status));
}
