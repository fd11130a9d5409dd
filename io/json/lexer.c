#include "io/json/lexer.h"

#include <string.h>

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

token_t token_from(const char *at) {
    at = skip_filler(at);
    if (*at == '"' || *at == '\'') return (token_t){at, string_length(at)};
    if (*at && strchr("{}[]", *at)) return (token_t){at, 1};
    return (token_t){at, strcspn(at, " \t\n\f\v,:/{}[]")};
}

token_t token_after(token_t token) {
    return token_from(token.start + token.length);
}

bool token_opens(token_t token) {
    return *token.start == '{' || *token.start == '[';
}

bool token_closes(token_t token) {
    return *token.start == '}' || *token.start == ']' || token.length == 0;
}

static token_t token_after_value(token_t token) {
    int depth = 0;
    do {
        depth += (int)token_opens(token) - (int)token_closes(token);
        token = token_after(token);
    } while (depth > 0);
    return token;
}

bool token_is_key(token_t key, const char *text, size_t length) {
    return key.length == length + 2 && memcmp(key.start + 1, text, length) == 0;
}

size_t token_offset(const source_t *source, token_t token) {
    return (size_t)(token.start - source->text);
}

// A comment that is not closed stays, for json-c to refuse.
void lexer_blank_comments(const source_t *source) {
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

size_t lexer_find_open_quote(const source_t *source, size_t end) {
    for (token_t token = token_from(source->text); token.length && token_offset(source, token) <= end;
         token = token_after(token))
        if (memchr(token.start, strchr("\"'", *token.start) ? '\n' : '"', token.length))
            return token_offset(source, token);
    return SIZE_MAX;
}

// Whether the node is in the text. Either way *value is left at its nearest ancestor that is, or at the node
// itself.
static bool find_value(const source_t *source, const node_t *node, token_t *value) {
    if (!node->parent) {
        *value = token_from(source->text);
        return true;
    }
    if (!find_value(source, node->parent, value) || !token_opens(*value)) return false;
    token_t token = token_after(*value);
    for (size_t index = 0; !token_closes(token); ++index) {
        const bool found =
            node->key ? token_is_key(token, node->key, strlen(node->key)) : index == node->index;
        if (node->key) token = token_after(token);
        if (found) {
            *value = token;
            return true;
        }
        token = token_after_value(token);
    }
    return false;
}

size_t lexer_find_node(const source_t *source, const node_t *node) {
    token_t value;
    find_value(source, node, &value);
    return token_offset(source, value);
}

size_t lexer_value_length(const source_t *source, size_t offset) {
    token_t token = token_from(source->text + offset);
    for (int depth = 1; depth > 0; depth += (int)token_opens(token) - (int)token_closes(token))
        token = token_after(token);
    return token_offset(source, token) + token.length - offset;
}

size_t text_line_at(const source_t *source, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; ++i)
        line += source->text[i] == '\n';
    return line;
}
