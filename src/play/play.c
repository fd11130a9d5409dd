#include "play/play.h"

#include <string.h>

world_t *play_create_world(const edn_world_def *def) {
    world_t *world = world_create(def);
    if (!world) return NULL;
    play_t *play = heap_allocate(&world->heap, sizeof *play);
    if (!play) {
        world_destroy(world);
        return NULL;
    }
    memset(play, 0, sizeof *play);
    world->play = play;
    explosions_install(&play->explosions, world);
    boomerangs_install(&play->boomerangs, world);
    fields_install(&play->fields, world);
    air_install(&play->air, world);
    tile_maps_install(&play->tile_maps, world);
    grabs_install(&play->grabs, world);
    characters_install(&play->characters, world, &play->floating);
    floating_install(&play->floating, world); // last, so that it sees all who have been woken
    return world;
}

// The registries point into the play, so it goes last.
void play_destroy_world(world_t *world) {
    heap_t heap = world->heap;
    play_t *play = world->play;
    world_destroy(world);
    heap_release(&heap, play, sizeof *play);
}
