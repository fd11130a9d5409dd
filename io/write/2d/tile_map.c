// Describes tile maps, as pictures with legends.
#include "io/write/describe.h"

// By form, for material 0. Each slope's letter has its corner filled.
static const char plain_letters[] = ".#LJF7";

// For the other kinds of tile, in the order in which they turn up.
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

// ---- Pictures

static char letter_for(writer_t *writer, legend_t *legend, ed2_tile tile) {
    if (tile.form == ED_TILE_EMPTY || (tile.form == ED_TILE_FULL && !tile.material))
        return plain_letters[tile.form];
    char *letter = &legend->letters[tile.form][tile.material];
    if (*letter) return *letter;
    if (tile.material && !spare_letters[legend->spares_used]) {
        if (!legend->has_run_out) note_loss(writer, LOSS_TILE_KINDS, legend->body);
        legend->has_run_out = true;
        return letter_for(writer, legend, (ed2_tile){tile.form, 0});
    }
    *letter = *(tile.material ? &spare_letters[legend->spares_used++] : &plain_letters[tile.form]);
    const char key[] = {*letter, '\0'};
    if (!legend->object) legend->object = put_object(writer, legend->shape, "legend");
    json_object *meaning = put_object(writer, legend->object, key);
    offer_choice(writer, meaning, "form", tile_form_words, tile.form, ED_TILE_FULL);
    if (tile.material) put_whole(writer, meaning, "material", tile.material);
    return *letter;
}

void put_picture(writer_t *writer, json_object *to, const entry_t *map, const void *tiles, uint32_t columns,
                 uint32_t rows) {
    json_object *list = put_list(writer, to, "tiles");
    char *text = writer_allocate(writer, (size_t)columns + 1, 1);
    for (size_t row = rows; text && row-- > 0;) {
        for (size_t column = 0; column < columns; ++column)
            text[column] = letter_for(writer, map->legend, ((const ed2_tile *)tiles)[row * columns + column]);
        put_text(writer, list, NULL, text);
    }
}

// ---- Maps

static ed2_tile_map_def def_of(const ed2_world *world, ed2_tile_map map) {
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    ed2_tile_map_get_def(world, map, &def);
    return def;
}

static ed2_shape_def patch_def(const ed2_tile_map_def *def) {
    return (ed2_shape_def){.offset = def->offset,
                           .rotation = def->rotation,
                           .material = def->material,
                           .filter = def->filter,
                           .response = def->response,
                           .calls_hook = def->calls_hook,
                           .user_data = def->user_data};
}

static bool is_patch_changed(const ed2_world *world, ed2_shape shape, const ed2_shape_def *usual) {
    const ed2_shape_def def = describe_shape(world, shape);
    return is_shape_changed(world, shape, usual) || !same_vec(def.offset, usual->offset) ||
           def.rotation.cos != usual->rotation.cos || def.rotation.sin != usual->rotation.sin ||
           def.filter.belongs_to != usual->filter.belongs_to ||
           def.filter.collides_with != usual->filter.collides_with || def.filter.group != usual->filter.group;
}

static void enter_patches(writer_t *writer, const entry_t *body, ed2_tile_map map) {
    entry_t *entry = roster_enter(writer, &writer->rosters[TILE_MAPS], map.id);
    const size_t count = ed2_tile_map_get_shapes(writer->world, map, NULL, 0);
    ed2_shape *shapes = writer_allocate(writer, count, sizeof *shapes);
    if (!entry || !shapes) return;
    ed2_tile_map_get_shapes(writer->world, map, shapes, count);
    const ed2_tile_map_def def = def_of(writer->world, map);
    const ed2_shape_def usual = patch_def(&def);
    for (size_t i = 0; i < count; ++i) {
        entry_t *patch = roster_enter(writer, &writer->rosters[SHAPES], shapes[i].id);
        if (patch) patch->map = entry;
        if (is_patch_changed(writer->world, shapes[i], &usual)) note_loss(writer, LOSS_PATCH, body->name);
    }
}

static ed2_tile_map *list_maps(writer_t *writer, const entry_t *body, size_t *count) {
    *count = ed2_body_get_tile_maps(writer->world, body_of(body), NULL, 0);
    ed2_tile_map *maps = *count ? writer_allocate(writer, *count, sizeof *maps) : NULL;
    *count = maps ? ed2_body_get_tile_maps(writer->world, body_of(body), maps, *count) : 0;
    return maps;
}

void enter_tile_maps(writer_t *writer, const entry_t *body) {
    size_t count = 0;
    const ed2_tile_map *maps = list_maps(writer, body, &count);
    for (size_t i = 0; i < count; ++i)
        enter_patches(writer, body, maps[i]);
}

static void put_map(writer_t *writer, json_object *list, const entry_t *body, entry_t *map) {
    const ed2_tile_map handle = {map->id};
    const ed2_tile_map_def def = def_of(writer->world, handle);
    const ed2_shape_def surface = patch_def(&def);
    ed2_tile *tiles = writer_allocate(writer, def.rows, def.columns * sizeof *tiles);
    map->legend = writer_allocate(writer, 1, sizeof *map->legend);
    if (!tiles || !map->legend) return;
    for (uint32_t i = 0; i < def.rows * def.columns; ++i)
        tiles[i] = ed2_tile_map_get_tile(writer->world, handle, i % def.columns, i / def.columns);

    map->place = json_object_array_length(list);
    json_object *to = put_object(writer, list, NULL);
    put_text(writer, to, "type", "tile_map");
    if (!same_vec(def.tile_size, vec_splat(1))) put_vec(writer, to, "tile_size", def.tile_size);
    put_surface(writer, to, body, map->place, &surface);
    put_materials(writer, to, def.materials, def.material_count, &def.material);
    map->legend->shape = to;
    map->legend->body = body->name;
    put_picture(writer, to, map, tiles, def.columns, def.rows);
}

static void offer_map(writer_t *writer, json_object *list, const entry_t *body, uint64_t id) {
    entry_t *map = roster_find(&writer->rosters[TILE_MAPS], id);
    if (!map || map->legend) return;
    if (ed2_body_get_type(writer->world, body_of(body)) == ED_DYNAMIC)
        note_loss(writer, LOSS_IDLE_TILE_MAP, body->name);
    else
        put_map(writer, list, body, map);
}

void put_tile_maps(writer_t *writer, json_object *list, const entry_t *body, const entry_t *map) {
    size_t count = 0;
    const ed2_tile_map *maps = map ? NULL : list_maps(writer, body, &count);
    if (map) offer_map(writer, list, body, map->id);
    for (size_t i = 0; i < count; ++i)
        offer_map(writer, list, body, maps[i].id);
}
