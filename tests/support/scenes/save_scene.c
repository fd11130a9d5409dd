#include "support/scenes/save_scene.h"

#include "support/digest.h"
#include "support/gameplay.h"
#include "support/scenes/terrain.h"
#include "support/water.h"

edn_body save_scene_add(edn_world *world, const char *name, ed_body_type type, point_t position,
                        edn_geometry geometry) {
    const edn_body body = add_body_with(world, make_body_def(type, position), geometry);
    edn_body_set_name(world, body, name);
    return body;
}

edn_body save_scene_body(const edn_world *world, const char *name) {
    const edn_body body = edn_world_find_body(world, name);
    if (!body.id) fail_msg("there is no body \"%s\"", name);
    return body;
}

static edn_body add_crate(edn_world *world, const char *name, double x, double y) {
    return save_scene_add(world, name, ED_DYNAMIC, place(x, y, 0), cube(1));
}

static edn_joint join(edn_world *world, ed_joint_type type, edn_body a, edn_body b) {
    edn_joint_def def = make_joint_def(type, a, b, edn_body_get_position(world, b));
    def.anchor_b = def.anchor;
    if (type == ED_JOINT_DISTANCE) def.anchor.y += 2;
    def.user_data = 100 + type;
    return edn_joint_create(world, &def);
}

static edn_grab grab(edn_world *world, edn_body body) {
    const edn_grab_def def = make_grab_def(body, edn_body_get_position(world, body));
    return edn_grab_create(world, &def);
}

// ---- Building

static void add_hammer(edn_world *world) {
    edn_body_def def = make_body_def(ED_DYNAMIC, place(-20, 50, 0));
    def.name = "hammer";
    def.tag = "Mjölnir";
    def.user_data = 0xFEDCBA9876543210U;
    def.drag = 0.25F;
    def.angular_drag = 0.5F;
    def.gravity_scale = 0;
    def.locks = ED_LOCK_POSITION_Y;
    def.continuous = true;
    def.allow_sleep = false;
    const edn_body hammer = edn_body_create(world, &def);
    edn_shape_def head = make_shape_def(ball(0.25F));
    const edn_shape spare = edn_shape_create(world, hammer, &head);
    head.offset = xyz(0, 1, 0);
    head.density = 7800;
    head.material =
        (ed_material){0.75F, 0.5F, 0.25F, ED_MIX_MINIMUM, ED_MIX_MAXIMUM, {1, 2}, {0, 1}, 0.125F, {0}};
    head.filter = (ed_filter){1ULL << 40, 6, -3};
    head.calls_hook = true;
    head.user_data = 77;
    edn_shape_create(world, hammer, &head);
    edn_shape_destroy(world, spare); // so that the shaft comes second, with the lower index
    const edn_shape_def shaft = make_shape_def(edn_geometry_capsule(0.125F, 2));
    edn_shape_create(world, hammer, &shaft);
    edn_body_set_mass(world, hammer, 12);
    edn_body_set_center_of_mass(world, hammer, xyz(0, 0.75, 0));
    edn_body_set_inertia(world, hammer, inertia_diagonal(angular_splat(3)));
}

static double valley(double x, double z) {
    (void)z;
    return 0.5 * fabs(x);
}

// The anvil is concave, and quick to decompose.
static edn_mesh *make_anvil(void) {
    soup_t soup = {0};
    soup_add_box(&soup, xyz(0, 0, 0), xyz(1, 0.25, 0.5));
    soup_add_box(&soup, xyz(0, 0.5, 0), xyz(0.25, 0.5, 0.25));
    uint32_t indices[72];
    for (uint32_t i = 0; i < soup.count; ++i)
        indices[i] = i;
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = soup.corners;
    def.indices = indices;
    def.vertex_count = def.index_count = soup.count;
    def.max_pieces = 2;
    def.piece_tolerance = 0.125F;
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    soup_free(&soup);
    return mesh;
}

static void add_rocks(edn_world *world) {
    vec_t points[] = {xyz(0, 0.1, 0.05), xyz(-0.5, -0.5, -0.5), xyz(0.5, -0.5, -0.5),
                      xyz(0, -0.5, 0.5), xyz(0.1, 0, 0),        xyz(0, 0.5, 0)};
    edn_hull *hull = edn_hull_create(points, COUNT_OF(points), NULL, NULL);
    save_scene_add(world, "flint", ED_DYNAMIC, place(-30, 0.6, 0), edn_geometry_hull(hull));
    save_scene_add(world, "twin", ED_DYNAMIC, place(-32, 3, 0), edn_geometry_hull(hull));
    edn_hull_release(hull);

    edn_mesh *mesh = box_mesh(xyz(1, 0.5, 1));
    save_scene_add(world, "brick", ED_DYNAMIC, place(-34, 1, 0), edn_geometry_mesh(mesh));
    save_scene_add(world, "lift", ED_KINEMATIC, place(-40, 1, 0),
                   edn_geometry_scaled_mesh(mesh, xyz(-4, 1, 2)));
    add_crate(world, "rider", -40, 1.75);
    const edn_floats_def floats = floats_of_mesh(mesh);
    edn_body_set_floats(world, save_scene_add(world, "buoy", ED_DYNAMIC, place(43, 20, 0), ball(0.3F)),
                        &floats);
    edn_mesh_release(mesh);

    mesh = make_anvil();
    save_scene_add(world, "anvil", ED_DYNAMIC, place(-36, 0.6, 0), edn_geometry_mesh(mesh));
    save_scene_add(world, "pebble", ED_DYNAMIC, place(-36.4, 8, 0), ball(0.1F));
    edn_mesh_release(mesh);

    const edn_body hills =
        add_static_mesh(world, stripe_materials(terrain_mesh(2, 2, valley), 2, 2), place(-50, 2, 0));
    const ed_material surfaces[] = {ed_material_make(0.125F, 0), ed_material_make(0.875F, 0)};
    edn_body_set_name(world, hills, "valley");
    edn_shape_set_materials(world, first_shape(world, hills), surfaces, COUNT_OF(surfaces));
    const edn_body boulder = save_scene_add(world, "boulder", ED_DYNAMIC, place(-50, 2.6, 0), ball(0.5F));
    edn_body_set_allow_sleep(world, boulder, false);
    edn_shape_set_material(world, first_shape(world, boulder),
                           (ed_material){.dynamic_friction = 0.5F, .rolling_resistance = 0.05F});
}

static void add_joints(edn_world *world) {
    static const char *const names[] = {"ball",   "hinge", "fixed",       "distance",
                                        "slider", "wheel", "configurable"};
    edn_joint joints[COUNT_OF(names)];
    for (ed_joint_type type = ED_JOINT_BALL; type <= ED_JOINT_CONFIGURABLE; ++type)
        joints[type] = join(world, type, (edn_body){0}, add_crate(world, names[type], 3.0 * type, 10));
    edn_joint_set_motor(world, joints[ED_JOINT_HINGE], ED_AXIS_ANGLE,
                        (ed_joint_motor){.speed = 10, .max_force = 1e6F});
    edn_joint_set_break_force(world, joints[ED_JOINT_FIXED], 20000);
    edn_joint_set_limit(world, joints[ED_JOINT_SLIDER], ED_AXIS_TRAVEL,
                        (ed_joint_limit){.min = -0.5F, .max = 2});
    edn_joint_set_spring(
        world, joints[ED_JOINT_CONFIGURABLE], ED_AXIS_Y,
        (ed_joint_spring){.stiffness = 36, .damping = 12, .max_force = INFINITY, .mode = ED_ACCELERATION});
    edn_joint_set_rotation_drive(
        world, joints[ED_JOINT_BALL],
        (edn_rotation_drive){.rotation = tilt(1), .frequency = 2, .damping_ratio = 1});
    edn_joint_set_position_drive(
        world, joints[ED_JOINT_CONFIGURABLE],
        (edn_position_drive){.position = xyz(0.5, 0, 0), .stiffness = 900, .max_force = 400});
    edn_joint_set_friction(world, joints[ED_JOINT_CONFIGURABLE],
                           (ed_joint_friction){.max_force = 20, .max_torque = 5});
    if (DIM == 3)
        edn_joint_set_limit(world, joints[ED_JOINT_BALL], ED_AXIS_SWING,
                            (ed_joint_limit){.max = 0.5F, .second_max = 1});
}

// A motor turns a drum, whose rack raises a car, from which a winch lowers a bucket.
static void add_hoist(edn_world *world) {
    const edn_body car = add_crate(world, "car", 72, 40);
    edn_gear_def gear;
    edn_gear_def_init(&gear);
    gear.joint_a = join(world, ED_JOINT_HINGE, (edn_body){0}, add_crate(world, "drum", 70, 40));
    gear.joint_b = join(world, ED_JOINT_SLIDER, (edn_body){0}, car);
    gear.ratio = 0.25F;
    gear.break_torque = 1e7F;
    edn_gear_create(world, &gear);
    edn_joint_set_motor(world, gear.joint_a, ED_AXIS_ANGLE, (ed_joint_motor){.speed = 4, .max_force = 1e6F});
    edn_pulley_def rope;
    edn_pulley_def_init(&rope);
    rope.body_a = rope.carrier = car;
    rope.body_b = add_crate(world, "bucket", 72, 35);
    rope.anchor = rope.pulley_a = rope.pulley_b = place(72, 39.5, 0);
    rope.anchor_b = place(72, 35.5, 0);
    rope.ratio = 2;
    rope.winch_speed = 0.5F;
    rope.winch_force = 1e6F;
    edn_pulley_create(world, &rope);
}

static edn_body add_light(edn_world *world, const char *name, double x, edn_geometry geometry) {
    const edn_body body = save_scene_add(world, name, ED_DYNAMIC, place(x, 20, 0), geometry);
    edn_shape_set_density(world, first_shape(world, body), 500);
    return body;
}

static void add_pond(edn_world *world) {
    const edn_wave wave = wave_along_x(0.03125, 8);
    edn_water_def def = water_with(&wave, 1);
    def.position = place(40, 20, 0);
    def.size = xyz(16, 5, 8);
    def.user_data = 55;
    const edn_water drained = edn_water_create(world, &def);
    edn_water_create(world, &def);
    edn_water_destroy(world, drained);
    add_light(world, "duck", 40, ball(0.5F));
    add_light(world, "flotsam", 35, cube(0.5F));
    const vec_t points[] = {xyz(0.4, -0.2, 0.3), xyz(-0.4, -0.2, 0.3), xyz(0, -0.2, -0.4)};
    const edn_floats_def floats = floats_at(points, COUNT_OF(points), 8000);
    edn_body_set_floats(world, add_light(world, "raft", 37, cube(1)), &floats);
}

static void add_games(edn_world *world) {
    const edn_body magnet = save_scene_add(world, "magnet", ED_STATIC, place(0, 30, 0), ball(3));
    const edn_field_def field = field_of(xyz(0, 9, 0), 6, 1);
    edn_shape_set_response(world, first_shape(world, magnet), ED_RESPONSE_TRIGGER);
    edn_shape_set_field(world, first_shape(world, magnet), &field);
    save_scene_add(world, "nail", ED_DYNAMIC, place(1, 30, 0), ball(0.1F));
    save_scene_add(world, "tack", ED_DYNAMIC, place(-1, 31, 0), ball(0.1F));

    const edn_body puppet = add_crate(world, "puppet", -20, 5);
    const edn_grab dropped = grab(world, puppet);
    edn_grab_set_target(world, grab(world, puppet), place(-21, 6, 0));
    edn_grab_destroy(world, dropped);

    edn_body_def def = make_body_def(ED_KINEMATIC, place(20, 0, 0));
    def.name = "hero";
    const edn_body hero = edn_body_create(world, &def);
    edn_character_def character;
    edn_character_def_init(&character);
    character.height = 2;
    character.mass = 80;
    edn_body_set_character(world, hero, &character);
    edn_character_move(world, hero, xyz(1, 0, 0));
    edn_character_crouch(world, hero, true);
}

// The bust is the humanoid's first four bones. It loses its head, and is saved on its way to a pose.
static void add_bust(edn_world *world) {
    edn_bone bones[4];
    transform_t pose[COUNT_OF(bones)];
    edn_ragdoll_def def;
    edn_ragdoll_def_init(&def);
    edn_bones_humanoid(2, 80, bones, COUNT_OF(bones), NULL);
    def.bones = bones;
    def.bone_count = COUNT_OF(bones);
    def.position = place(60, 40, 0);
    def.joint_friction = 0.125F;
    const edn_ragdoll bust = edn_ragdoll_create(world, &def);
    edn_ragdoll_get_pose(world, bust, pose_at(60, 40, 0), 1, pose, COUNT_OF(pose));
    edn_ragdoll_drive(world, bust, pose_at(61, 40, 0), pose, (const float[]){2, 1, 0.5F, 1}, COUNT_OF(pose),
                      1);
    edn_joint_destroy(world, edn_ragdoll_get_bone(world, bust, ED_BONE_HEAD).joint);
}

static void throw_new(edn_world *world, const char *name, double x) {
    const edn_body body = save_scene_add(world, name, ED_DYNAMIC, place(x, 3, 0), ball(0.1F));
    edn_boomerang_def def = throw_from(save_scene_body(world, "hero"), xyz(0, 1, 0));
    def.range = 4;
    assert_int_equal(edn_boomerang_throw(world, body, &def), ED_OK);
}

// Each of these calls leaves pending state for the next step.
static void make_last_calls(edn_world *world) {
    static const char *const doomed[] = {"doomed", "flotsam", "tack", "stray"};
    for (size_t i = 0; i < COUNT_OF(doomed); ++i)
        edn_body_destroy(world, save_scene_body(world, doomed[i]));
    edn_body_add_force(world, save_scene_body(world, "hammer"), xyz(720, 0, 0), ED_FORCE);
    edn_body_move_position(world, save_scene_body(world, "lift"), place(-40, 1.0625, 0));
    edn_body_set_enabled(world, save_scene_body(world, "spare"), false);
}

static void run(edn_world *world, int steps) {
    for (int i = 0; i < steps; ++i)
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
}

edn_world *save_scene_create(edn_world_def def) {
    def.id = 9;
    def.sub_steps = 5;
    def.bounce_threshold = 0.5F;
    edn_world *world = edn_world_create(&def, NULL);
    save_scene_add(world, "floor", ED_STATIC, place(0, 0, 0), edn_geometry_plane());
    add_crate(world, "sleeper", -10, 0.5);
    add_crate(world, "topper", -10, 1.5);
    add_crate(world, "spare", -13, 0.5);
    add_crate(world, "target", 0, 0.5);
    join(world, ED_JOINT_BALL, (edn_body){0}, add_crate(world, "doomed", -16, 0.5));
    add_hammer(world);
    add_rocks(world);
    add_joints(world);
    add_hoist(world);
    add_pond(world);
    add_games(world);
    save_scene_add_specific(world);
    edn_world_set_gravity(world, xyz(0, -9, 0));
    run(world, 54);
    throw_new(world, "boomerang", 21);
    throw_new(world, "stray", 23);
    edn_body_set_velocity(world, add_crate(world, "ram", -1.8, 0.9), xyz(10, 0, 0));
    add_bust(world);
    run(world, 6);
    make_last_calls(world);
    return world;
}

// ---- Playing on

static void read_events(outcome_t *outcome, const edn_world *world) {
    size_t counts[EVENT_KINDS] = {0};
    size_t moved = 0;
    edn_world_get_collision_events(world, &counts[COLLISIONS]);
    edn_world_get_trigger_events(world, &counts[TRIGGERS]);
    edn_world_get_water_events(world, &counts[SPLASHES]);
    edn_world_get_boomerang_events(world, &counts[FLIGHTS]);
    const edn_joint_event *ends = edn_world_get_joint_events(world, &counts[JOINT_ENDS]);
    const edn_move_event *moves = edn_world_get_move_events(world, &moved);
    for (size_t i = 0; i < moved; ++i)
        counts[SLEEPS] += moves[i].fell_asleep;
    for (size_t i = 0; i < counts[JOINT_ENDS]; ++i)
        digest_bytes(&outcome->digest, &ends[i].joint,
                     offsetof(edn_joint_event, reserved) - offsetof(edn_joint_event, joint));
    for (int kind = 0; kind < EVENT_KINDS; ++kind)
        outcome->events[kind] += counts[kind];
    digest_events(&outcome->digest, world);
    digest_water(&outcome->digest, world);
}

static void make_new_things(edn_world *world, uint64_t *digest) {
    const edn_body faller = add_crate(world, "faller", -10.3, 4);
    const edn_body diver = add_crate(world, "diver", 46, 21);
    const edn_water_def puddle = water_with(NULL, 0);
    const edn_water water = edn_water_create(world, &puddle);
    DIGEST(digest, edn_body, faller);
    DIGEST(digest, edn_body, diver);
    DIGEST(digest, edn_water, water);
    DIGEST(digest, edn_joint,
           join(world, ED_JOINT_BALL, save_scene_body(world, "twin"), save_scene_body(world, "brick")));
    DIGEST(digest, edn_grab, grab(world, save_scene_body(world, "nail")));
    DIGEST(digest, uint64_t, save_scene_change_specific(world));
    edn_water_destroy(world, water);
}

static void break_things(edn_world *world) {
    edn_body_destroy(world, save_scene_body(world, "puppet"));
    edn_body_destroy(world, save_scene_body(world, "magnet"));
    edn_body_set_mass(world, save_scene_body(world, "fixed"), 5000);
    edn_body_set_user_data(world, save_scene_body(world, "duck"), 5);
    edn_body_set_enabled(world, save_scene_body(world, "spare"), true);
    edn_character_crouch(world, save_scene_body(world, "hero"), false);
    edn_character_jump(world, save_scene_body(world, "hero"), 3);
}

outcome_t save_scene_play(edn_world *world) {
    outcome_t outcome = {0};
    random_t random = {1};
    for (int step = 0; step < 120; ++step) {
        if (step == 10) make_new_things(world, &outcome.digest);
        if (step == 40) break_things(world);
        run(world, 1);
        read_events(&outcome, world);
        digest_queries(&outcome.digest, world, &random, 12);
    }
    DIGEST(&outcome.digest, uint64_t, world_fingerprint(world));
    return outcome;
}
