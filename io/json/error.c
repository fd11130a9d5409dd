#include "io/json/error.h"

#include "io/json/lexer.h"
#include "io/json/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// A longer path loses its start, to leave room for the cause.
#define MAX_NAME_SHOWN 160

static void append_list(ed_error *error, const char *format, va_list values) PRINTF_LIKE(2, 0);
static void append(ed_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static void append_list(ed_error *error, const char *format, va_list values) {
    const size_t used = strlen(error->message);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, values);
    text_make_printable(error->message + used);
}

static void append(ed_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    append_list(error, format, values);
    va_end(values);
}

static void append_path(ed_error *error, const node_t *node) {
    if (!node->parent) return;
    append_path(error, node->parent);
    if (node->key)
        append(error, "%s%.40s", node->parent->parent ? "." : "", node->key);
    else
        append(error, "[%zu]", node->index);
}

// Starts a message with the file's name and the line. `line` is 0 where there is none.
static void begin_message(const source_t *source, ed_status status, size_t line) {
    const size_t length = strlen(source->name);
    const size_t cut = length > MAX_NAME_SHOWN ? length - MAX_NAME_SHOWN : 0;
    *source->error = (ed_error){.status = status};
    append(source->error, "%s%s", cut ? "..." : "", source->name + cut);
    if (line) append(source->error, ", line %zu", line);
    append(source->error, ": ");
}

bool report_error(ed_error *error, ed_status status, const char *format, ...) {
    *error = (ed_error){.status = status};
    va_list values;
    va_start(values, format);
    append_list(error, format, values);
    va_end(values);
    return false;
}

bool fail_at(const source_t *source, ed_status status, const node_t *node, const char *format, ...) {
    begin_message(source, status,
                  node && source->text ? text_line_at(source, lexer_find_node(source, node)) : 0);
    if (node && node->parent) {
        append_path(source->error, node);
        append(source->error, ": ");
    }
    va_list values;
    va_start(values, format);
    append_list(source->error, format, values);
    va_end(values);
    return false;
}

bool fail_at_offset(const source_t *source, size_t offset, const char *format, ...) {
    begin_message(source, ED_ERROR_FORMAT, text_line_at(source, offset));
    va_list values;
    va_start(values, format);
    append_list(source->error, format, values);
    va_end(values);
    return false;
}

bool fail_memory(const source_t *source) {
    return fail_at(source, ED_ERROR_OUT_OF_MEMORY, NULL, "out of memory");
}

// The engine writes "call: cause (STATUS)", and only the cause means anything to the author of a file.
bool engine_accepted(const source_t *source, const node_t *node, const ed_error *engine_error) {
    if (engine_error->status == ED_OK) return true;
    if (engine_error->status == ED_ERROR_OUT_OF_MEMORY) return fail_memory(source);
    const char *colon = strstr(engine_error->message, ": ");
    const char *cause = colon ? colon + 2 : engine_error->message;
    const char *status = strstr(cause, " (ED_");
    const size_t length = status ? (size_t)(status - cause) : strlen(cause);
    return fail_at(source, ED_ERROR_FORMAT, node, "%.*s", (int)length, cause);
}
