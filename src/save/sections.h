// The sections of a save, each of which passes one part of a world through a stream.
//
// A reader starts from a new world, and goes through them in the order of save.c. Only a reader changes the
// world. To add state, pass it here: in a section with a tag in capitals if a game could tell that it was
// lost, and otherwise in one of details. save/common/envelope.h says which number must then rise.
#pragma once

#include "play/play.h"
#include "save/values.h"

// Only a reader may renew the edition: the others have a const world, which threads may share.
static inline body_info_t *body_info_to_pass(const stream_t *stream, world_t *world, uint32_t body) {
    return stream_reads(stream) ? edit_body_info(world, body)
                                : (body_info_t *)&world->bodies.infos.data[body];
}

// ---- What the world is

void pass_settings(stream_t *stream, world_t *world);
void pass_bodies(stream_t *stream, world_t *world);
void pass_shapes(stream_t *stream, world_t *world);
void pass_joints(stream_t *stream, world_t *world);
void pass_pending_events(stream_t *stream, world_t *world);
void pass_fields(stream_t *stream, world_t *world);
void pass_flights(stream_t *stream, world_t *world);
void pass_grabs(stream_t *stream, world_t *world);
void pass_characters(stream_t *stream, world_t *world);
void pass_waters(stream_t *stream, world_t *world);
void pass_floaters(stream_t *stream, world_t *world);

// What touches what. It is read only in place of the details.
void pass_touches(stream_t *stream, world_t *world);

// ---- The details, with which it goes on bit for bit

void pass_joint_details(stream_t *stream, world_t *world);
void pass_water_details(stream_t *stream, world_t *world);
void pass_boxes(stream_t *stream, world_t *world);
void pass_pairs(stream_t *stream, world_t *world);

// ---- Assets, for pass_asset

const void *pass_hull(stream_t *stream, const void *block);
const void *pass_mesh(stream_t *stream, const void *block);
const void *pass_palette(stream_t *stream, const void *block);

// ---- Each dimension has its own of these

// Tile maps or wings, and their pool.
void pass_own_parts(stream_t *stream, world_t *world);
pool_t *own_parts_pool(world_t *world);

void pass_water_heading(stream_t *stream, edn_water_def *def);
