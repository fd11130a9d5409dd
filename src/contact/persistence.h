// Contact persistence: carries the forces of a persistent contact over to its new manifold, for
// warm starting.
#pragma once

#include "collide/collide.h"
#include "world/world.h"

// Matches old forces to a new manifold's points by feature id. Points with new ids share the forces of the
// lost points, so a stack's load survives a change of features.
FORCE_INLINE void match_forces_by_feature(contact_t *contact, const manifold_t *manifold) {
    float forces[MAX_POINTS] = {0};
    uint32_t unmatched = (1U << manifold->point_count) - 1;
    float lost = 0;
    for (uint32_t old = 0; old < contact->point_count; ++old) {
        uint32_t matches = 0;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            matches |= (uint32_t)(manifold->points[i].feature == contact->features[old]) << i;
        if (matches & unmatched) {
            const uint32_t match = lowest_bit(matches & unmatched);
            forces[match] = contact->forces.normal[old];
            unmatched &= ~(1U << match);
        } else {
            lost += contact->forces.normal[old];
        }
    }
    if (lost > 0 && unmatched) {
        float new_count = 0;
        for (uint32_t rest = unmatched; rest; rest &= rest - 1)
            ++new_count;
        for (; unmatched; unmatched &= unmatched - 1)
            forces[lowest_bit(unmatched)] = lost / new_count;
    }
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        contact->forces.normal[i] = forces[i];
}

// Gives each old force to the nearest new point. On a mesh, one facet and then another finds the same point,
// so feature ids do not persist. `contact` already has its new points.
static inline void match_forces_by_position(contact_t *contact, const contact_t *old) {
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        contact->forces.normal[i] = 0;
    for (uint32_t from = 0; from < old->point_count; ++from) {
        uint32_t nearest = 0;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < contact->point_count; ++i) {
            const float distance_sq =
                vec_length_sq(vec_sub(contact->points[i].anchor, old->points[from].anchor));
            nearest = distance_sq < least ? i : nearest;
            least = min_float(distance_sq, least);
        }
        contact->forces.normal[nearest] += old->forces.normal[from];
    }
}

// Stores a manifold in a contact. The manifold is in shape a's axes and from shape b's origin, and the
// contact is in body a's axes and from body b's centre.
FORCE_INLINE void store_manifold(contact_t *contact, const manifold_t *manifold, const shape_collision_t *a,
                                 vec_t origin_b) {
    contact->surface.normal =
        a->is_rotated ? rot_apply(a->local.rotation, manifold->normal) : manifold->normal;
    contact->point_count = manifold->point_count;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const manifold_point_t *point = &manifold->points[i];
        const vec_t position =
            a->is_rotated ? rot_apply(a->local.rotation, point->position) : point->position;
        contact->points[i] = (contact_point_t){vec_add(origin_b, position), point->separation};
        contact->features[i] = point->feature;
    }
}
