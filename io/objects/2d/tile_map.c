#include "io/objects/tile_map.h"

#include "features/tile_map/2d/fields.h"
#include "io/objects/fields.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"
#include "io/scene/storage.h"

#include <string.h>

enum { LETTERS = 128, NO_FORM = UINT8_MAX };

// The record that the scene keeps of a map, for actions.
typedef struct scene_tile_map {
    const struct scene_tile_map *next;
    ed2_body body;
    size_t shape_index;
    ed2_tile_map handle;
    uint32_t columns, rows;
    ed2_tile legend[LETTERS];
} scene_tile_map_t;

// ---- Reading legends and pictures

static bool read_form(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *word = read_word(reader, node, "tile form", WORDS(tile_form_words));
    if (word) *(uint8_t *)to = (uint8_t)word->value;
    return word;
}

static bool read_letter(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t table[] = {
        {"form", read_form, offsetof(ed2_tile, form), KEY_OPTIONAL},
        {"material", read_material_index, offsetof(ed2_tile, material), KEY_OPTIONAL},
        {0},
    };
    const unsigned char letter = (unsigned char)node->key[0];
    if (strlen(node->key) != 1 || letter >= LETTERS)
        return refuse(reader, node, "must be one ASCII character");
    ed2_tile *tile = (ed2_tile *)to + letter;
    *tile = (ed2_tile){ED_TILE_FULL, 0};
    return read_object(reader, node, table, NULL, tile);
}

static bool read_legend(const reader_t *reader, const node_t *shape, ed2_tile legend[LETTERS]) {
    for (size_t letter = 0; letter < LETTERS; ++letter)
        legend[letter].form = NO_FORM;
    legend[' '].form = legend['.'].form = ED_TILE_EMPTY;
    legend['#'].form = ED_TILE_FULL;
    const node_t node = node_member(shape, "legend");
    return !node_has(shape, "legend") || read_members(reader, &node, read_letter, legend);
}

static bool read_row(const reader_t *reader, const node_t *node, const ed2_tile *legend, uint32_t columns,
                     ed2_tile *to) {
    const char *text = "";
    if (!read_text(reader, node, &text)) return false;
    for (size_t i = 0; text[i]; ++i) {
        const unsigned char letter = (unsigned char)text[i];
        if (letter >= LETTERS) return refuse(reader, node, "column %zu is not an ASCII character", i);
        if (legend[letter].form == NO_FORM)
            return refuse(reader, node, "the \"%c\" in column %zu is not in the map's \"legend\"", letter, i);
        if (i < columns) to[i] = legend[letter];
    }
    return strlen(text) == columns ||
           refuse(reader, node, "must have %u tiles, as the first row does, not %zu", columns, strlen(text));
}

// Reads an object's "tiles", and fills in the size and the tiles of `to`.
static bool read_picture(const reader_t *reader, const node_t *object, const ed2_tile *legend,
                         tile_change_t *to) {
    const node_t list = node_member(object, "tiles");
    if (!expect_items(reader, &list)) return false;
    const node_t top = node_item(&list, 0);
    const char *text = "";
    if (!read_text(reader, &top, &text)) return false;
    if (!*text) return refuse(reader, &top, "must not be empty");
    to->columns = (uint32_t)strlen(text);
    to->rows = (uint32_t)node_length(&list);
    ed2_tile *tiles = scene_allocate(reader->scene, reader->source, to->rows, to->columns * sizeof *tiles);
    to->tiles = tiles;
    for (size_t i = 0; tiles && i < to->rows; ++i) {
        const node_t row = node_item(&list, i);
        if (!read_row(reader, &row, legend, to->columns, &tiles[(to->rows - 1 - i) * to->columns]))
            return false;
    }
    return tiles;
}

// ---- Reading a map

static ed2_tile_map_def def_from_shape(const ed2_shape_def *shape, const material_list_t *materials) {
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    def.materials = materials->items;
    def.material_count = materials->count;
    def.offset = shape->offset;
    def.rotation = shape->rotation;
    def.material = shape->material;
    def.filter = shape->filter;
    def.response = shape->response;
    def.user_data = shape->user_data;
    return def;
}

bool add_tile_map(const reader_t *reader, const node_t *shape, ed2_body body, const ed2_shape_def *def,
                  const material_list_t *materials) {
    ed_scene *scene = reader->scene;
    ed2_tile_map_def own = def_from_shape(def, materials);
    tile_change_t picture = {0};
    scene_tile_map_t *map = scene_allocate(scene, reader->source, 1, sizeof *map);
    if (!map || !read_fields(reader, shape, tile_grid_fields(), &own) ||
        !read_legend(reader, shape, map->legend) || !read_picture(reader, shape, map->legend, &picture))
        return false;
    map->columns = own.columns = picture.columns;
    map->rows = own.rows = picture.rows;
    own.tiles = picture.tiles;
    map->handle = ed2_tile_map_create(scene->world, body, &own);
    map->body = body;
    map->shape_index = shape->index;
    map->next = scene->tile_maps;
    scene->tile_maps = map;
    return world_accepted(reader, shape);
}

// ---- Reading a change to a map

static bool read_bounded_key(const reader_t *reader, const node_t *action, const char *key, uint32_t limit,
                             uint32_t *to) {
    const node_t node = node_member(action, key);
    int64_t value = 0;
    if (node_has(action, key) && !read_whole(reader, &node, 0, limit, &value)) return false;
    *to = (uint32_t)value;
    return true;
}

bool read_tile_change(const reader_t *reader, const node_t *node, const scene_item_t *body,
                      tile_change_t *change) {
    uint32_t shape = 0;
    if (!read_bounded_key(reader, node, "shape", INT32_MAX, &shape)) return false;
    const scene_tile_map_t *map = reader->scene->tile_maps;
    while (map && (map->body.id != body->id || map->shape_index != shape))
        map = map->next;
    if (!map) return refuse(reader, node, "\"%.100s\" has no tile map as shapes[%u]", body->name, shape);

    change->map = map->handle.id;
    if (!read_bounded_key(reader, node, "column", map->columns - 1, &change->column) ||
        !read_bounded_key(reader, node, "row", map->rows - 1, &change->row) ||
        !read_picture(reader, node, map->legend, change))
        return false;
    return (change->columns <= map->columns - change->column && change->rows <= map->rows - change->row) ||
           refuse(reader, node, "the tiles reach beyond the map, which has %u columns and %u rows",
                  map->columns, map->rows);
}

// The letter for each tile form in material 0. Each slope's letter has its corner filled.
static const char plain_letters[] = ".#LJF7";

// The letters for other kinds of tile, given out in the order in which they are met.
static const char spare_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEGHIKMNOPQRSTUVWXYZ012345689!$%&'()*+,-/:;<=>?@[]^_`{|}~";

typedef struct legend {
    json_object *shape;
    json_object *object; // null until it has a letter
    const char *body;
    char letters[ED_TILE_UPPER_RIGHT + 1][UINT8_MAX + 1]; // by form and material; 0 until it has one
    size_t spares_used;
    bool has_run_out;
} legend_t;

// ---- Writing pictures

static char letter_for(writer_t *writer, legend_t *legend, ed2_tile tile) {
    if (tile.form == ED_TILE_EMPTY || (tile.form == ED_TILE_FULL && !tile.material))
        return plain_letters[tile.form];
    char *letter = &legend->letters[tile.form][tile.material];
    if (*letter) return *letter;
    if (tile.material && !spare_letters[legend->spares_used]) {
        if (!legend->has_run_out) add_export_warning(writer, WARN_TILE_KINDS, legend->body);
        legend->has_run_out = true;
        return letter_for(writer, legend, (ed2_tile){tile.form, 0});
    }
    *letter = *(tile.material ? &spare_letters[legend->spares_used++] : &plain_letters[tile.form]);
    const char key[] = {*letter, '\0'};
    if (!legend->object) legend->object = put_object(writer, legend->shape, "legend");
    json_object *meaning = put_object(writer, legend->object, key);
    put_optional_choice(writer, meaning, "form", tile_form_words, tile.form, ED_TILE_FULL);
    if (tile.material) put_whole(writer, meaning, "material", tile.material);
    return *letter;
}

void write_picture(writer_t *writer, json_object *to, const entry_t *map, const void *tiles, uint32_t columns,
                   uint32_t rows) {
    json_object *list = put_list(writer, to, "tiles");
    char *text = writer_allocate(writer, (size_t)columns + 1, 1);
    for (size_t row = rows; text && row-- > 0;) {
        for (size_t column = 0; column < columns; ++column)
            text[column] = letter_for(writer, map->legend, ((const ed2_tile *)tiles)[row * columns + column]);
        put_text(writer, list, NULL, text);
    }
}

// ---- Writing maps

static ed2_tile_map_def def_of(const ed2_world *world, ed2_tile_map map) {
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    ed2_tile_map_get_def(world, map, &def);
    return def;
}

static ed2_shape_def patch_def(const ed2_tile_map_def *def) {
    return (ed2_shape_def){.offset = def->offset,
                           .rotation = def->rotation,
                           .density = shape_defaults.density,
                           .material = def->material,
                           .filter = def->filter,
                           .response = def->response,
                           .calls_hook = def->calls_hook,
                           .user_data = def->user_data};
}

static bool is_patch_changed(const ed2_world *world, ed2_shape shape, const ed2_shape_def *defaults) {
    const ed2_shape_def def = get_shape_def(world, shape);
    return is_shape_changed(world, shape, defaults) || !same_vec(def.offset, defaults->offset) ||
           def.rotation.cos != defaults->rotation.cos || def.rotation.sin != defaults->rotation.sin ||
           !same_fields(filter_fields(), &def.filter, &defaults->filter);
}

static void list_patches(writer_t *writer, const entry_t *body, ed2_tile_map map) {
    entry_t *entry = name_table_add(writer, &writer->tables[TILE_MAPS], map.id);
    const size_t count = ed2_tile_map_get_shapes(writer->world, map, NULL, 0);
    ed2_shape *shapes = writer_allocate(writer, count, sizeof *shapes);
    if (!entry || !shapes) return;
    ed2_tile_map_get_shapes(writer->world, map, shapes, count);
    const ed2_tile_map_def def = def_of(writer->world, map);
    const ed2_shape_def defaults = patch_def(&def);
    for (size_t i = 0; i < count; ++i) {
        entry_t *patch = name_table_add(writer, &writer->tables[SHAPES], shapes[i].id);
        if (patch) patch->map = entry;
        if (is_patch_changed(writer->world, shapes[i], &defaults))
            add_export_warning(writer, WARN_PATCH, body->name);
    }
}

static ed2_tile_map *list_maps(writer_t *writer, const entry_t *body, size_t *count) {
    *count = ed2_body_get_tile_maps(writer->world, body_of(body), NULL, 0);
    ed2_tile_map *maps = *count ? writer_allocate(writer, *count, sizeof *maps) : NULL;
    *count = maps ? ed2_body_get_tile_maps(writer->world, body_of(body), maps, *count) : 0;
    return maps;
}

void list_tile_maps(writer_t *writer, const entry_t *body) {
    size_t count = 0;
    const ed2_tile_map *maps = list_maps(writer, body, &count);
    for (size_t i = 0; i < count; ++i)
        list_patches(writer, body, maps[i]);
}

static void write_map(writer_t *writer, json_object *list, const entry_t *body, entry_t *map) {
    const ed2_tile_map handle = {map->id};
    const ed2_tile_map_def def = def_of(writer->world, handle);
    const ed2_shape_def settings = patch_def(&def);
    ed2_tile *tiles = writer_allocate(writer, def.rows, def.columns * sizeof *tiles);
    map->legend = writer_allocate(writer, 1, sizeof *map->legend);
    if (!tiles || !map->legend) return;
    for (uint32_t i = 0; i < def.rows * def.columns; ++i)
        tiles[i] = ed2_tile_map_get_tile(writer->world, handle, i % def.columns, i / def.columns);

    map->index = json_object_array_length(list);
    json_object *to = put_object(writer, list, NULL);
    put_text(writer, to, "type", "tile_map");
    write_fields(writer, to, tile_grid_fields(), &def, NULL);
    write_shape_settings(writer, to, body, map->index, &settings);
    write_materials(writer, to, def.materials, def.material_count, &def.material);
    map->legend->shape = to;
    map->legend->body = body->name;
    write_picture(writer, to, map, tiles, def.columns, def.rows);
}

static void write_map_once(writer_t *writer, json_object *list, const entry_t *body, uint64_t id) {
    entry_t *map = name_table_find(&writer->tables[TILE_MAPS], id);
    if (!map || map->legend) return;
    if (ed2_body_get_type(writer->world, body_of(body)) == ED_DYNAMIC)
        add_export_warning(writer, WARN_IDLE_TILE_MAP, body->name);
    else
        write_map(writer, list, body, map);
}

void write_tile_maps(writer_t *writer, json_object *list, const entry_t *body, const entry_t *map) {
    size_t count = 0;
    const ed2_tile_map *maps = map ? NULL : list_maps(writer, body, &count);
    if (map) write_map_once(writer, list, body, map->id);
    for (size_t i = 0; i < count; ++i)
        write_map_once(writer, list, body, maps[i].id);
}
