// Describes a body, with its floats and its character.
#include "io/write/describe.h"

// The engine keeps the centre of mass. The origin is a float vector away from that, and is no more exact.
static double origin_tolerance(const edn_world *world, edn_body body) {
    return 2 * (double)FLT_EPSILON * (double)vec_length(edn_body_get_center_of_mass(world, body));
}

static void offer_pose(writer_t *writer, json_object *to, const entry_t *body) {
    const pose_t pose = edn_body_get_pose(writer->world, body_of(body));
    offer_point(writer, to, "position", point_within_limit(writer, body->name, pose.position),
                origin_tolerance(writer->world, body_of(body)));
    offer_rotation(writer, to, "rotation", pose.rotation);
}

static void offer_motion(writer_t *writer, json_object *to, const entry_t *body) {
    const edn_world *world = writer->world;
    const ed_body_type type = edn_body_get_type(world, body_of(body));
    if (type == ED_STATIC) return;
    const vec_t velocity = edn_body_get_velocity(world, body_of(body));
    float spin[ANGULAR_DIM];
    angular_store(spin, edn_body_get_angular_velocity(world, body_of(body)));
    for (int axis = 0; axis < ANGULAR_DIM; ++axis)
        spin[axis] = (float)within_limit(writer, body->name, (double)spin[axis], (double)ED_MAX_SPEED);
    offer_vec(writer, to, "velocity", vec_within_limit(writer, body->name, velocity, ED_MAX_SPEED));
    offer_angular(writer, to, "angular_velocity", angular_load(spin));
    offer_bool(writer, to, "asleep", type == ED_DYNAMIC && edn_body_is_asleep(world, body_of(body)), false);
}

static void offer_mass(writer_t *writer, json_object *to, edn_body body) {
    const edn_mass_overrides own = edn_body_get_mass_overrides(writer->world, body);
    if (own.has_mass) put_float(writer, to, "mass", own.mass);
    if (own.has_center) put_vec(writer, to, "center_of_mass", own.center);
    if (own.has_inertia) put_inertia(writer, to, own.inertia);
}

// The word for all three axes comes before those for each.
static void offer_locks(writer_t *writer, json_object *to, uint32_t locks) {
    json_object *list = locks ? put_list(writer, to, "locks") : NULL;
    for (const choice_t *word = lock_words; word->name; ++word) {
        if ((locks & word->value) != word->value) continue;
        put_text(writer, list, NULL, word->name);
        locks &= ~word->value;
    }
}

static void offer_settings(writer_t *writer, json_object *to, edn_body body) {
    const edn_world *world = writer->world;
    edn_body_def usual;
    edn_body_def_init(&usual);
    offer_float(writer, to, "drag", edn_body_get_drag(world, body), usual.drag);
    offer_float(writer, to, "angular_drag", edn_body_get_angular_drag(world, body), usual.angular_drag);
    offer_float(writer, to, "gravity_scale", edn_body_get_gravity_scale(world, body), usual.gravity_scale);
    offer_locks(writer, to, edn_body_get_locks(world, body));
    offer_bool(writer, to, "continuous", edn_body_is_continuous(world, body), usual.continuous);
    offer_bool(writer, to, "sleep", edn_body_get_allow_sleep(world, body), usual.allow_sleep);
    offer_bool(writer, to, "enabled", edn_body_is_enabled(world, body), usual.enabled);
}

static void offer_floats(writer_t *writer, json_object *to, const entry_t *body) {
    edn_floats_def usual;
    edn_floats_def_init(&usual);
    edn_floats_def def = usual;
    if (!edn_body_get_floats(writer->world, body_of(body), &def)) return;
    json_object *floats = put_object(writer, to, "floats");
    if (def.mesh) {
        put_mesh_name(writer, floats, body, def.mesh);
        return;
    }
    put_vecs(writer, floats, "points", def.points, def.point_count);
    put_float(writer, floats, "stiffness", def.stiffness);
    offer_bool(writer, floats, "along_body_up", def.along_body_up, usual.along_body_up);
    offer_float(writer, floats, "water_drag", def.water_drag, usual.water_drag);
    offer_float(writer, floats, "water_angular_drag", def.water_angular_drag, usual.water_angular_drag);
}

static void offer_character(writer_t *writer, json_object *to, edn_body body) {
    edn_character_def usual;
    edn_character_def_init(&usual);
    edn_character_def def = usual;
    if (!edn_body_get_character(writer->world, body, &def)) return;
    json_object *character = put_object(writer, to, "character");
    offer_float(writer, character, "radius", def.radius, usual.radius);
    offer_float(writer, character, "height", def.height, usual.height);
    offer_float(writer, character, "crouch_height", def.crouch_height, usual.crouch_height);
    offer_float(writer, character, "slope_limit", def.slope_limit, usual.slope_limit);
    offer_float(writer, character, "step_height", def.step_height, usual.step_height);
    offer_float(writer, character, "snap_distance", def.snap_distance, usual.snap_distance);
    offer_float(writer, character, "acceleration", def.acceleration, usual.acceleration);
    offer_float(writer, character, "air_acceleration", def.air_acceleration, usual.air_acceleration);
    offer_float(writer, character, "mass", def.mass, usual.mass);
    offer_float(writer, character, "push_force", def.push_force, usual.push_force);
    offer_float(writer, character, "swim_depth", def.swim_depth, usual.swim_depth);
    offer_filter(writer, character, def.filter, usual.filter);
}

static void offer_tag(writer_t *writer, json_object *to, const entry_t *body) {
    const char *tag = edn_body_get_tag(writer->world, body_of(body));
    const char *mended = writer_mend_text(writer, tag);
    if (*tag) put_text(writer, to, "tag", mended);
    if (mended != tag) note_loss(writer, LOSS_TAG, body->name);
}

// A name that loading would make up is written all the same, so that bodies can be added to the file by hand.
void put_body(writer_t *writer, json_object *list, const entry_t *body) {
    const edn_world *world = writer->world;
    const edn_body handle = body_of(body);
    json_object *to = put_object(writer, list, NULL);
    put_text(writer, to, "name", body->name);
    offer_tag(writer, to, body);
    offer_choice(writer, to, "type", body_type_words, edn_body_get_type(world, handle),
                 edn_body_get_character(world, handle, NULL) ? ED_KINEMATIC : ED_DYNAMIC);
    offer_pose(writer, to, body);
    offer_motion(writer, to, body);
    offer_mass(writer, to, handle);
    offer_settings(writer, to, handle);
    offer_color(writer, to, body->item ? body->item->color : 0);
    offer_character(writer, to, handle);
    put_shapes(writer, put_list(writer, to, "shapes"), body);
    drop_if_empty(to, "shapes");
    offer_floats(writer, to, body);
    offer_wings(writer, to, handle);
    note_user_data(writer, body, writer->scene ? writer->scene->bodies : NULL,
                   edn_body_get_user_data(world, handle));
}
