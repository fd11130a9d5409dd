// A second look at the text, for what json-c's tree forgets: lines, repeated keys and mangled numbers.
// Once json-c has accepted the text, its brackets match and its depth is small.
#include "io/source.h"

#include <stdlib.h>
#include <string.h>

// A bracket, a string with its quotes, or a bare word. At the end of the text its length is 0.
typedef struct token {
    const char *start;
    size_t length;
} token_t;

static const char *skip_filler(const char *at) {
    for (;;) {
        at += strspn(at, " \t\n\f\v,:");
        if (*at != '/') return at;
        const char *closer = at[1] == '*' ? "*/" : "\n";
        const char *end = strstr(at + 2, closer);
        at = end ? end + strlen(closer) : at + strlen(at);
    }
}

static size_t string_length(const char *start) {
    size_t length = 1;
    while (start[length] && start[length] != start[0])
        length += start[length] == '\\' && start[length + 1] ? 2 : 1;
    return length + (start[length] != '\0');
}

static token_t token_from(const char *at) {
    at = skip_filler(at);
    if (*at == '"' || *at == '\'') return (token_t){at, string_length(at)};
    if (*at && strchr("{}[]", *at)) return (token_t){at, 1};
    return (token_t){at, strcspn(at, " \t\n\f\v,:/{}[]")};
}

static token_t token_after(token_t token) {
    return token_from(token.start + token.length);
}

static bool opens(token_t token) {
    return *token.start == '{' || *token.start == '[';
}

static bool closes(token_t token) {
    return *token.start == '}' || *token.start == ']' || token.length == 0;
}

static token_t token_after_value(token_t token) {
    int depth = 0;
    do {
        depth += (int)opens(token) - (int)closes(token);
        token = token_after(token);
    } while (depth > 0);
    return token;
}

static bool key_is(token_t key, const char *text, size_t length) {
    return key.length == length + 2 && memcmp(key.start + 1, text, length) == 0;
}

static size_t offset_of(const source_t *source, token_t token) {
    return (size_t)(token.start - source->text);
}

// One that is not closed stays, for json-c to refuse.
void outline_blank_comments(const source_t *source) {
    for (char *at = source->text; *(at += strcspn(at, "\"'/"));) {
        if (*at != '/' || (at[1] != '/' && at[1] != '*')) {
            at += *at == '/' ? 1 : string_length(at);
            continue;
        }
        const char *closer = at[1] == '*' ? "*/" : "\n";
        const char *end = strstr(at + 2, closer);
        if (!end) return;
        for (end += strlen(closer); at < end; ++at)
            if (*at != '\n') *at = ' ';
    }
}

size_t outline_find_open_quote(const source_t *source, size_t end) {
    for (token_t token = token_from(source->text); token.length && offset_of(source, token) <= end;
         token = token_after(token))
        if (memchr(token.start, strchr("\"'", *token.start) ? '\n' : '"', token.length))
            return offset_of(source, token);
    return SIZE_MAX;
}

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
        return fail_at_offset(source, offset_of(source, word), "%.*s is not a number", shown, word.start);
    if (digits > 18 && sign + digits == word.length)
        return fail_at_offset(source, offset_of(source, word), "%.*s has too many digits; write it like 1e20",
                              shown, word.start);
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

// Equal keys come together, in the order of the text.
static int compare_keys(const void *left, const void *right) {
    const token_t *a = left;
    const token_t *b = right;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    const int order = memcmp(a->start + 1, b->start + 1, a->length - 2);
    return order ? order : (a->start > b->start) - (a->start < b->start);
}

// Adds what a key spells to those `seen`.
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
        return fail_at_offset(source, offset_of(source, key), "the key %.*s %s", shown, key.start, fault);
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
    bool sound = (tokener && seen) || fail_memory(source);
    for (size_t i = 0; sound && i < count; ++i)
        sound = check_spelling(source, tokener, seen, keys[i]);
    if (tokener) json_tokener_free(tokener);
    json_object_put(seen);
    return sound;
}

static bool check_keys(const source_t *source, token_t *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; ++i) {
        const token_t key = keys[i];
        if (key_is(keys[i - 1], key.start + 1, key.length - 2))
            return fail_at_offset(source, offset_of(source, key),
                                  "the key %.*s is given twice; the first is on line %zu",
                                  key.length < 60 ? (int)key.length : 60, key.start,
                                  text_line_at(source, offset_of(source, keys[i - 1])));
    }
    return check_escaped_keys(source, keys, count);
}

// Leaves *token after the value.
static bool check_value(const source_t *source, key_stack_t *stack, token_t *token) {
    const token_t first = *token;
    *token = token_after(first);
    if (!opens(first)) return check_word(source, first);
    const size_t outer_count = stack->count;
    while (!closes(*token)) {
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

bool outline_check(const source_t *source) {
    token_t token = token_from(source->text);
    key_stack_t stack = {0};
    const bool sound = check_value(source, &stack, &token);
    free(stack.keys);
    return sound;
}

// Whether the node is written. Either way *value is left at the nearest value that is.
static bool find_value(const source_t *source, const node_t *node, token_t *value) {
    if (!node->parent) {
        *value = token_from(source->text);
        return true;
    }
    if (!find_value(source, node->parent, value) || !opens(*value)) return false;
    token_t token = token_after(*value);
    for (size_t index = 0; !closes(token); ++index) {
        const bool found = node->key ? key_is(token, node->key, strlen(node->key)) : index == node->index;
        if (node->key) token = token_after(token);
        if (found) {
            *value = token;
            return true;
        }
        token = token_after_value(token);
    }
    return false;
}

size_t outline_find(const source_t *source, const node_t *node) {
    token_t value;
    find_value(source, node, &value);
    return offset_of(source, value);
}

size_t outline_length(const source_t *source, size_t offset) {
    token_t token = token_from(source->text + offset);
    for (int depth = 1; depth > 0; depth += (int)opens(token) - (int)closes(token))
        token = token_after(token);
    return offset_of(source, token) + token.length - offset;
}
