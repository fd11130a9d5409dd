// A second look at the text, for what json-c's tree forgets: lines, repeated keys and mangled numbers.
// json-c has accepted the text, so its brackets match and its depth is small.
#include "io/source.h"

#include <string.h>

// More than any object of the format has, so an object with more is refused anyway.
#define MAX_KEYS 64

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

// json-c reads 1e as 1, and clamps a whole number to 64 bits.
static bool check_word(const source_t *source, token_t word) {
    const size_t sign = *word.start == '-';
    const size_t digits = strspn(word.start + sign, "0123456789");
    const int shown = word.length < 40 ? (int)word.length : 40;
    if (digits > 0 && strchr("eE+-", word.start[word.length - 1]))
        return fail_at_offset(source, offset_of(source, word), "%.*s is not a number", shown, word.start);
    if (digits > 18 && sign + digits == word.length)
        return fail_at_offset(source, offset_of(source, word), "%.*s has too many digits; write it like 1e20",
                              shown, word.start);
    return true;
}

static bool check_key(const source_t *source, token_t key, const token_t *earlier, size_t count) {
    for (size_t i = 0; i < count; ++i)
        if (key_is(earlier[i], key.start + 1, key.length - 2))
            return fail_at_offset(source, offset_of(source, key),
                                  "the key %.*s is given twice; the first is on line %zu",
                                  key.length < 60 ? (int)key.length : 60, key.start,
                                  text_line_at(source, offset_of(source, earlier[i])));
    return true;
}

// Leaves *token after the value.
static bool check_value(const source_t *source, token_t *token) {
    const token_t first = *token;
    *token = token_after(first);
    if (!opens(first)) return check_word(source, first);
    token_t keys[MAX_KEYS];
    size_t key_count = 0;
    while (!closes(*token)) {
        if (*first.start == '{') {
            if (!check_key(source, *token, keys, key_count)) return false;
            if (key_count < MAX_KEYS) keys[key_count++] = *token;
            *token = token_after(*token);
        }
        if (!check_value(source, token)) return false;
    }
    *token = token_after(*token);
    return true;
}

bool outline_check(const source_t *source) {
    token_t token = token_from(source->text);
    return check_value(source, &token);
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
