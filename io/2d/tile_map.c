// Tile maps, and the action "set_tiles". Tiles are written as a picture: a text for each row, from the top.
#include "io/action.h"
#include "io/choices.h"
#include "io/level.h"

#include <string.h>

enum { LETTERS = 128, NO_FORM = UINT8_MAX };

// What an action needs to know of a map.
typedef struct scene_tile_map {
    const struct scene_tile_map *next;
    ed2_body body;
    size_t shape_index;
    ed2_tile_map handle;
    uint32_t columns, rows;
    ed2_tile legend[LETTERS];
} scene_tile_map_t;

// ---- Legends and pictures

static bool read_form(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *word = read_word(reader, node, "tile form", WORDS(tile_form_words));
    if (word) *(uint8_t *)to = (uint8_t)word->value;
    return word;
}

static bool read_letter(const reader_t *reader, const node_t *node, void *to) {
    static const field_t fields[] = {
        {"form", read_form, offsetof(ed2_tile, form), KEY_OPTIONAL},
        {"material", read_material_index, offsetof(ed2_tile, material), KEY_OPTIONAL},
        {0},
    };
    const unsigned char letter = (unsigned char)node->key[0];
    if (strlen(node->key) != 1 || letter >= LETTERS)
        return refuse(reader, node, "must be one ASCII character");
    ed2_tile *tile = (ed2_tile *)to + letter;
    *tile = (ed2_tile){ED_TILE_FULL, 0};
    return read_object(reader, node, fields, NULL, tile);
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

// Fills in the size and the tiles, from an object's "tiles".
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

// ---- The shape

static ed2_tile_map_def def_like(const ed2_shape_def *shape, const material_list_t *materials) {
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
    const node_t size = node_member(shape, "tile_size");
    ed2_tile_map_def own = def_like(def, materials);
    tile_change_t picture = {0};
    scene_tile_map_t *map = scene_allocate(scene, reader->source, 1, sizeof *map);
    if (!map || (node_has(shape, "tile_size") && !read_sizes(reader, &size, &own.tile_size)) ||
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

// ---- The action

static bool read_place(const reader_t *reader, const node_t *action, const char *key, uint32_t limit,
                       uint32_t *to) {
    const node_t node = node_member(action, key);
    int64_t value = 0;
    if (node_has(action, key) && !read_whole(reader, &node, 0, limit, &value)) return false;
    *to = (uint32_t)value;
    return true;
}

bool settle_set_tiles(const reader_t *reader, const node_t *node, action_t *action) {
    uint32_t shape = 0;
    if (!read_place(reader, node, "shape", INT32_MAX, &shape)) return false;
    const scene_tile_map_t *map = reader->scene->tile_maps;
    while (map && (map->body.id != action->body->id || map->shape_index != shape))
        map = map->next;
    if (!map)
        return refuse(reader, node, "\"%.100s\" has no tile map as shapes[%u]", action->body->name, shape);
    tile_change_t *change = &action->tiles;
    change->map = map->handle.id;
    if (!read_place(reader, node, "column", map->columns - 1, &change->column) ||
        !read_place(reader, node, "row", map->rows - 1, &change->row) ||
        !read_picture(reader, node, map->legend, change))
        return false;
    return (change->columns <= map->columns - change->column && change->rows <= map->rows - change->row) ||
           refuse(reader, node, "the tiles reach beyond the map, which has %u columns and %u rows",
                  map->columns, map->rows);
}

void play_set_tiles(ed_scene *scene, const action_t *action) {
    const tile_change_t *change = &action->tiles;
    ed2_tile_map_set_tiles(scene->world, (ed2_tile_map){change->map}, change->column, change->row,
                           change->columns, change->rows, change->tiles);
}
