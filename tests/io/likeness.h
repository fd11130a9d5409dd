// Compares two worlds through their getters, as far as a scene file can say.
#pragma once

#include "support/fixture.h"

#include <string.h>

enum { MOST_LISTED = 256 };

#define assert_same_value(a, b) assert_near(a, b, 0)
#define assert_same_vec(a, b) assert_same_value(vec_largest(vec_abs(vec_sub(a, b))), 0)

// A pair of worlds, with their bodies and joints in order.
typedef struct twins {
    const edn_world *worlds[2];
    edn_body bodies[2][MOST_LISTED];
    edn_joint joints[2][MOST_LISTED];
} twins_t;

// These compare a getter's results in the two worlds, as floats and as integers.
#define assert_both_floats(get, handles)                                                                     \
    assert_same_value(get(twins->worlds[1], (handles)[1]), get(twins->worlds[0], (handles)[0]))
#define assert_both_equal(get, handles)                                                                      \
    assert_int_equal(get(twins->worlds[1], (handles)[1]), get(twins->worlds[0], (handles)[0]))

// A 2D rotation goes through an angle.
static inline void assert_same_transform(transform_t a, transform_t b) {
    assert_same_vec(a.position, b.position);
    assert_rot_near(a.rotation, b.rotation, 5e-7);
}

static inline void assert_same_material(ed_material a, ed_material b) {
    assert_same_value(a.dynamic_friction, b.dynamic_friction);
    assert_same_value(max_float(a.static_friction, a.dynamic_friction),
                      max_float(b.static_friction, b.dynamic_friction));
    assert_same_value(a.restitution, b.restitution);
    assert_same_value(a.rolling_resistance, b.rolling_resistance);
    assert_int_equal(a.friction_mix, b.friction_mix);
    assert_int_equal(a.restitution_mix, b.restitution_mix);
    assert_same_vec(vec_load(a.surface_velocity), vec_load(b.surface_velocity));
    assert_same_vec(vec_load(a.one_way), vec_load(b.one_way));
}

static inline void assert_same_filter(ed_filter a, ed_filter b) {
    assert_true(a.belongs_to == b.belongs_to && a.collides_with == b.collides_with && a.group == b.group);
}

// A closed chain is written with its scale applied.
static inline vec_t scaled_corner(edn_geometry geometry, size_t index) {
    const edn_mesh_info info = edn_mesh_get_info(geometry.mesh);
    const vec_t corner = info.vertices[info.indices[index]];
    return vec_length_sq(geometry.scale) > 0 ? vec_mul(corner, geometry.scale) : corner;
}

static inline void assert_same_mesh(edn_geometry a, edn_geometry b) {
    const edn_mesh_info infos[2] = {edn_mesh_get_info(a.mesh), edn_mesh_get_info(b.mesh)};
    assert_int_equal(infos[0].index_count, infos[1].index_count);
    assert_int_equal(infos[0].is_solid, infos[1].is_solid);
    assert_int_equal(infos[0].is_level_only, infos[1].is_level_only);
    assert_close(infos[0].volume, infos[1].volume, 1e-6);
    for (size_t i = 0; i < infos[0].index_count; ++i)
        assert_same_vec(scaled_corner(a, i), scaled_corner(b, i));
    assert_int_equal(!infos[0].materials, !infos[1].materials);
    if (infos[0].materials)
        assert_memory_equal(infos[0].materials, infos[1].materials, infos[0].index_count / DIM);
}

static inline void assert_same_geometry(edn_geometry a, edn_geometry b) {
    assert_int_equal(a.type, b.type);
    if (a.type == ED_GEOMETRY_BOX) {
        assert_same_vec(a.size, b.size);
    } else if (a.type == ED_GEOMETRY_HULL) {
        assert_int_equal(edn_hull_get_vertices(a.hull, NULL, 0), edn_hull_get_vertices(b.hull, NULL, 0));
    } else if (a.type == ED_GEOMETRY_MESH) {
        assert_same_mesh(a, b);
    } else if (a.type != ED_GEOMETRY_PLANE) {
        assert_same_value(a.radius, b.radius);
        if (a.type != ED_GEOMETRY_SPHERE) assert_same_value(a.height, b.height);
    }
}

static inline void assert_same_shape(const twins_t *twins, const edn_shape shapes[2]) {
    const edn_world *a = twins->worlds[0];
    const edn_world *b = twins->worlds[1];
    assert_same_geometry(edn_shape_get_geometry(a, shapes[0]), edn_shape_get_geometry(b, shapes[1]));
    assert_same_transform(edn_shape_get_transform(a, shapes[0]), edn_shape_get_transform(b, shapes[1]));
    assert_same_material(edn_shape_get_material(a, shapes[0]), edn_shape_get_material(b, shapes[1]));
    assert_same_filter(edn_shape_get_filter(a, shapes[0]), edn_shape_get_filter(b, shapes[1]));
    assert_both_floats(edn_shape_get_density, shapes);
    assert_both_equal(edn_shape_get_response, shapes);
    if (edn_shape_get_response(a, shapes[0]) == ED_RESPONSE_TRIGGER)
        assert_int_equal(edn_shape_get_field(a, shapes[0], NULL), edn_shape_get_field(b, shapes[1], NULL));
}

// Lists a body's shapes, less a character's capsule, which loading makes last.
static inline size_t own_shapes(const edn_world *world, edn_body body, edn_shape *shapes) {
    const size_t count = edn_body_get_shapes(world, body, shapes, MOST_LISTED);
    const uint64_t capsule =
        edn_body_get_character(world, body, NULL) ? edn_character_get_state(world, body).capsule.id : 0;
    assert_at_most(count, MOST_LISTED);
    size_t kept = 0;
    for (size_t i = 0; i < count; ++i)
        if (shapes[i].id != capsule) shapes[kept++] = shapes[i];
    return kept;
}

// Estimates how far a geometry's centre of mass may be from its origin.
static inline float geometry_reach(edn_geometry geometry) {
    vec_t corners[MOST_LISTED];
    const size_t count = min_u32(edn_hull_get_vertices(geometry.hull, corners, MOST_LISTED), MOST_LISTED);
    const edn_mesh_info mesh = edn_mesh_get_info(geometry.mesh);
    float reach = geometry.height;
    for (size_t i = 0; i < count + mesh.vertex_count; ++i)
        reach = max_float(reach, vec_length(i < count ? corners[i] : mesh.vertices[i - count]));
    return reach;
}

static inline void assert_same_motion(const twins_t *twins, const edn_body bodies[2]) {
    const edn_world *a = twins->worlds[0];
    const edn_world *b = twins->worlds[1];
    // The origin is rounded each time that a shape moves the centre of mass.
    float arm = vec_length(edn_body_get_center_of_mass(a, bodies[0]));
    edn_shape shapes[MOST_LISTED];
    for (size_t i = own_shapes(a, bodies[0], shapes); i-- > 0;) {
        const float offset = vec_length(edn_shape_get_transform(a, shapes[i]).position);
        arm = max_float(arm, offset + geometry_reach(edn_shape_get_geometry(a, shapes[i])));
    }
    assert_point_near(edn_body_get_position(a, bodies[0]), edn_body_get_position(b, bodies[1]),
                      1e-6 + 2e-6 * arm);
    assert_rot_near(edn_body_get_rotation(a, bodies[0]), edn_body_get_rotation(b, bodies[1]), 5e-7);
    assert_same_vec(edn_body_get_velocity(a, bodies[0]), edn_body_get_velocity(b, bodies[1]));
    assert_angular_near(edn_body_get_angular_velocity(a, bodies[0]),
                        edn_body_get_angular_velocity(b, bodies[1]), 0);
}

static inline void assert_same_body(const twins_t *twins, size_t index) {
    const edn_body bodies[2] = {twins->bodies[0][index], twins->bodies[1][index]};
    const edn_world *a = twins->worlds[0];
    const edn_world *b = twins->worlds[1];
    assert_same_motion(twins, bodies);
    assert_both_equal(edn_body_get_type, bodies);
    assert_both_equal(edn_body_is_enabled, bodies);
    assert_both_equal(edn_body_is_continuous, bodies);
    assert_both_equal(edn_body_get_allow_sleep, bodies);
    assert_both_equal(edn_body_get_locks, bodies);
    assert_both_floats(edn_body_get_drag, bodies);
    assert_both_floats(edn_body_get_angular_drag, bodies);
    assert_both_floats(edn_body_get_gravity_scale, bodies);
    assert_close(edn_body_get_mass(b, bodies[1]), edn_body_get_mass(a, bodies[0]), 1e-5);
    assert_string_equal(edn_body_get_tag(a, bodies[0]), edn_body_get_tag(b, bodies[1]));
    assert_int_equal(edn_body_get_floats(a, bodies[0], NULL), edn_body_get_floats(b, bodies[1], NULL));
    assert_int_equal(edn_body_get_character(a, bodies[0], NULL), edn_body_get_character(b, bodies[1], NULL));
    edn_shape shapes[2][MOST_LISTED];
    const size_t count = own_shapes(a, bodies[0], shapes[0]);
    assert_int_equal(own_shapes(b, bodies[1], shapes[1]), count);
    for (size_t i = 0; i < count; ++i)
        assert_same_shape(twins, (edn_shape[]){shapes[0][i], shapes[1][i]});
}

static inline void assert_unwound(float before, float after, float turns, double slack) {
    if (before != after)
        assert_near(before - turns, after, slack + (turns ? 2 * FLT_EPSILON * fabsf(before) : 0));
}

// An angle may have lost whole turns, and so is judged by how far it is from its bounds and its target.
static inline void assert_same_axis(const twins_t *twins, const edn_joint joints[2], ed_joint_axis axis) {
    ed_joint_limit limits[2];
    ed_joint_motor motors[2];
    ed_joint_spring springs[2];
    float positions[2];
    for (int i = 0; i < 2; ++i) {
        limits[i] = edn_joint_get_limit(twins->worlds[i], joints[i], axis);
        motors[i] = edn_joint_get_motor(twins->worlds[i], joints[i], axis);
        springs[i] = edn_joint_get_spring(twins->worlds[i], joints[i], axis);
        positions[i] = edn_joint_get_position(twins->worlds[i], joints[i], axis);
    }
    const bool is_wound = axis >= ED_AXIS_ANGULAR_X && fabsf(positions[0]) > PI;
    const float turns = is_wound ? positions[0] - positions[1] : 0;
    const double slack = is_wound || edn_joint_is_axis_held(twins->worlds[1], joints[1], axis)
                             ? 0.01 + 1e-6 * fabsf(positions[0])
                             : 0;
    assert_unwound(limits[0].min, limits[1].min, turns, slack);
    assert_unwound(limits[0].max, limits[1].max, turns, slack);
    assert_true(limits[0].stiffness == limits[1].stiffness && limits[0].damping == limits[1].damping);
    assert_same_value(motors[0].speed, motors[1].speed);
    assert_same_value(min_float(motors[0].max_force, 1e38F), motors[1].max_force);
    assert_true(springs[0].stiffness == springs[1].stiffness && springs[0].damping == springs[1].damping);
    assert_true(springs[0].target_speed == springs[1].target_speed && springs[0].mode == springs[1].mode);
    assert_same_value(min_float(springs[0].max_force, 1e38F), springs[1].max_force);
    if (springs[0].stiffness > 0) assert_unwound(springs[0].target, springs[1].target, turns, slack);
}

// A finite number is written as no more than 1e38.
#define assert_same_bound(a, b) assert_true((a) == (b) || (isfinite(a) && fminf(a, 1e38F) == (b)))

// Checks that two handles have the same place in their worlds' lists, or are both null.
static inline void assert_twin_bodies(const twins_t *twins, edn_body a, edn_body b) {
    for (size_t i = 0; i < MOST_LISTED && twins->bodies[0][i].id; ++i)
        assert_int_equal(twins->bodies[0][i].id == a.id, twins->bodies[1][i].id == b.id);
}

static inline void assert_twin_joints(const twins_t *twins, edn_joint a, edn_joint b) {
    for (size_t i = 0; i < MOST_LISTED && twins->joints[0][i].id; ++i)
        assert_int_equal(twins->joints[0][i].id == a.id, twins->joints[1][i].id == b.id);
}

static inline void assert_same_gear(const twins_t *twins, const edn_joint gears[2]) {
    edn_gear_def defs[2];
    for (int i = 0; i < 2; ++i) {
        edn_gear_def_init(&defs[i]);
        assert_int_equal(edn_gear_get_def(twins->worlds[i], gears[i], &defs[i]), ED_OK);
    }
    assert_twin_joints(twins, defs[0].joint_a, defs[1].joint_a);
    assert_twin_joints(twins, defs[0].joint_b, defs[1].joint_b);
    assert_same_value(defs[0].ratio, defs[1].ratio);
    assert_same_bound(defs[0].break_force, defs[1].break_force);
    assert_same_bound(defs[0].break_torque, defs[1].break_torque);
    assert_int_equal(defs[0].collide_connected, defs[1].collide_connected);
}

// A point is written in the world, and kept in floats on its body. So it is rounded by the length of its arm.
static inline void assert_same_point_on(const edn_world *world, edn_body body, point_t a, point_t b) {
    const float arm = body.id ? vec_length(point_sub(a, edn_body_get_position(world, body))) +
                                    vec_length(edn_body_get_center_of_mass(world, body))
                              : 0;
    assert_point_near(a, b, 1e-6 + 2e-6 * arm);
}

static inline void assert_same_pulley(const twins_t *twins, const edn_joint pulleys[2]) {
    edn_pulley_def defs[2];
    for (int i = 0; i < 2; ++i) {
        edn_pulley_def_init(&defs[i]);
        assert_int_equal(edn_pulley_get_def(twins->worlds[i], pulleys[i], &defs[i]), ED_OK);
    }
    assert_twin_bodies(twins, defs[0].body_a, defs[1].body_a);
    assert_twin_bodies(twins, defs[0].body_b, defs[1].body_b);
    assert_twin_bodies(twins, defs[0].carrier, defs[1].carrier);
    assert_same_point_on(twins->worlds[0], defs[0].body_a, defs[0].anchor, defs[1].anchor);
    assert_same_point_on(twins->worlds[0], defs[0].body_b, defs[0].anchor_b, defs[1].anchor_b);
    assert_same_point_on(twins->worlds[0], defs[0].carrier, defs[0].pulley_a, defs[1].pulley_a);
    assert_same_point_on(twins->worlds[0], defs[0].carrier, defs[0].pulley_b, defs[1].pulley_b);
    assert_same_value(defs[0].ratio, defs[1].ratio);
    assert_near(defs[0].length, defs[1].length, FLT_MIN);
    assert_same_value(defs[0].winch_speed, defs[1].winch_speed);
    assert_same_bound(defs[0].winch_force, defs[1].winch_force);
    assert_same_bound(defs[0].break_force, defs[1].break_force);
    assert_int_equal(defs[0].collide_connected, defs[1].collide_connected);
}

// Finds the bone that has this joint, if any.
static inline bool find_bone(const edn_world *world, edn_joint joint, edn_bone_state *found) {
    const edn_body body = edn_joint_get_body_b(world, joint);
    const edn_ragdoll ragdoll = body.id ? edn_body_get_ragdoll(world, body) : (edn_ragdoll){0};
    for (size_t bone = 0; ragdoll.id && bone < edn_ragdoll_get_state(world, ragdoll).bone_count; ++bone) {
        *found = edn_ragdoll_get_bone(world, ragdoll, bone);
        if (found->joint.id == joint.id) return true;
    }
    return false;
}

static inline bool drives_root_bone(const edn_world *world, edn_joint joint) {
    edn_bone_state bone;
    return find_bone(world, joint, &bone) && bone.parent < 0;
}

#define assert_same_spring(a, b)                                                                             \
    assert_true((a).frequency == (b).frequency && (a).damping_ratio == (b).damping_ratio &&                  \
                (a).stiffness == (b).stiffness && (a).damping == (b).damping)

static inline void assert_same_drives(const twins_t *twins, const edn_joint joints[2]) {
    edn_rotation_drive rotations[2];
    edn_position_drive positions[2];
    ed_joint_friction frictions[2];
    for (int i = 0; i < 2; ++i) {
        rotations[i] = edn_joint_get_rotation_drive(twins->worlds[i], joints[i]);
        positions[i] = edn_joint_get_position_drive(twins->worlds[i], joints[i]);
        frictions[i] = edn_joint_get_friction(twins->worlds[i], joints[i]);
    }
    assert_same_vec(positions[0].position, positions[1].position);
    assert_same_vec(positions[0].velocity, positions[1].velocity);
    assert_same_spring(positions[0], positions[1]);
    assert_same_value(min_float(positions[0].max_force, 1e38F), positions[1].max_force);
    assert_same_value(min_float(frictions[0].max_force, 1e38F), frictions[1].max_force);
    assert_same_value(min_float(frictions[0].max_torque, 1e38F), frictions[1].max_torque);
    // A ragdoll sets its joints' rotation drives anew, from the pose that the first step's actions give it.
    edn_bone_state bone;
    if (find_bone(twins->worlds[0], joints[0], &bone)) return;
    assert_rot_near(rotations[0].rotation, rotations[1].rotation, 5e-7);
    assert_angular_near(rotations[0].angular_velocity, rotations[1].angular_velocity, 0);
    assert_same_spring(rotations[0], rotations[1]);
    assert_same_value(min_float(rotations[0].max_torque, 1e38F), rotations[1].max_torque);
}

static inline void assert_same_joint(const twins_t *twins, const edn_joint joints[2]) {
    edn_joint_def defs[2];
    for (int i = 0; i < 2; ++i) {
        edn_joint_def_init(&defs[i]);
        edn_joint_get_def(twins->worlds[i], joints[i], &defs[i]);
    }
    assert_twin_bodies(twins, defs[0].body_a, defs[1].body_a);
    assert_twin_bodies(twins, defs[0].body_b, defs[1].body_b);
    assert_int_equal(defs[0].collide_connected, defs[1].collide_connected);
    assert_same_bound(defs[0].break_force, defs[1].break_force);
    assert_same_bound(defs[0].break_torque, defs[1].break_torque);
    assert_same_drives(twins, joints);
    assert_point_near(defs[0].anchor, defs[1].anchor, 0);
    assert_same_transform(defs[0].frame_a, defs[1].frame_a);
    assert_same_transform(defs[0].frame_b, defs[1].frame_b);
    for (ed_joint_axis axis = ED_AXIS_X; axis <= ED_AXIS_STEERING; ++axis)
        if (edn_joint_is_axis_free(twins->worlds[0], joints[0], axis)) assert_same_axis(twins, joints, axis);
}

static inline void assert_same_waters(const edn_world *a, const edn_world *b) {
    edn_water waters[2][MOST_LISTED];
    const size_t count = edn_world_get_waters(a, waters[0], MOST_LISTED);
    assert_int_equal(edn_world_get_waters(b, waters[1], MOST_LISTED), count);
    if (count) assert_same_value(edn_world_get_water_time(a), edn_world_get_water_time(b));
    for (size_t i = 0; i < count; ++i) {
        edn_water_def defs[2];
        edn_water_def_init(&defs[0]);
        edn_water_def_init(&defs[1]);
        edn_water_get_def(a, waters[0][i], &defs[0]);
        edn_water_get_def(b, waters[1][i], &defs[1]);
        assert_point_near(defs[0].position, defs[1].position, 0);
        assert_same_vec(defs[0].size, defs[1].size);
        assert_same_vec(defs[0].flow, defs[1].flow);
        assert_true(defs[0].density == defs[1].density && defs[0].drag == defs[1].drag);
        assert_same_filter(defs[0].filter, defs[1].filter);
        assert_int_equal(defs[0].wave_count, defs[1].wave_count);
        for (size_t wave = 0; wave < defs[0].wave_count; ++wave)
            assert_close(edn_water_get_wave_speed(b, waters[1][i], wave),
                         edn_water_get_wave_speed(a, waters[0][i], wave), 3e-7);
    }
}

// Lists the joints in the order that loading makes them, which has the gears last. The drives of ragdolls'
// root bones are left out, since the first step's actions make them again.
static inline size_t list_written_joints(const edn_world *world, edn_joint *joints) {
    edn_joint all[MOST_LISTED];
    const size_t count = edn_world_get_joints(world, all, MOST_LISTED);
    assert_at_most(count, MOST_LISTED);
    size_t kept = 0;
    for (size_t i = 0; i < count; ++i)
        if (edn_joint_get_type(world, all[i]) != ED_JOINT_GEAR && !drives_root_bone(world, all[i]))
            joints[kept++] = all[i];
    for (size_t i = 0; i < count; ++i)
        if (edn_joint_get_type(world, all[i]) == ED_JOINT_GEAR) joints[kept++] = all[i];
    return kept;
}

static inline void assert_same_joints(twins_t *twins) {
    const size_t count = list_written_joints(twins->worlds[0], twins->joints[0]);
    assert_int_equal(list_written_joints(twins->worlds[1], twins->joints[1]), count);
    for (size_t i = 0; i < count; ++i) {
        const edn_joint joints[2] = {twins->joints[0][i], twins->joints[1][i]};
        const ed_joint_type type = edn_joint_get_type(twins->worlds[0], joints[0]);
        assert_both_equal(edn_joint_get_type, joints);
        if (type == ED_JOINT_GEAR) {
            assert_same_gear(twins, joints);
        } else if (type == ED_JOINT_PULLEY) {
            assert_same_pulley(twins, joints);
        } else {
            assert_same_joint(twins, joints);
        }
    }
}

static inline void assert_same_ragdolls(const twins_t *twins) {
    edn_ragdoll ragdolls[2][MOST_LISTED];
    const size_t count = edn_world_get_ragdolls(twins->worlds[0], ragdolls[0], MOST_LISTED);
    assert_int_equal(edn_world_get_ragdolls(twins->worlds[1], ragdolls[1], MOST_LISTED), count);
    for (size_t i = 0; i < count; ++i) {
        const edn_ragdoll_state state = edn_ragdoll_get_state(twins->worlds[0], ragdolls[0][i]);
        assert_true(edn_ragdoll_get_state(twins->worlds[1], ragdolls[1][i]).joint_friction ==
                    state.joint_friction);
        for (size_t bone = 0; bone < state.bone_count; ++bone) {
            const edn_bone_state a = edn_ragdoll_get_bone(twins->worlds[0], ragdolls[0][i], bone);
            const edn_bone_state b = edn_ragdoll_get_bone(twins->worlds[1], ragdolls[1][i], bone);
            assert_true(a.parent == b.parent && a.is_attached == b.is_attached && !a.body.id == !b.body.id);
            assert_true(a.max_torque == b.max_torque && a.self_collision == b.self_collision);
            assert_same_transform(a.rest, b.rest);
        }
    }
}

static inline void assert_same_worlds(const edn_world *a, const edn_world *b) {
    twins_t twins = {.worlds = {a, b}};
    const size_t count = edn_world_get_bodies(a, twins.bodies[0], MOST_LISTED);
    assert_at_most(count, MOST_LISTED);
    assert_int_equal(edn_world_get_bodies(b, twins.bodies[1], MOST_LISTED), count);
    for (size_t i = 0; i < count; ++i)
        assert_same_body(&twins, i);
    assert_same_joints(&twins);
    assert_same_ragdolls(&twins);
    assert_same_waters(a, b);
    assert_same_vec(edn_world_get_gravity(a), edn_world_get_gravity(b));
    assert_int_equal(edn_world_get_sub_steps(a), edn_world_get_sub_steps(b));
}
