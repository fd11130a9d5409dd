// Formatting of error messages.
#pragma once

#include "base/compiler.h"
#include "base/names.h"

#include <eider/status.h>
#include <stdarg.h>

// Sets the error's status, and writes its message as "call: cause (STATUS_NAME)".
void error_set_list(ed_error *error, ed_status status, const char *call, const char *format, va_list values)
    PRINTF_LIKE(4, 0);
