// A JSON lexer, which recovers what json-c's tree does not keep: where each value is in the text.
#pragma once

#include "io/json/names.h"
#include "io/json/source.h"

// A bracket, a string with its quotes, or a bare word. At the end of the text its length is 0.
typedef struct token {
    const char *start;
    size_t length;
} token_t;

// These two skip white space, comments, commas and colons.
token_t token_from(const char *at);
token_t token_after(token_t token);

bool token_opens(token_t token);  // { or [
bool token_closes(token_t token); // }, ] or the end of the text
bool token_is_key(token_t token, const char *text, size_t length);
size_t token_offset(const source_t *source, token_t token);

// The line number of an offset in the text, counted from 1.
size_t text_line_at(const source_t *source, size_t offset);

// Turns comments into spaces, since json-c reads on past one that ends in **/ and drops what follows.
void lexer_blank_comments(const source_t *source);

// The offset of the first string up to `end` that runs past its line, or of a word with a quote in it.
// SIZE_MAX if there is none.
size_t lexer_find_open_quote(const source_t *source, size_t end);

// ---- For text that json-c has accepted, whose brackets therefore match

// The offset at which a node is written, or else that of its nearest ancestor.
size_t lexer_find_node(const source_t *source, const node_t *node);

// The length of the list or the object that starts at an offset.
size_t lexer_value_length(const source_t *source, size_t offset);
