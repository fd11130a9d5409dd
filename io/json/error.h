// Formats errors as "FILE, line N: KEY.PATH: CAUSE". The functions that report one return false.
#pragma once

#include "io/json/names.h"
#include "io/json/source.h"

// Reports an error that concerns no file.
bool report_error(ed_error *error, ed_status status, const char *format, ...) PRINTF_LIKE(3, 4);

// Reports an error at a node, or in the file as a whole if `node` is null.
bool fail_at(const source_t *source, ed_status status, const node_t *node, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool fail_at_offset(const source_t *source, size_t offset, const char *format, ...) PRINTF_LIKE(3, 4);
bool fail_memory(const source_t *source);

// Whether a call into the engine succeeded. If not, its error is reported at the node.
bool engine_accepted(const source_t *source, const node_t *node, const ed_error *engine_error);
