// A file on its way from bytes to a tree of JSON values, and the reporting of its faults.
//
// Throughout this module, a function that returns false or null has filled in the error.
#pragma once

#include "base/compiler.h"
#include "io/names.h"

#include <eider/status.h>
#include <json-c/json.h>

typedef struct source {
    const char *name;
    char *text; // UTF-8 that ends in a line feed and a zero; from malloc; null if it is not at hand
    size_t length;
    ed_error *error;
    bool is_file;              // its name is a path, so it may name other files
    struct importer *importer; // while a scene loads
} source_t;

// A value and the way to it from the root. Nodes live on the stack.
typedef struct node {
    json_object *json;         // null for JSON's null, and for a member that is absent
    const struct node *parent; // null for the root
    const char *key;           // null for an item of a list
    size_t index;
} node_t;

// ---- text.c

// The file's bytes, from malloc.
void *text_read_file(const source_t *source, size_t *size);

// Sets the source's text from bytes in any Unicode encoding.
bool text_decode(source_t *source, const uint8_t *bytes, size_t size);

// Counted from 1.
size_t text_line_at(const source_t *source, size_t offset);

bool text_is_unicode(const char *text); // in UTF-8

// Replaces control characters and broken UTF-8, such as a character cut short, with question marks.
void text_make_printable(char *text);

// ---- document.c

// The root object, for the caller to release.
json_object *document_parse(const source_t *source);

// ---- syntax.c

// Whether json-c has accepted all of the text.
bool syntax_check(const source_t *source, json_tokener *tokener);

// ---- outline.c

// Turns comments into spaces, since json-c reads on past one that ends in **/ and drops what follows.
void outline_blank_comments(const source_t *source);

// The offset of the first text up to `end` that runs past its line, or word with a quote in it; or SIZE_MAX.
size_t outline_find_open_quote(const source_t *source, size_t end);

// The rest are for text that json-c has accepted.

// Refuses what json-c drops in silence.
bool outline_check(const source_t *source);

// The offset at which the node is written, or else its nearest ancestor.
size_t outline_find(const source_t *source, const node_t *node);

// The length of the list or the object that is written at an offset.
size_t outline_length(const source_t *source, size_t offset);

// ---- problem.c. All return false.

// With no file to name.
bool report_error(ed_error *error, ed_status status, const char *format, ...) PRINTF_LIKE(3, 4);

// `node` is null for a fault of the file as a whole.
bool fail_at(const source_t *source, ed_status status, const node_t *node, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool fail_at_offset(const source_t *source, size_t offset, const char *format, ...) PRINTF_LIKE(3, 4);
bool fail_memory(const source_t *source);

// True if `verdict`, from a call into the engine, is no error. Otherwise blames the node for it.
bool engine_accepted(const source_t *source, const node_t *node, const ed_error *verdict);
