#include "io/json/keys.h"

#include "io/json/values.h"

#include <string.h>

static const json_key_t *find_key(const json_key_t *keys, const char *key) {
    for (; keys && keys->name; ++keys)
        if (strcmp(keys->name, key) == 0) return keys;
    return NULL;
}

bool require_key(const reader_t *reader, const node_t *object, const char *key) {
    return node_has(object, key) || refuse(reader, object, "needs the key \"%s\"", key);
}

static bool check_required(const reader_t *reader, const node_t *object, const json_key_t *keys) {
    for (; keys && keys->name; ++keys)
        if (keys->need == KEY_REQUIRED && !require_key(reader, object, keys->name)) return false;
    return true;
}

const json_key_t *find_row(const json_key_t *shared, const json_key_t *own, const char *key) {
    const json_key_t *row = find_key(own, key);
    return row ? row : find_key(shared, key);
}

static bool read_member(const reader_t *reader, const node_t *member, void *to) {
    const object_rows_t *rows = to;
    const json_key_t *row = find_row(rows->shared, rows->own, member->key);
    if (row) return row->read(reader, member, (char *)rows->to + row->offset);
    if (rows->read_other) return rows->read_other(reader, member, rows->context);
    const words_t tables[] = {WORDS(rows->shared), WORDS(rows->own)};
    return refuse_word(reader, member, "key", member->key, tables, rows->own ? 2 : 1);
}

bool read_rows(const reader_t *reader, const node_t *node, object_rows_t rows) {
    return read_members(reader, node, read_member, &rows) && check_required(reader, node, rows.shared) &&
           check_required(reader, node, rows.own);
}

bool read_object(const reader_t *reader, const node_t *node, const json_key_t *shared, const json_key_t *own,
                 void *to) {
    return read_rows(reader, node, (object_rows_t){shared, own, .to = to});
}

bool expect_one_key(const reader_t *reader, const node_t *object, const char *key, const char *other) {
    if (!expect_type(reader, object, json_type_object)) return false;
    if (node_has(object, key) != node_has(object, other)) return true;
    return refuse(reader, object, "needs the key \"%s\" or \"%s\"%s", key, other,
                  node_has(object, key) ? ", not both" : "");
}

static bool check_kind(const reader_t *reader, const node_t *node, const char *what, const kind_t *kind) {
    const int count = reader->dimensions;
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
