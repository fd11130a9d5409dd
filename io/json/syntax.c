#include "io/json/syntax.h"

#include "io/json/error.h"
#include "io/json/lexer.h"

#include <string.h>

// Likely mistakes, by how the text at the fault starts.
static const struct {
    const char *start;
    const char *cause;
} slips[] = {
    {"\xE2\x80\x9C", "this is a curly quote; write a straight one"},
    {"\xE2\x80\x9D", "this is a curly quote; write a straight one"},
    {"\xE2\x80\x9E", "this is a curly quote; write a straight one"},
    {"\xE2\x80\x98", "this is a curly quote; write a straight one"},
    {"\xE2\x88\x92", "this is not the keyboard's minus sign; write -"},
    {"\xE2\x80\x93", "this is not the keyboard's minus sign; write -"},
    {"\xC2\xA0", "this is a no-break space; write a plain one"},
    {"\xE3\x80\x80", "this is a full-width space; write a plain one"},
    {"\xE2\x80\x8B", "there is an invisible character here; delete it"},
    {"\xEF\xBB\xBF", "there is an invisible character here; delete it"},
    {"\xEF\xBC", "this is a full-width character; write the ASCII one"},
    {"#", "a comment starts with //, and a colour needs quotes"},
    {"(", "a list goes in [ ]"},
};

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static const char *guess_from_text(const source_t *source, size_t offset) {
    const char *at = source->text + offset;
    for (size_t i = 0; i < COUNT_OF(slips); ++i)
        if (strncmp(at, slips[i].start, strlen(slips[i].start)) == 0) return slips[i].cause;
    if (offset >= 2 && is_digit(at[0]) && at[-1] == ',' && is_digit(at[-2]))
        return "a number takes a decimal point, not a comma";
    if (at[0] == '.' && is_digit(at[1])) return "a number needs a digit before its point, as in 0.5";
    return at[0] == '+' && is_digit(at[1]) ? "a number takes no plus sign" : NULL;
}

static const char *cause_of(const source_t *source, size_t offset, enum json_tokener_error fault) {
    const char *guess = fault == json_tokener_error_depth ? NULL : guess_from_text(source, offset);
    if (guess) return guess;
    switch (fault) {
    case json_tokener_error_parse_unexpected:
    case json_tokener_error_parse_null:
    case json_tokener_error_parse_boolean: return "a value is missing, or a word is not in quotes";
    case json_tokener_error_parse_number: return "this is not a number";
    case json_tokener_error_parse_array: return "a comma or a ] is missing before this";
    case json_tokener_error_parse_object_value_sep: return "a comma or a } is missing before this";
    case json_tokener_error_parse_object_key_name: return "a key in quotes is needed here";
    case json_tokener_error_parse_object_key_sep: return "a colon is missing after the key";
    case json_tokener_error_parse_string:
        return "this \\ starts no escape; write \\\\ for one, or / in a path";
    case json_tokener_error_parse_comment: return "a comment starts with // or /*";
    case json_tokener_error_depth: return "nesting too deep: lists and objects may have 64 levels";
    default: return json_tokener_error_desc(fault);
    }
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// Quotes the line around the fault, in whole characters.
static bool fail_near(const source_t *source, size_t offset, const char *cause) {
    enum { CONTEXT = 24 };
    size_t start = offset;
    while (start > 0 && source->text[start - 1] != '\n' &&
           (offset - start < CONTEXT || continues_character(source->text[start])))
        --start;
    start += strspn(source->text + start, " \t");
    size_t length = strcspn(source->text + start, "\n");
    if (length > 2 * (size_t)CONTEXT) length = 2 * (size_t)CONTEXT;
    while (continues_character(source->text[start + length]))
        ++length;
    return fail_at_offset(source, offset, "%s, near `%.*s`", cause, (int)length, source->text + start);
}

bool syntax_check(const source_t *source, json_tokener *tokener) {
    const enum json_tokener_error fault = json_tokener_get_error(tokener);
    const size_t end = json_tokener_get_parse_end(tokener);
    if (fault == json_tokener_success && end == source->length) return true;
    // json-c lets a text run over lines, so it notices a lost quote only later.
    const size_t open_quote = lexer_find_open_quote(source, end);
    if (open_quote <= end && !guess_from_text(source, open_quote))
        return fail_near(source, open_quote, "a quote is missing on this line");
    if (fault == json_tokener_continue)
        return fail_at_offset(source, source->length - 1,
                              "the file ends too soon; a bracket, a quote or a comment is not closed");
    if (fault == json_tokener_success) return fail_near(source, end, "there is more text after the scene");
    return fail_near(source, end, cause_of(source, end, fault));
}
