// No expression here draws two random numbers, since compilers differ in which they would draw first.
#include "support/monkey.h"

#include "support/gameplay.h"
#include "support/joinery.h"
#include "support/scenery.h"
#include "support/waters.h"

enum {
    MOST_BODIES = 20,
    MOST_SHAPES = 4,
    MOST_JOINTS = 3,
    MOST_GRABS = 3,
    MOST_WATERS = 3,
    MOST_WAVES = 3,
    MOST_FLOATS = 10
};

// ---- Values

static uint32_t below(monkey_t *monkey, uint32_t limit) {
    return random_below(&monkey->random, limit);
}

static bool one_in(monkey_t *monkey, uint32_t count) {
    return below(monkey, count) == 0;
}

static bool goes_far(monkey_t *monkey) {
    return monkey->extreme && one_in(monkey, 6);
}

// Within a factor of two of `usual`, or anywhere from `least` to `most`, the ends included.
static float amount(monkey_t *monkey, float usual, float least, float most) {
    if (!goes_far(monkey)) return usual * random_between(&monkey->random, 0.5, 2);
    if (one_in(monkey, 2)) return one_in(monkey, 2) ? least : most;
    return clamp_float(ldexpf(usual, (int)below(monkey, 60) - 30), least, most);
}

static vec_t vector(monkey_t *monkey, float usual, float most) {
    const float size = amount(monkey, usual, 1e-40F, most);
    return vec_scale(random_vec(&monkey->random, -1, 1), size);
}

static angular_t spin(monkey_t *monkey, float usual, float most) {
    const float size = amount(monkey, usual, 1e-40F, most);
    return random_angular(&monkey->random, size);
}

static point_t somewhere(monkey_t *monkey) {
    return point_add(place(0, 0, 0), one_in(monkey, 10) ? vec_splat(0) : vector(monkey, 1.5F, 1e9F));
}

static rot_t rotation(monkey_t *monkey) {
    return one_in(monkey, 3) ? rot_identity() : random_rot(&monkey->random);
}

static ed_body_type some_type(monkey_t *monkey) {
    return one_in(monkey, 2) ? ED_DYNAMIC : (ed_body_type)below(monkey, 3);
}

static ed_response some_response(monkey_t *monkey) {
    return one_in(monkey, 2) ? ED_RESPONSE_COLLIDE_WITH_EVENTS : (ed_response)below(monkey, 4);
}

static edn_geometry some_geometry(monkey_t *monkey, edn_body body) {
    if (edn_body_get_type(monkey->world, body) != ED_DYNAMIC && one_in(monkey, 5))
        return edn_geometry_plane();
    const float size = amount(monkey, 0.8F, 3.1F * ED_MIN_SIZE, ED_MAX_SIZE);
    edn_geometry geometry = rig_form(below(monkey, 12), size, monkey->hull);
    if (geometry.type == ED_GEOMETRY_BOX) geometry.size.x = amount(monkey, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    if (geometry.type > ED_GEOMETRY_HULL) geometry.radius = amount(monkey, 0.4F, ED_MIN_SIZE, ED_MAX_SIZE);
    return geometry;
}

static ed_material some_material(monkey_t *monkey) {
    ed_material material = ed_material_make(amount(monkey, 0.4F, 0, 1e6F), 0);
    material.static_friction = amount(monkey, 0.5F, 0, 1e6F);
    material.restitution = (float)below(monkey, 3) / 2;
    material.friction_mix = (ed_mix)below(monkey, ED_MIX_MAXIMUM + 1);
    material.restitution_mix = (ed_mix)below(monkey, ED_MIX_MAXIMUM + 1);
    if (one_in(monkey, 4)) vec_store(material.surface_velocity, vector(monkey, 2, ED_MAX_SPEED));
    if (one_in(monkey, 6)) vec_store(material.one_way, random_vec(&monkey->random, -1, 1));
    return material;
}

static ed_filter some_filter(monkey_t *monkey) {
    const uint32_t bits = below(monkey, 64);
    return one_in(monkey, 2) ? (ed_filter){1, ED_ALL_LAYERS, 0}
                             : (ed_filter){bits & 3, bits >> 2 & 3, (int32_t)(bits >> 4) - 1};
}

static const char *some_text(monkey_t *monkey, edn_body body) {
    static const char *const texts[] = {NULL, "", "duck",
                                        "a name that is long enough to fill the store soon"};
    // A text that the world itself holds may move during the call.
    return body.id && one_in(monkey, 3) ? edn_body_get_name(monkey->world, body) : texts[below(monkey, 4)];
}

static edn_body some_body(monkey_t *monkey) {
    edn_body bodies[MOST_BODIES];
    const size_t count = edn_world_get_bodies(monkey->world, bodies, MOST_BODIES);
    return count ? bodies[below(monkey, count)] : (edn_body){0};
}

// ---- Calls

static void create_body(monkey_t *monkey, edn_body other) {
    if (edn_world_get_bodies(monkey->world, NULL, 0) == MOST_BODIES) return;
    edn_body_def def = rig_body_def(ED_DYNAMIC, somewhere(monkey));
    def.type = some_type(monkey);
    def.rotation = rotation(monkey);
    if (def.type != ED_STATIC && one_in(monkey, 2)) def.velocity = vector(monkey, 10, ED_MAX_SPEED);
    def.continuous = one_in(monkey, 3);
    def.enabled = !one_in(monkey, 10);
    def.name = some_text(monkey, other);
    def.tag = some_text(monkey, other);
    edn_body_create(monkey->world, &def);
}

static void create_shape(monkey_t *monkey, edn_body body) {
    if (edn_body_get_shapes(monkey->world, body, NULL, 0) == MOST_SHAPES) return;
    edn_shape_def def = rig_shape_def(some_geometry(monkey, body));
    if (one_in(monkey, 2)) def.offset = vector(monkey, 0.5F, ED_MAX_SIZE);
    def.rotation = rotation(monkey);
    def.density = amount(monkey, 1000, ED_MIN_MASS, ED_MAX_MASS);
    def.material = some_material(monkey);
    def.response = some_response(monkey);
    def.calls_hook = one_in(monkey, 5);
    edn_shape_create(monkey->world, body, &def);
}

static void change_shape(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    edn_shape shapes[MOST_SHAPES];
    const size_t count = edn_body_get_shapes(world, body, shapes, MOST_SHAPES);
    if (!count) return;
    const edn_shape shape = shapes[below(monkey, count)];
    const edn_geometry geometry = some_geometry(monkey, body);
    const rot_t turn = rotation(monkey);
    switch (below(monkey, 8)) {
    case 0: edn_shape_destroy(world, shape); break;
    case 1: edn_shape_set_geometry(world, shape, &geometry); break;
    case 2: edn_shape_set_transform(world, shape, (transform_t){vector(monkey, 1, ED_MAX_SIZE), turn}); break;
    case 3: edn_shape_set_density(world, shape, amount(monkey, 1000, ED_MIN_MASS, ED_MAX_MASS)); break;
    case 4: edn_shape_set_material(world, shape, some_material(monkey)); break;
    case 5: edn_shape_set_filter(world, shape, some_filter(monkey)); break;
    case 6: edn_shape_set_response(world, shape, some_response(monkey)); break;
    default: edn_shape_set_user_data(world, shape, below(monkey, 100));
    }
}

static void change_joints(monkey_t *monkey, edn_body body) {
    edn_joint joint;
    const size_t count = edn_body_get_joints(monkey->world, body, &joint, 1);
    if (count && one_in(monkey, 2)) {
        const float scale = amount(monkey, 1, 1e-30F, 1e6F);
        joinery_change(monkey->world, joint, scale, &monkey->random);
        return;
    }
    if (count > below(monkey, MOST_JOINTS)) {
        edn_joint_set_user_data(monkey->world, joint, count);
        edn_joint_destroy(monkey->world, joint);
        return;
    }
    const edn_body other = one_in(monkey, 4) ? (edn_body){0} : some_body(monkey);
    const point_t anchor = point_add(edn_body_get_position(monkey->world, body), vector(monkey, 1, 1e5F));
    edn_joint_def def = one_in(monkey, 2) ? rig_joint_def(ED_JOINT_BALL, body, other, anchor)
                                          : rig_joint_def(ED_JOINT_HINGE, other, body, anchor);
    def.collide_connected = one_in(monkey, 2);
    def.anchor_b = edn_body_get_position(monkey->world, body);
    if (one_in(monkey, 2)) def.type = (ed_joint_type)below(monkey, ED_JOINT_CONFIGURABLE + 1);
    joint = edn_joint_create(monkey->world, &def);
    while (joint.id && one_in(monkey, 2))
        joinery_change(monkey->world, joint, 1, &monkey->random);
}

static void move_body(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    const ed_force_mode mode = (ed_force_mode)below(monkey, 4);
    const point_t point = somewhere(monkey);
    switch (below(monkey, 8)) {
    case 0: edn_body_teleport(world, body, point, rotation(monkey)); break;
    case 1: edn_body_move_position(world, body, point); break;
    case 2: edn_body_move_rotation(world, body, rotation(monkey)); break;
    case 3: edn_body_set_velocity(world, body, vector(monkey, 20, ED_MAX_SPEED)); break;
    case 4: edn_body_set_angular_velocity(world, body, spin(monkey, 10, ED_MAX_SPEED)); break;
    case 5: edn_body_add_force(world, body, vector(monkey, 10, 1e24F), mode); break;
    case 6: edn_body_add_force_at_position(world, body, vector(monkey, 2, 1e24F), point, mode); break;
    default: edn_body_add_torque(world, body, spin(monkey, 10, 1e24F), mode);
    }
}

static void change_mass(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    const angular_t moments = angular_splat(amount(monkey, 200, 2e-20F, 9e26F));
    switch (below(monkey, 4)) {
    case 0: edn_body_set_mass(world, body, amount(monkey, 500, ED_MIN_MASS, ED_MAX_MASS)); break;
    case 1: edn_body_set_center_of_mass(world, body, vector(monkey, 0.2F, ED_MAX_SIZE)); break;
    case 2: edn_body_set_inertia(world, body, inertia_diagonal(moments)); break;
    default: edn_body_reset_mass(world, body);
    }
}

static void change_settings(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    switch (below(monkey, 9)) {
    case 0: edn_body_set_drag(world, body, amount(monkey, 2, 0, 1e6F)); break;
    case 1: edn_body_set_angular_drag(world, body, amount(monkey, 2, 0, 1e6F)); break;
    case 2: edn_body_set_gravity_scale(world, body, amount(monkey, 1, -1e6F, 1e6F)); break;
    case 3: edn_body_set_locks(world, body, one_in(monkey, 2) ? 0 : below(monkey, 64)); break;
    case 4: edn_body_set_continuous(world, body, one_in(monkey, 2)); break;
    case 5: edn_body_set_allow_sleep(world, body, !one_in(monkey, 4)); break;
    case 6: edn_body_set_name(world, body, some_text(monkey, body)); break;
    case 7: edn_body_set_tag(world, body, some_text(monkey, body)); break;
    default: edn_body_set_user_data(world, body, below(monkey, 100));
    }
}

static void change_presence(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    switch (below(monkey, 7)) {
    case 0: edn_body_destroy(world, body); break;
    case 1:
    case 2: edn_body_set_type(world, body, some_type(monkey)); break;
    case 3: edn_body_set_enabled(world, body, !one_in(monkey, 3)); break;
    case 4: edn_body_wake(world, body); break;
    default: edn_body_sleep(world, body);
    }
}

static void change_world(monkey_t *monkey, edn_body body) {
    (void)body;
    edn_world *world = monkey->world;
    switch (below(monkey, 8)) {
    case 0: edn_world_set_gravity(world, vector(monkey, 5, 1e6F)); break;
    case 1: edn_world_set_sub_steps(world, goes_far(monkey) ? 64 : 1 + (int)below(monkey, 6)); break;
    case 2: edn_world_set_bounce_threshold(world, amount(monkey, 1, 0, ED_MAX_SPEED)); break;
    case 3: edn_world_set_gravity(world, vec_splat(0)); break;
    default: break;
    }
}

static void explode(monkey_t *monkey, edn_body body) {
    edn_explosion_def def = blast_at(somewhere(monkey), 0, 0);
    def.force = amount(monkey, 5, -1e24F, 1e24F);
    def.radius = amount(monkey, 3, 0, 1e9F);
    def.upwards_modifier = amount(monkey, 1, -1e9F, 1e9F);
    def.mode = (ed_force_mode)below(monkey, 4);
    def.measure = (ed_explosion_measure)below(monkey, 2);
    def.occlusion = one_in(monkey, 2);
    if (one_in(monkey, 2)) def.ignored_body = body;
    edn_world_explode(monkey->world, &def, NULL, 0);
}

static void throw_body(monkey_t *monkey, edn_body body) {
    const edn_body thrower = some_body(monkey);
    edn_boomerang_def def = throw_from(thrower, random_vec(&monkey->random, -1, 1));
    def.slowing = (ed_boomerang_slowing)below(monkey, 2);
    def.speed = amount(monkey, 20, 2e-3F, ED_MAX_SPEED);
    def.range = amount(monkey, 0.5F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.pulse = amount(monkey, 10, 2e-3F, ED_MAX_SPEED);
    def.pulse_interval = amount(monkey, 0.02F, ED_MIN_TIME_STEP, 1e6F);
    def.curve = vector(monkey, 5, 1e6F);
    def.return_speed = amount(monkey, 30, 2e-3F, ED_MAX_SPEED);
    def.patience = amount(monkey, 0.25F, 0.11F, 1e6F);
    def.disable_when_caught = one_in(monkey, 3);
    edn_boomerang_throw(monkey->world, body, &def);
}

static void change_fields(monkey_t *monkey, edn_body body) {
    edn_shape shapes[MOST_SHAPES];
    size_t count = edn_body_get_shapes(monkey->world, body, shapes, MOST_SHAPES);
    while (count && edn_shape_get_response(monkey->world, shapes[count - 1]) != ED_RESPONSE_TRIGGER)
        --count;
    if (!count) return;
    edn_field_def def = field_of(vector(monkey, 5, 1e6F), 0, 0);
    def.mode = one_in(monkey, 2) ? ED_FORCE : ED_ACCELERATION;
    def.pull = amount(monkey, 10, -1e6F, 1e6F);
    def.core_radius = amount(monkey, 0.2F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.falloff = (ed_falloff)below(monkey, 2);
    def.drag = amount(monkey, 1, 0, 1e6F);
    def.angular_drag = amount(monkey, 1, 0, 1e6F);
    edn_shape_set_field(monkey->world, shapes[count - 1], one_in(monkey, 5) ? NULL : &def);
}

static void add_wing(monkey_t *monkey, edn_body body) {
    transform_t transform;
    transform.position = vector(monkey, 0.5F, ED_MAX_SIZE);
    transform.rotation = rotation(monkey);
    add_plain_wing(monkey->world, body, transform, amount(monkey, 1, ED_MIN_SIZE, ED_MAX_SIZE));
}

static void play_game(monkey_t *monkey, edn_body body) {
    static void (*const games[])(monkey_t *, edn_body) = {explode,       throw_body,    throw_body,
                                                          change_fields, change_fields, add_wing};
    games[below(monkey, COUNT_OF(games))](monkey, body);
}

// MOST_WAVES of them cannot loop.
static edn_wave some_wave(monkey_t *monkey) {
    edn_wave wave = wave_along_x(amount(monkey, 0.15F, 0, ED_MAX_SIZE), 1);
    wave.wavelength = amount(monkey, 4, 1.1e-3F, ED_MAX_SIZE);
    wave.direction = xyz(one_in(monkey, 2) ? 1 : -1, 0, 0);
    wave.direction = vec_add(wave.direction, xyz(0, 0, random_between(&monkey->random, -2, 2)));
    wave.has_speed = one_in(monkey, 3);
    if (wave.has_speed) wave.speed = amount(monkey, 2, -1e4F, 1e4F);
    const float slope = 2 * PI * wave.amplitude / wave.wavelength;
    if (one_in(monkey, 2)) wave.steepness = 0.99F / MOST_WAVES / max_float(slope, 0.01F);
    return wave;
}

static void write_water(monkey_t *monkey, edn_water water) {
    edn_wave waves[MOST_WAVES];
    edn_water_def def = water_with(waves, below(monkey, MOST_WAVES + 1));
    for (size_t i = 0; i < def.wave_count; ++i)
        waves[i] = some_wave(monkey);
    def.position = somewhere(monkey);
    if (one_in(monkey, 2)) def.size = vec_abs(vector(monkey, 6, 1e9F));
    if (one_in(monkey, 2)) def.flow = vector(monkey, 1, 1e4F);
    def.density = amount(monkey, 1500, 2 * ED_MIN_MASS, 1e9F);
    def.drag = amount(monkey, 1, 0, 1e3F);
    def.filter = some_filter(monkey);
    if (water.id) {
        edn_water_set_def(monkey->world, water, &def);
    } else {
        edn_water_create(monkey->world, &def);
    }
}

static void change_waters(monkey_t *monkey) {
    edn_water waters[MOST_WATERS] = {{0}};
    edn_world_get_waters(monkey->world, waters, MOST_WATERS);
    const edn_water water = waters[below(monkey, MOST_WATERS)];
    if (water.id && one_in(monkey, 3)) {
        edn_water_destroy(monkey->world, water);
    } else if (one_in(monkey, 6)) {
        edn_world_set_water_time(monkey->world, amount(monkey, 100, -1e9F, 1e9F));
    } else {
        write_water(monkey, water);
    }
}

static void change_floats(monkey_t *monkey, edn_body body) {
    vec_t points[MOST_FLOATS];
    edn_floats_def def = floats_at(points, 1 + below(monkey, MOST_FLOATS), 0);
    for (size_t i = 0; i < def.point_count; ++i)
        points[i] = vector(monkey, 0.5F, ED_MAX_SIZE);
    def.stiffness = amount(monkey, 5000, 2 * ED_MIN_MASS, 9e17F);
    def.along_body_up = one_in(monkey, 2);
    def.water_drag = amount(monkey, 3, 0, 1e6F);
    def.water_angular_drag = amount(monkey, 1, 0, 1e6F);
    edn_mesh *mesh = one_in(monkey, 3) ? model_concave(4) : NULL;
    if (mesh) def = floats_of_mesh(mesh);
    edn_body_set_floats(monkey->world, body, one_in(monkey, 3) ? NULL : &def);
    edn_mesh_release(mesh);
}

static void play_with_water(monkey_t *monkey, edn_body body) {
    if (one_in(monkey, 3)) {
        change_floats(monkey, body);
    } else {
        change_waters(monkey);
    }
}

static void make_character(monkey_t *monkey, edn_body body) {
    edn_character_def def;
    edn_character_def_init(&def);
    def.radius = amount(monkey, 0.3F, 0.011F, 100);
    def.height = def.radius * (2 + (float)below(monkey, 4));
    def.slope_limit = amount(monkey, 0.7F, 0, 1.5F);
    def.step_height = amount(monkey, 0.3F, 0, 1e3F);
    def.snap_distance = amount(monkey, 0.3F, 0, 1e3F);
    def.acceleration = amount(monkey, 60, 2e-6F, 1e6F);
    def.air_acceleration = amount(monkey, 15, 0, 1e6F);
    def.mass = amount(monkey, 70, ED_MIN_MASS, ED_MAX_MASS);
    def.push_force = amount(monkey, 500, 0, 1e24F);
    edn_body_set_character(monkey->world, body, &def);
}

static void play_character(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    if (!edn_body_get_character(world, body, NULL)) {
        if (edn_body_get_shapes(world, body, NULL, 0) == MOST_SHAPES) return;
        if (edn_body_get_type(world, body) == ED_KINEMATIC) {
            make_character(monkey, body);
        } else if (one_in(monkey, 2)) {
            edn_body_set_type(world, body, ED_KINEMATIC);
        }
        return;
    }
    switch (below(monkey, 8)) {
    case 0: edn_body_set_character(world, body, NULL); break;
    case 1: make_character(monkey, body); break;
    case 2: edn_character_jump(world, body, amount(monkey, 4, 0, ED_MAX_SPEED)); break;
    case 3: edn_character_crouch(world, body, one_in(monkey, 2)); break;
    case 4: edn_character_drop(world, body); break;
    default: edn_character_move(world, body, vector(monkey, 5, ED_MAX_SPEED));
    }
}

static double bowl(double x, double z) {
    return 0.3 * (x * x + z * z) - 1;
}

// A dynamic body has it as a hull, until its type changes.
static void write_mesh(monkey_t *monkey, edn_body body, edn_shape shape) {
    const bool is_plain = edn_body_get_type(monkey->world, body) == ED_DYNAMIC || one_in(monkey, 3);
    edn_mesh *mesh = scenery_stripe(
        is_plain || one_in(monkey, 2) ? model_concave(4) : scenery_ground(4, 0.8, bowl), 0.5, 3);
    edn_shape_def def = rig_shape_def(edn_geometry_mesh(mesh));
    if (!is_plain) {
        def.geometry.scale = vec_splat(amount(monkey, 2, 0.01F, 1000));
        if (one_in(monkey, 2)) def.geometry.scale.x *= -0.7F;
    }
    def.response = some_response(monkey);
    if (shape.id) {
        edn_shape_set_geometry(monkey->world, shape, &def.geometry);
    } else {
        edn_shape_create(monkey->world, body, &def);
    }
    edn_mesh_release(mesh);
}

// Tiles on one body lie flush, whatever their number.
static void add_tile(monkey_t *monkey, edn_body body, size_t index) {
    edn_shape_def def = rig_shape_def(rig_cube(1));
    def.offset = xyz((double)index - 1, -1, 0);
    def.response = ED_RESPONSE_COLLIDE_WITH_EVENTS;
    edn_shape_create(monkey->world, body, &def);
}

static void build_level(monkey_t *monkey, edn_body body) {
    edn_shape shapes[MOST_SHAPES + 1] = {{0}};
    const size_t count = edn_body_get_shapes(monkey->world, body, shapes, MOST_SHAPES);
    const edn_shape shape = shapes[below(monkey, count + (count < MOST_SHAPES))];
    ed_material materials[2];
    for (size_t i = 0; i < COUNT_OF(materials); ++i)
        materials[i] = some_material(monkey);
    if (one_in(monkey, 2)) {
        write_mesh(monkey, body, shape);
    } else if (!shape.id) {
        add_tile(monkey, body, count);
    } else if (one_in(monkey, 3)) {
        edn_shape_set_calls_hook(monkey->world, shape, one_in(monkey, 2));
    } else {
        edn_shape_set_materials(monkey->world, shape, materials, below(monkey, COUNT_OF(materials) + 1));
    }
}

static void change_grabs(monkey_t *monkey, edn_body body) {
    edn_grab grabs[MOST_GRABS] = {{0}};
    edn_world_get_grabs(monkey->world, grabs, MOST_GRABS);
    const edn_grab grab = grabs[below(monkey, MOST_GRABS)];
    if (grab.id && one_in(monkey, 3)) {
        edn_grab_destroy(monkey->world, grab);
    } else if (grab.id) {
        edn_grab_set_target(monkey->world, grab, somewhere(monkey));
    } else {
        const point_t position = edn_body_get_position(monkey->world, body);
        edn_grab_def def = rig_grab_def(body, point_add(position, vector(monkey, 0.4F, ED_MAX_SIZE)));
        def.frequency = amount(monkey, 4, 1e-3F, 1e3F);
        def.max_acceleration = amount(monkey, 200, 1e-3F, 1e6F);
        edn_grab_create(monkey->world, &def);
    }
}

bool monkey_act(monkey_t *monkey) {
    static void (*const calls[])(monkey_t *, edn_body) = {
        create_body,     create_shape, create_shape, change_shape,    change_shape,
        change_joints,   move_body,    change_mass,  change_settings, change_presence,
        change_presence, change_world, play_game,    play_game,       play_with_water,
        play_character,  build_level,  build_level,  change_grabs};
    if (one_in(monkey, 5)) {
        const float time_step = amount(monkey, RIG_STEP, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP);
        edn_world_step(monkey->world, one_in(monkey, 30) ? 0 : time_step);
        ledger_read(&monkey->ledger, monkey->world);
        return true;
    }
    const edn_body body = some_body(monkey);
    (body.id ? calls[below(monkey, COUNT_OF(calls))] : create_body)(monkey, body);
    return false;
}
