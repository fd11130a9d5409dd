// Filling in an ed_error.
#pragma once

#include "base/compiler.h"
#include "base/names.h"

#include <eider/status.h>
#include <stdarg.h>

// Writes "call: message (STATUS_NAME)".
void error_set_list(ed_error *error, ed_status status, const char *call, const char *format, va_list values)
    PRINTF_LIKE(4, 0);
