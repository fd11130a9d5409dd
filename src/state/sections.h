// The sections of a save that belong to no feature. Each function serialises one part of a world.
//
// A reader starts from a new world, and goes through `world->sections` in order. Only a reader changes the
// world. serial/section.h says which kind of section new state belongs in.
#pragma once

#include "state/fields.h"
#include "state/names.h"

#define FREE_SLOTS_TAG "free"

// Fills `world->sections` and `world->save_version`. False when out of memory.
bool world_list_sections(world_t *world);

// Rebuilds every pool's free list, for a file that has no FREE_SLOTS_TAG section.
void world_list_free_slots(world_t *world);

// Only a reader may give the array a new version. Other streams have a const world, which threads may share.
static inline body_info_t *body_info_for_stream(const stream_t *stream, world_t *world, uint32_t body) {
    return stream_reads(stream) ? edit_body_info(world, body)
                                : (body_info_t *)&world->bodies.infos.data[body];
}

// ---- State

void serialize_settings(stream_t *stream, world_t *world);
void serialize_bodies(stream_t *stream, world_t *world);
void serialize_shapes(stream_t *stream, world_t *world);
void serialize_joints(stream_t *stream, world_t *world);
void serialize_pending_events(stream_t *stream, world_t *world);

// A gear's or a pulley's part of its joint's record. A reader links them once it has all the joints.
void serialize_coupling(stream_t *stream, world_t *world, uint32_t joint);
void link_loaded_couplings(stream_t *stream, world_t *world);

// The contacts' points, as a fallback for the solver's caches.
void serialize_touches(stream_t *stream, world_t *world);

// ---- The solver's caches

void serialize_joint_cache(stream_t *stream, world_t *world);
void serialize_boxes(stream_t *stream, world_t *world);
void serialize_pairs(stream_t *stream, world_t *world);

// ---- Assets, for serialize_asset

const void *serialize_hull(stream_t *stream, const void *block);
const void *serialize_mesh(stream_t *stream, const void *block);
const void *serialize_material_table(stream_t *stream, const void *block);
