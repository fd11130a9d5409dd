// Gameplay's part of a world. Its state is in the world's registry, so snapshots hold it.
#pragma once

#include "play/boomerang.h"
#include "play/character.h"
#include "play/explosion.h"
#include "play/field.h"
#include "play/floating.h"
#include "play/grab.h"

#include DIM_HEADER(play, tile_maps.h)
#include DIM_HEADER(play, wings.h)

typedef struct play {
    explosions_t explosions;
    boomerangs_t boomerangs;
    fields_t fields;
    air_t air;
    tile_maps_t tile_maps;
    grabs_t grabs;
    characters_t characters;
    floating_t floating;
} play_t;

// A world with gameplay in it, or null when out of memory.
world_t *play_create_world(const edn_world_def *def);
void play_destroy_world(world_t *world);
