#include "io/json/strict.h"

#include "io/json/error.h"
#include "io/json/lexer.h"

#include <stdlib.h>
#include <string.h>

static const char *skip_digits(const char *at) {
    return at + strspn(at, "0123456789");
}

static const char *skip_number(const char *at) {
    at = skip_digits(at + (*at == '-'));
    if (*at == '.') at = skip_digits(at + 1);
    if (*at != 'e' && *at != 'E') return at;
    const char *power = at + 1 + (at[1] == '+' || at[1] == '-');
    return skip_digits(power) > power ? skip_digits(power) : at;
}

// json-c reads 1e as 1 and 1-2 as 1, and clamps a whole number to 64 bits.
static bool check_word(const source_t *source, token_t word) {
    const size_t sign = *word.start == '-';
    const size_t digits = strspn(word.start + sign, "0123456789");
    const int shown = word.length < 40 ? (int)word.length : 40;
    if ((digits > 0 || word.start[sign] == '.') && skip_number(word.start) != word.start + word.length)
        return fail_at_offset(source, token_offset(source, word), "%.*s is not a number", shown, word.start);
    if (digits > 18 && sign + digits == word.length)
        return fail_at_offset(source, token_offset(source, word),
                              "%.*s has too many digits; write it like 1e20", shown, word.start);
    return true;
}

// The keys of all the objects that are open, outermost first.
typedef struct key_stack {
    token_t *keys;
    size_t count, capacity;
} key_stack_t;

static bool push_key(const source_t *source, key_stack_t *stack, token_t key) {
    if (stack->count == stack->capacity) {
        const size_t capacity = 2 * stack->capacity + 64;
        token_t *keys = realloc(stack->keys, capacity * sizeof *keys);
        if (!keys) return fail_memory(source);
        stack->keys = keys;
        stack->capacity = capacity;
    }
    stack->keys[stack->count++] = key;
    return true;
}

// Sorts equal keys together, in the order of the text.
static int compare_keys(const void *left, const void *right) {
    const token_t *a = left;
    const token_t *b = right;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    const int order = memcmp(a->start + 1, b->start + 1, a->length - 2);
    return order ? order : (a->start > b->start) - (a->start < b->start);
}

// Unescapes a key, and adds it to those `seen`.
static bool check_spelling(const source_t *source, json_tokener *tokener, json_object *seen, token_t key) {
    const int shown = key.length < 60 ? (int)key.length : 60;
    json_tokener_reset(tokener);
    json_object *text = json_tokener_parse_ex(tokener, key.start, (int)key.length + 1);
    const char *name = json_object_get_string(text);
    const char *fault = NULL;
    if (name && strlen(name) != (size_t)json_object_get_string_len(text)) fault = "must not contain \\u0000";
    if (name && !fault && json_object_object_get_ex(seen, name, NULL)) fault = "is given twice";
    const bool is_added = name && !fault && json_object_object_add(seen, name, NULL) == 0;
    json_object_put(text);
    if (fault)
        return fail_at_offset(source, token_offset(source, key), "the key %.*s %s", shown, key.start, fault);
    return is_added || fail_memory(source);
}

// With escapes, one key has several spellings.
static bool check_escaped_keys(const source_t *source, const token_t *keys, size_t count) {
    bool has_escapes = false;
    for (size_t i = 0; i < count; ++i)
        has_escapes |= memchr(keys[i].start, '\\', keys[i].length) != NULL;
    if (!has_escapes) return true;
    json_tokener *tokener = json_tokener_new();
    json_object *seen = json_object_new_object();
    bool ok = (tokener && seen) || fail_memory(source);
    for (size_t i = 0; ok && i < count; ++i)
        ok = check_spelling(source, tokener, seen, keys[i]);
    if (tokener) json_tokener_free(tokener);
    json_object_put(seen);
    return ok;
}

static bool check_keys(const source_t *source, token_t *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; ++i) {
        const token_t key = keys[i];
        if (token_is_key(keys[i - 1], key.start + 1, key.length - 2))
            return fail_at_offset(source, token_offset(source, key),
                                  "the key %.*s is given twice; the first is on line %zu",
                                  key.length < 60 ? (int)key.length : 60, key.start,
                                  text_line_at(source, token_offset(source, keys[i - 1])));
    }
    return check_escaped_keys(source, keys, count);
}

// Checks a value and all within it, and leaves *token after it.
static bool check_value(const source_t *source, key_stack_t *stack, token_t *token) {
    const token_t first = *token;
    *token = token_after(first);
    if (!token_opens(first)) return check_word(source, first);
    const size_t outer_count = stack->count;
    while (!token_closes(*token)) {
        if (*first.start == '{') {
            if (!push_key(source, stack, *token)) return false;
            *token = token_after(*token);
        }
        if (!check_value(source, stack, token)) return false;
    }
    *token = token_after(*token);
    const size_t own_count = stack->count - outer_count;
    stack->count = outer_count;
    return own_count == 0 || check_keys(source, stack->keys + outer_count, own_count);
}

bool strict_check(const source_t *source) {
    token_t token = token_from(source->text);
    key_stack_t stack = {0};
    const bool ok = check_value(source, &stack, &token);
    free(stack.keys);
    return ok;
}
