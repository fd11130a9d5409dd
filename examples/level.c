// Builds a small platform level from tiles. A crate jumps up through a one-way ledge, which is then dug away.
#include <eider/eider.h>
#include <stdio.h>

enum { COLUMNS = 8, ROWS = 4, ROCK = 0, LEDGE = 1 };

static const char picture[ROWS][COLUMNS + 1] = {
    "#.......",
    "#..===..",
    "#......#",
    "########",
};

static ed2_tile_map add_level(ed2_world *world) {
    ed2_tile tiles[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; ++i) {
        const char letter = picture[ROWS - 1 - i / COLUMNS][i % COLUMNS];
        tiles[i] = (ed2_tile){letter == '.' ? ED_TILE_EMPTY : ED_TILE_FULL, letter == '=' ? LEDGE : ROCK};
    }
    ed_material materials[] = {[ROCK] = ed_material_make(0.8F, 0), [LEDGE] = ed_material_make(0.5F, 0)};
    materials[LEDGE].one_way[1] = 1;

    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.type = ED_STATIC;
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    def.columns = COLUMNS;
    def.rows = ROWS;
    def.tiles = tiles;
    def.materials = materials;
    def.material_count = 2;
    return ed2_tile_map_create(world, ed2_body_create(world, &body_def), &def);
}

static ed2_body add_crate(ed2_world *world) {
    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.position = (ed2_point){4.5, 1.25};
    body_def.velocity = (ed2_vec){0, 8};
    const ed2_body crate = ed2_body_create(world, &body_def);

    ed2_shape_def shape_def;
    ed2_shape_def_init(&shape_def);
    shape_def.geometry = ed2_geometry_box((ed2_vec){0.5F, 0.5F});
    ed2_shape_create(world, crate, &shape_def);
    return crate;
}

// Runs for two seconds, and returns the index of the tile under the crate. A ray skips the shape that it
// starts in.
static uint32_t settle(ed2_world *world, ed2_body crate) {
    for (int step = 0; step < 120; ++step)
        ed2_world_step(world, 1.0F / 60);
    ed2_hit hit = {0};
    ed2_world_raycast(world, ed2_body_get_position(world, crate), (ed2_vec){0, -1}, NULL, &hit);
    const uint32_t tile = hit.collider.child;
    printf("The crate rests on column %u of row %u.\n", tile % COLUMNS, tile / COLUMNS);
    return tile;
}

int main(void) {
    ed2_world *world = ed2_world_create(NULL, NULL);
    if (!world) return 1;
    const ed2_tile_map map = add_level(world);
    const ed2_body crate = add_crate(world);

    const uint32_t tile = settle(world, crate);
    ed2_tile_map_set_tile(world, map, tile % COLUMNS, tile / COLUMNS, (ed2_tile){ED_TILE_EMPTY, 0});
    settle(world, crate);
    ed2_world_destroy(world);
    return 0;
}
