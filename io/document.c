// Parses text with json-c, and words its complaints.
#include "io/source.h"

#include <string.h>

// Quotes the line around the fault.
static bool fail_syntax(const source_t *source, size_t offset, const char *cause) {
    enum { CONTEXT = 24 };
    size_t start = offset;
    while (start > 0 && offset - start < CONTEXT && source->text[start - 1] != '\n')
        --start;
    start += strspn(source->text + start, " \t");
    const size_t rest = strcspn(source->text + start, "\n");
    const size_t most = 2 * (size_t)CONTEXT;
    return fail_at_offset(source, offset, "%s, near `%.*s`", cause, (int)(rest < most ? rest : most),
                          source->text + start);
}

static bool check_syntax(const source_t *source, json_tokener *tokener) {
    const enum json_tokener_error fault = json_tokener_get_error(tokener);
    const size_t end = json_tokener_get_parse_end(tokener);
    if (fault == json_tokener_continue)
        return fail_at_offset(source, source->length - 1,
                              "the file ends too soon; a bracket, a quote or a comment is not closed");
    if (fault != json_tokener_success) return fail_syntax(source, end, json_tokener_error_desc(fault));
    return end == source->length || fail_syntax(source, end, "there is more text after the scene");
}

static bool check_root(const source_t *source, const json_object *root) {
    return json_object_is_type(root, json_type_object) ||
           fail_at_offset(source, 0, "a scene must be one JSON object, in { }");
}

json_object *document_parse(const source_t *source) {
    if (strspn(source->text, " \t\n") == source->length) {
        fail_at(source, ED_ERROR_FORMAT, NULL, "is empty");
        return NULL;
    }
    json_tokener *tokener = json_tokener_new();
    if (!tokener) {
        fail_memory(source);
        return NULL;
    }
    json_object *root = json_tokener_parse_ex(tokener, source->text, (int)source->length);
    const bool sound = check_syntax(source, tokener) && check_root(source, root) && outline_check(source);
    json_tokener_free(tokener);
    if (sound) return root;
    json_object_put(root);
    return NULL;
}
