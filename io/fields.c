// Reads an object by its tables of fields.
#include "io/reader.h"

#include <string.h>

static const field_t *find_field(const field_t *fields, const char *key) {
    for (; fields && fields->key; ++fields)
        if (strcmp(fields->key, key) == 0) return fields;
    return NULL;
}

static bool require_key(const reader_t *reader, const node_t *object, const char *key) {
    return node_has(object, key) || refuse(reader, object, "needs the key \"%s\"", key);
}

static bool check_required(const reader_t *reader, const node_t *object, const field_t *fields) {
    for (; fields && fields->key; ++fields)
        if (fields->need == KEY_REQUIRED && !require_key(reader, object, fields->key)) return false;
    return true;
}

static bool read_member(const reader_t *reader, const node_t *member, const field_t *shared,
                        const field_t *own, void *to) {
    const field_t *field = find_field(own, member->key);
    if (!field) field = find_field(shared, member->key);
    if (!field) {
        const words_t tables[] = {WORDS(shared), WORDS(own)};
        return refuse_word(reader, member, "key", member->key, tables, own ? 2 : 1);
    }
    return field->read(reader, member, (char *)to + field->offset);
}

bool read_object(const reader_t *reader, const node_t *node, const field_t *shared, const field_t *own,
                 void *to) {
    if (!expect_type(reader, node, json_type_object)) return false;
    const struct json_object_iterator end = json_object_iter_end(node->json);
    for (struct json_object_iterator at = json_object_iter_begin(node->json);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const node_t member = {json_object_iter_peek_value(&at), node, json_object_iter_peek_name(&at), 0};
        if (!read_member(reader, &member, shared, own, to)) return false;
    }
    return check_required(reader, node, shared) && check_required(reader, node, own);
}

static bool check_kind(const reader_t *reader, const node_t *node, const char *what, const kind_t *kind) {
    if (!kind->fields)
        return fail_at(reader->source, ED_ERROR_UNSUPPORTED, node,
                       "the %s \"%s\" is not supported by this version of Eider", what, kind->name);
    return !(kind->flags & KIND_ONLY_3D) || reader->scene->dimension->count == 3 ||
           refuse(reader, node, "the %s \"%s\" applies only to a 3D scene", what, kind->name);
}

const void *read_kind(const reader_t *reader, const node_t *object, const char *key, const char *what,
                      words_t kinds) {
    if (!expect_type(reader, object, json_type_object) || !require_key(reader, object, key)) return NULL;
    const node_t node = node_member(object, key);
    const kind_t *kind = read_word(reader, &node, what, kinds);
    return kind && check_kind(reader, &node, what, kind) ? kind : NULL;
}
