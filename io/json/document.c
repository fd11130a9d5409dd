#include "io/json/document.h"

#include "io/json/error.h"
#include "io/json/lexer.h"
#include "io/json/strict.h"
#include "io/json/syntax.h"

#include <string.h>

// The greatest depth of lists and objects. json-c counts the value inside them too.
enum { MAX_NESTING = 64 };

static bool check_root(const source_t *source, const json_object *root) {
    return json_object_is_type(root, json_type_object) ||
           fail_at_offset(source, 0, "a scene must be one JSON object, in { }");
}

json_object *document_parse(const source_t *source) {
    lexer_blank_comments(source);
    if (strspn(source->text, " \t\n") == source->length) {
        fail_at(source, ED_ERROR_FORMAT, NULL, "is empty");
        return NULL;
    }
    json_tokener *tokener = json_tokener_new_ex(MAX_NESTING + 1);
    if (!tokener) {
        fail_memory(source);
        return NULL;
    }
    json_object *root = json_tokener_parse_ex(tokener, source->text, (int)source->length);
    const bool ok = syntax_check(source, tokener) && check_root(source, root) && strict_check(source);
    json_tokener_free(tokener);
    if (ok) return root;
    json_object_put(root);
    return NULL;
}
