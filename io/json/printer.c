// json-c's own layouts give each number a line, or have no lines. Here a value that fits stays on one line.
// In one that does not, small members fill lines and the rest get their own.
#include "io/json/printer.h"

#include "io/json/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 110, INDENT = 2 };

typedef struct page {
    char *text;
    size_t length, capacity;
    size_t line_start;
    bool out_of_memory;
} page_t;

static void add_bytes(page_t *page, const char *bytes, size_t count) {
    if (count > page->capacity - page->length) {
        const size_t capacity = 2 * page->capacity + count;
        char *text = page->out_of_memory ? NULL : realloc(page->text, capacity);
        page->out_of_memory = !text;
        if (!text) return;
        page->text = text;
        page->capacity = capacity;
    }
    if (count) memcpy(page->text + page->length, bytes, count);
    page->length += count;
}

static void add(page_t *page, const char *text) {
    add_bytes(page, text, strlen(text));
}

static void start_line(page_t *page, int depth) {
    add(page, "\n");
    page->line_start = page->length;
    for (int i = 0; i < INDENT * depth; ++i)
        add(page, " ");
}

// Whether the current line fits, with room for a comma.
static bool has_room(const page_t *page) {
    return page->length - page->line_start < WIDTH;
}

static void add_quoted(page_t *page, const char *text) {
    add(page, "\"");
    for (; *text; ++text) {
        char escape[8] = {'\\', *text};
        const bool is_control = (unsigned char)*text < ' ';
        if (is_control) (void)snprintf(escape, sizeof escape, "\\u%04x", (unsigned)*text);
        add(page, is_control || *text == '"' || *text == '\\' ? escape : escape + 1);
    }
    add(page, "\"");
}

static void add_key(page_t *page, const char *key) {
    if (!key) return;
    add_quoted(page, key);
    add(page, ": ");
}

static void add_plain(page_t *page, json_object *value) {
    if (json_object_is_type(value, json_type_string))
        add_quoted(page, json_object_get_string(value));
    else if (json_object_is_type(value, json_type_boolean))
        add(page, json_object_get_boolean(value) ? "true" : "false");
    else
        add(page, value ? decimal_text(json_object_get_double(value), '.').text : "null");
}

// ---- Lists and objects alike

typedef struct cursor {
    json_object *holder;
    size_t count; // of the members taken
    const struct lh_entry *next;
    const char *key; // null in a list
    json_object *value;
} cursor_t;

static bool is_object(const json_object *value) {
    return json_object_is_type(value, json_type_object);
}

static bool has_members(const json_object *value) {
    return is_object(value) || json_object_is_type(value, json_type_array);
}

static cursor_t open_members(page_t *page, json_object *holder) {
    add(page, is_object(holder) ? "{" : "[");
    return (cursor_t){.holder = holder,
                      .next = is_object(holder) ? lh_table_head(json_object_get_object(holder)) : NULL};
}

static bool take_member(cursor_t *at) {
    if (at->next) {
        at->key = lh_entry_k(at->next);
        at->value = lh_entry_v(at->next);
        at->next = lh_entry_next(at->next);
    } else if (!is_object(at->holder) && at->count < json_object_array_length(at->holder)) {
        at->value = json_object_array_get_idx(at->holder, at->count);
    } else {
        return false;
    }
    ++at->count;
    return true;
}

// Whether a value gets a line for each item: a list of objects, or the rows of a picture.
static bool is_stack(const char *key, const json_object *value) {
    if (!json_object_is_type(value, json_type_array) || json_object_array_length(value) < 2) return false;
    return is_object(json_object_array_get_idx(value, 0)) || (key && strcmp(key, "tiles") == 0);
}

// Prints a value on the current line, and returns false as soon as it does not fit.
static bool add_inline(page_t *page, const char *key, json_object *value) {
    add_key(page, key);
    if (is_stack(key, value)) return false;
    if (!has_members(value)) {
        add_plain(page, value);
        return has_room(page);
    }
    for (cursor_t at = open_members(page, value); take_member(&at);) {
        if (at.count > 1) add(page, ", ");
        if (!add_inline(page, at.key, at.value)) return false;
    }
    add(page, is_object(value) ? "}" : "]");
    return has_room(page);
}

// Prints a member on the current line if all of it fits, and otherwise prints nothing.
static bool try_inline(page_t *page, const char *gap, const cursor_t *at) {
    const size_t length = page->length;
    add(page, gap);
    if (add_inline(page, at->key, at->value)) return true;
    page->length = length;
    return false;
}

// Prints a value over several lines. `depth` is that of the line on which it starts.
static void add_spread(page_t *page, const char *key, json_object *value, int depth) {
    add_key(page, key);
    if (!has_members(value)) {
        add_plain(page, value);
        return;
    }
    const bool fills_lines = depth > 0 && !is_stack(key, value);
    bool may_share = false;
    for (cursor_t at = open_members(page, value); take_member(&at);) {
        if (at.count > 1) add(page, ",");
        if (may_share && try_inline(page, " ", &at)) continue;
        start_line(page, depth + 1);
        const bool fits = try_inline(page, "", &at);
        if (!fits) add_spread(page, at.key, at.value, depth + 1);
        may_share = fills_lines && fits;
    }
    start_line(page, depth);
    add(page, is_object(value) ? "}" : "]");
}

char *print_json(json_object *root, size_t *length) {
    page_t page = {0};
    add_spread(&page, NULL, root, 0);
    add(&page, "\n");
    *length = page.length;
    if (!page.out_of_memory) return page.text;
    free(page.text);
    return NULL;
}
