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

typedef struct form {
    const field_t *shared, *own;
    char *record;
} form_t;

static bool read_member(const reader_t *reader, const node_t *member, void *to) {
    const form_t *form = to;
    const field_t *field = find_field(form->own, member->key);
    if (!field) field = find_field(form->shared, member->key);
    if (!field) {
        const words_t tables[] = {WORDS(form->shared), WORDS(form->own)};
        return refuse_word(reader, member, "key", member->key, tables, form->own ? 2 : 1);
    }
    return field->read(reader, member, form->record + field->offset);
}

bool read_object(const reader_t *reader, const node_t *node, const field_t *shared, const field_t *own,
                 void *to) {
    form_t form = {shared, own, to};
    return read_members(reader, node, read_member, &form) && check_required(reader, node, shared) &&
           check_required(reader, node, own);
}

bool expect_one_key(const reader_t *reader, const node_t *object, const char *key, const char *other) {
    if (!expect_type(reader, object, json_type_object)) return false;
    if (node_has(object, key) != node_has(object, other)) return true;
    return refuse(reader, object, "needs the key \"%s\" or \"%s\"%s", key, other,
                  node_has(object, key) ? ", not both" : "");
}

static bool check_kind(const reader_t *reader, const node_t *node, const char *what, const kind_t *kind) {
    const int count = reader->scene->dimension->count;
    return !(kind->flags & (count == 2 ? KIND_ONLY_3D : KIND_ONLY_2D)) ||
           refuse(reader, node, "the %s \"%s\" applies only to a %dD scene", what, kind->name, 5 - count);
}

const void *read_kind(const reader_t *reader, const node_t *object, const char *key, const char *what,
                      words_t kinds) {
    if (!expect_type(reader, object, json_type_object)) return NULL;
    if (!node_has(object, key)) {
        refuse_missing_key(reader, object, key, "");
        return NULL;
    }
    const node_t node = node_member(object, key);
    const kind_t *kind = read_word(reader, &node, what, kinds);
    return kind && check_kind(reader, &node, what, kind) ? kind : NULL;
}
