#include "support/digest.h"

#include "support/builders.h"

#include <string.h>

enum { MOST_BODIES = 256, MOST_WET_BODIES = 1024, MOST_PARTS = 16 };

// FNV-1a.
void digest_bytes(uint64_t *digest, const void *bytes, size_t size) {
    uint64_t sum = *digest;
    for (size_t i = 0; i < size; ++i)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    *digest = sum;
}

void digest_events(uint64_t *digest, const edn_world *world) {
    size_t count = 0;
    const edn_collision_event *collisions = edn_world_get_collision_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        DIGEST(digest, int, collisions[i].type);
        digest_bytes(digest, &collisions[i].contact, offsetof(edn_contact, reserved));
    }
    const edn_trigger_event *triggers = edn_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        DIGEST(digest, int, triggers[i].type);
        digest_bytes(digest, &triggers[i].overlap, offsetof(edn_overlap, reserved));
    }
    const edn_move_event *moves = edn_world_get_move_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        digest_bytes(digest, &moves[i], offsetof(edn_move_event, fell_asleep) + 1);
    const edn_boomerang_event *flights = edn_world_get_boomerang_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        DIGEST(digest, int, flights[i].type);
        DIGEST(digest, edn_body, flights[i].boomerang);
        DIGEST(digest, edn_shape, flights[i].other.shape);
        DIGEST(digest, edn_point, flights[i].position);
    }
}

size_t digest_queries(uint64_t *digest, const edn_world *world, random_t *random, float reach) {
    pose_t pose;
    pose.position = point_add(place(0, 0, 0), random_vec(random, -reach, reach));
    pose.rotation = random_rot(random);
    const vec_t translation = vec_sub(random_vec(random, -reach, reach), point_to_vec(pose.position));
    const edn_geometry probe = cube(0.4F);
    edn_hit hits[2];
    size_t hit_count = edn_world_raycast(world, pose.position, translation, NULL, hits);
    hit_count += edn_world_shape_cast(world, &probe, pose, translation, NULL, &hits[hit_count]);
    for (size_t i = 0; i < hit_count; ++i)
        digest_bytes(digest, &hits[i], offsetof(edn_hit, started_inside) + 1);

    edn_collider found[MOST_PARTS];
    const size_t count = edn_world_overlap_box(world, pose, vec_splat(3), NULL, found, MOST_PARTS);
    DIGEST(digest, size_t, count);
    digest_bytes(digest, found, min_u32(count, MOST_PARTS) * sizeof *found);
    return hit_count + count;
}

static void digest_waters(uint64_t *digest, const edn_world *world) {
    edn_water waters[8];
    const size_t count = edn_world_get_waters(world, waters, COUNT_OF(waters));
    for (size_t i = 0; i < count && i < COUNT_OF(waters); ++i) {
        const edn_water_sample sample = edn_water_get_sample(world, waters[i], place(0.3, -0.2, 0.7));
        DIGEST(digest, edn_water, waters[i]);
        digest_bytes(digest, &sample, offsetof(edn_water_sample, is_inside) + 1);
    }
    DIGEST(digest, double, edn_world_get_water_time(world));
}

void digest_water(uint64_t *digest, const edn_world *world) {
    size_t count = 0;
    const edn_water_event *events = edn_world_get_water_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        digest_bytes(digest, &events[i], offsetof(edn_water_event, reserved));
    digest_waters(digest, world);
    edn_body bodies[MOST_WET_BODIES];
    count = edn_world_get_bodies(world, bodies, COUNT_OF(bodies));
    for (size_t i = 0; i < count && i < COUNT_OF(bodies); ++i) {
        const edn_immersion immersion = edn_body_get_immersion(world, bodies[i]);
        digest_bytes(digest, &immersion, offsetof(edn_immersion, reserved));
        DIGEST(digest, bool, edn_body_get_floats(world, bodies[i], NULL));
    }
}

static void digest_shape(uint64_t *digest, const edn_world *world, edn_shape shape) {
    const edn_geometry geometry = edn_shape_get_geometry(world, shape);
    const ed_filter filter = edn_shape_get_filter(world, shape);
    DIGEST(digest, edn_shape, shape);
    digest_bytes(digest, &geometry, offsetof(edn_geometry, size) + sizeof geometry.size);
    digest_bytes(digest, &filter, offsetof(ed_filter, group) + sizeof filter.group);
    DIGEST(digest, edn_transform, edn_shape_get_transform(world, shape));
    DIGEST(digest, float, edn_shape_get_density(world, shape));
    DIGEST(digest, ed_material, edn_shape_get_material(world, shape));
    DIGEST(digest, int, edn_shape_get_response(world, shape));
    DIGEST(digest, uint64_t, edn_shape_get_user_data(world, shape));
    DIGEST(digest, bool, edn_shape_get_field(world, shape, NULL));
}

static void digest_parts(uint64_t *digest, const edn_world *world, edn_body body) {
    edn_shape shapes[MOST_PARTS];
    const size_t shape_count = edn_body_get_shapes(world, body, shapes, MOST_PARTS);
    for (size_t i = 0; i < shape_count && i < MOST_PARTS; ++i)
        digest_shape(digest, world, shapes[i]);
    edn_joint joints[MOST_PARTS];
    const size_t joint_count = edn_body_get_joints(world, body, joints, MOST_PARTS);
    for (size_t i = 0; i < joint_count && i < MOST_PARTS; ++i) {
        DIGEST(digest, edn_point, edn_joint_get_anchor_a(world, joints[i]));
        DIGEST(digest, uint64_t, edn_joint_get_user_data(world, joints[i]));
        DIGEST(digest, edn_vec, edn_joint_get_force(world, joints[i]));
        DIGEST(digest, edn_angular, edn_joint_get_torque(world, joints[i]));
        DIGEST(digest, float, edn_joint_get_position(world, joints[i], ED_AXIS_ANGLE));
        DIGEST(digest, float, edn_joint_get_break_force(world, joints[i]));
    }
    DIGEST(digest, size_t, edn_body_get_contacts(world, body, NULL, 0));
    DIGEST(digest, size_t, edn_body_get_overlaps(world, body, NULL, 0));
}

static void digest_text(uint64_t *digest, const char *text) {
    digest_bytes(digest, text, strlen(text) + 1);
}

static void digest_character(uint64_t *digest, const edn_world *world, edn_body body) {
    edn_character_def def;
    edn_character_def_init(&def);
    if (!edn_body_get_character(world, body, &def)) return;
    const edn_character_state state = edn_character_get_state(world, body);
    digest_bytes(digest, &def, offsetof(edn_character_def, swim_depth) + sizeof def.swim_depth);
    digest_bytes(digest, &state, offsetof(edn_character_state, is_squeezed) + 1);
    DIGEST(digest, edn_collider, state.ground);
    DIGEST(digest, edn_vec, state.ground_velocity);
    DIGEST(digest, size_t, edn_character_get_hits(world, body, NULL, 0));
}

static void digest_body(uint64_t *digest, const edn_world *world, edn_body body) {
    DIGEST(digest, edn_pose, edn_body_get_interpolated_pose(world, body, 0.5F));
    DIGEST(digest, float, edn_body_get_mass(world, body));
    DIGEST(digest, edn_vec, edn_body_get_center_of_mass(world, body));
    DIGEST(digest, edn_inertia, edn_body_get_inertia(world, body));
    DIGEST(digest, float, edn_body_get_drag(world, body));
    DIGEST(digest, float, edn_body_get_angular_drag(world, body));
    DIGEST(digest, float, edn_body_get_gravity_scale(world, body));
    DIGEST(digest, uint32_t, edn_body_get_locks(world, body));
    DIGEST(digest, bool, edn_body_is_continuous(world, body));
    DIGEST(digest, bool, edn_body_get_allow_sleep(world, body));
    DIGEST(digest, uint64_t, edn_body_get_user_data(world, body));
    DIGEST(digest, int, edn_boomerang_get_phase(world, body));
    digest_text(digest, edn_body_get_name(world, body));
    digest_text(digest, edn_body_get_tag(world, body));
    digest_parts(digest, world, body);
    digest_character(digest, world, body);
}

uint64_t world_fingerprint(const edn_world *world) {
    uint64_t digest = edn_world_hash(world);
    ed_world_stats stats = edn_world_get_stats(world);
    stats.memory_bytes = 0;
    digest_bytes(&digest, &stats, offsetof(ed_world_stats, reserved));
    DIGEST(&digest, edn_vec, edn_world_get_gravity(world));
    DIGEST(&digest, int, edn_world_get_sub_steps(world));
    DIGEST(&digest, float, edn_world_get_bounce_threshold(world));
    edn_body bodies[MOST_BODIES];
    const size_t count = edn_world_get_bodies(world, bodies, MOST_BODIES);
    for (size_t i = 0; i < count && i < MOST_BODIES; ++i)
        digest_body(&digest, world, bodies[i]);
    return digest;
}
