// Seeded random scenes of ordinary bodies, on the default settings, judged by laws that always hold.
// EIDER_SEEDS says how many of each kind to run, and an argument picks kinds by name, such as '*heap*'.
#include "query/path.h"
#include "support/oracles/convex.h"
#include "support/runner.h"
#include "trial.h"

enum { USUAL_COUNT = 30 };

#define MOST_SINK 0.01 // m: how far a sweep lets a thin body into a thick one

// Contacts are soft, and a step is finite. This is the energy that they may add: a share of what there was to
// spend, and that of a lift by the depth of a contact's margin.
static void require_no_gain(trial_t *trial, double first, double to_spend) {
    const double allowed = 0.05 * to_spend + total_mass(trial) * trial->gravity * 0.02;
    trial_require(trial, "energy gained", total_energy(trial) - first, allowed);
}

static void throw_at_random(trial_t *trial, edn_body body, vec_t velocity, double most_spin) {
    edn_body_set_velocity(trial->world, body, velocity);
    edn_body_set_angular_velocity(trial->world, body, random_angular(&trial->random, most_spin));
}

static double random_restitution(random_t *random) {
    return random_chance(random, 0.3) ? random_between(random, 0, 0.9) : 0;
}

static double farthest_out(const edn_world *world, edn_body body) {
    const point_t at = edn_body_get_position(world, body);
    return fmax(fabs(at.x), DIM == 3 ? fabs(point_at(at, DIM - 1)) : 0);
}

// ---- One tumbling body falls on any ground, gains nothing, and stays on top

static void drop(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double length = random_scale(random, 0.1, 6);
    const ground_t ground = add_ground(world, random, random_below(random, GROUND_KIND_COUNT), length);
    const double height = ground.top + length * random_between(random, 1, 2);
    const edn_body body = trial_watch(
        trial, add_random_body(world, random, place(0, height, 0), length, fmax(0.01, length / 200)));
    const double fall = random_chance(random, 0.4) ? random_between(random, 0, 25) : 0;
    throw_at_random(trial, body, xyz(0, -fall, 0), 3);
    const double restitution = random_restitution(random);
    set_all_surfaces(world, body, random_between(random, 0, 1), restitution);
    set_all_surfaces(world, ground.body, 0.6, restitution);
    const double first = total_energy(trial);
    while (trial_step(trial, 4) && farthest_out(world, body) < ground.reach) {
        require_no_gain(trial, first, first);
        trial_require(trial, "depth of its centre", -edn_body_get_world_center_of_mass(world, body).y,
                      MOST_SINK);
    }
    if (all_sleep(trial))
        trial_require(trial, "overlap at rest", overlap_of(world, body, ground.body), 0.005);
}

// ---- Crates stand squarely on a deck, with up to 300 times its mass in all, and nothing happens

static void load(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double edge = random_scale(random, 0.15, 1.5);
    const int across = 1 + (int)random_below(random, 6);
    const int layers = 1 + (int)random_below(random, 3);
    const double thick = edge * random_scale(random, 0.1, 1);
    const int count = DIM == 3 ? across * across : across;
    const double each = 100 * random_scale(random, 0.3, 300) / (count * layers);
    point_t starts[MOST_MOVERS];
    add_floor(world);
    for (int i = -1; i < count * layers; ++i) {
        const int column = i / layers;
        const int row = column / across;
        const double middle = (across - 1) / 2.0;
        starts[i + 1] = i < 0 ? place(0, thick / 2, 0)
                              : place(1.2 * edge * (column % across - middle),
                                      thick + edge * (i % layers + 0.5), 1.2 * edge * (row - middle));
        const edn_geometry geometry =
            i < 0 ? box(1.2 * edge * across, thick, 1.2 * edge * across) : cube(edge);
        const edn_body body = trial_watch(trial, add_body(world, ED_DYNAMIC, geometry, starts[i + 1]));
        edn_body_set_mass(world, body, (float)(i < 0 ? 100 : each * random_scale(random, 0.5, 2)));
    }
    while (trial_step(trial, 8) && !all_sleep(trial)) {
    }
    trial_require(trial, "bodies never slept", !all_sleep(trial), 0);
    const double softness = pow(fmax(60 * trial->time_step, 1), 2);
    for (int i = 0; i < trial->count; ++i)
        trial_require(trial, "distance moved",
                      vec_length(point_sub(edn_body_get_position(world, trial->movers[i]), starts[i])),
                      0.01 * softness + 0.02 * edge);
}

// ---- Up to 1,000 times a slab's mass lands squarely on a few of them, and stays there

static void land(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double size = random_scale(random, 0.25, 3);
    const int count = 1 + (int)random_below(random, 4);
    const double rest = (count + 0.5) * size;
    const edn_geometry geometry = random_chance(random, 0.5) ? cube(size) : ball(size / 2);
    const edn_body weight = trial_watch(
        trial, add_body(world, ED_DYNAMIC, geometry, place(0, rest + random_between(random, 0, 0.3), 0)));
    edn_body_set_mass(world, weight, (float)random_scale(random, 10, 1000));
    add_floor(world);
    for (int i = 0; i < count; ++i) {
        const edn_geometry slab = box(random_between(random, 1.5, 3) * size, size, 2 * size);
        edn_body_set_mass(
            world, trial_watch(trial, add_body(world, ED_DYNAMIC, slab, place(0, (i + 0.5) * size, 0))), 1);
    }
    while (trial_step(trial, 3)) {
    }
    trial_require(trial, "depth below its rest", rest - y_of(world, weight), 0.03 * size);
    const double softness = pow(fmax(60 * trial->time_step, 1), 2);
    // Nothing stops a ball that the blow has set rolling.
    trial_require(trial, "distance to the side", farthest_out(world, weight),
                  0.1 * size * softness + (geometry.type == ED_GEOMETRY_BOX ? 0 : 0.02 * trial->time));
}

// ---- A closed kinematic box is shaken and turned, and nothing gets out

static void require_inside(trial_t *trial, edn_body room, double width) {
    for (int i = 0; i < trial->count; ++i) {
        const vec_t within = pose_unapply(edn_body_get_pose(trial->world, room),
                                          edn_body_get_world_center_of_mass(trial->world, trial->movers[i]));
        trial_require(trial, "distance from the middle of the room", vec_largest(vec_abs(within)), width);
    }
}

static void shake(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double width = random_scale(random, 0.15, 4);
    const double wall = width * random_scale(random, 0.03, 0.2);
    const edn_body room = add_room(world, ED_KINEMATIC, width, wall);
    const double pace = random_scale(random, 0.5, 5);
    const double rate = random_between(random, 6, 24);
    const bool is_continuous = random_chance(random, 0.4);
    const double restitution = random_restitution(random);
    for (int i = -1; i <= 1; ++i) {
        const edn_body body = trial_watch(
            trial, add_random_body(world, random, place(0.3 * width * i, 0, 0), 0.14 * width, 0.01));
        edn_body_set_continuous(world, body, is_continuous);
        set_all_surfaces(world, body, 0.6, restitution);
    }
    if (random_chance(random, 0.4)) edn_body_set_angular_velocity(world, room, random_angular(random, 4));
    do {
        edn_body_set_velocity(world, room,
                              xyz(pace * sin(rate * trial->time), pace * sin(1.3 * rate * trial->time), 0));
        require_inside(trial, room, width / 2 + wall);
    } while (trial_step(trial, 3));
}

// ---- Bodies collide in empty space, and keep their momentum

static void collide_in_space(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double length = random_scale(random, 0.1, 3);
    const double speed = length * random_scale(random, 2, 30);
    const double restitution = random_chance(random, 0.5) ? random_between(random, 0, 1) : 0;
    const bool is_continuous = random_chance(random, 0.5);
    const int count = 2 + (int)random_below(random, 3);
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * PI * (float)i / (float)count;
        const vec_t out = xyz(cos(angle), sin(angle), 0);
        const edn_body body =
            trial_watch(trial, add_random_body(world, random, point_of(vec_scale(out, (float)(2 * length))),
                                               length, length / 30));
        throw_at_random(trial, body, vec_scale(out, (float)-speed), 3);
        edn_body_set_mass(world, body, (float)random_scale(random, 1, 30));
        edn_body_set_continuous(world, body, is_continuous);
        edn_body_set_allow_sleep(world, body, false);
        set_all_surfaces(world, body, random_between(random, 0, 1), restitution);
    }
    const double energy = total_energy(trial);
    const vec_t momentum = total_momentum(trial);
    const angular_t angular_momentum = total_angular_momentum(trial);
    const double scale = total_mass(trial) * speed;
    while (trial_step(trial, 6 * length / speed)) {
        require_no_gain(trial, energy, energy);
        // Warm starting repeats each sub-step's rounding, and a hard blow has hundreds of sub-steps.
        trial_require(trial, "change of momentum", vec_length(vec_sub(total_momentum(trial), momentum)),
                      5e-3 * scale);
        // Where a sweep stops two bodies, it moves them and leaves their velocities.
        if (trial->stopped_time > 0) continue;
        trial_require(trial, "change of angular momentum",
                      angular_length(angular_sub(total_angular_momentum(trial), angular_momentum)),
                      0.2 * scale * length);
    }
}

// ---- A few bodies fall in a heap in a room, gain nothing, and do not rest inside each other

static void heap(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double length = random_scale(random, 0.1, 1.5);
    const double width = 7 * length;
    const edn_body room = add_room(world, ED_STATIC, width, length);
    const double restitution = random_restitution(random);
    for (int i = 0; i < 8; ++i) {
        const int row = i / 3;
        const point_t start = place(2.1 * length * (i % 3 - 1), 2.1 * length * (row - 1), 0);
        const edn_body body =
            trial_watch(trial, add_random_body(world, random, start, length * random_between(random, 0.5, 1),
                                               fmax(0.02, length / 20)));
        throw_at_random(trial, body, vec_scale(point_to_vec(start), -1), 3);
        set_all_surfaces(world, body, 0.6, restitution);
    }
    const double first = total_energy(trial);
    while (trial_step(trial, 6) && !all_sleep(trial)) {
        require_no_gain(trial, first, first + total_mass(trial) * GRAVITY * width / 2);
        require_inside(trial, room, width / 2 + length / 10);
    }
    for (int i = 0; i < trial->count && all_sleep(trial); ++i) {
        for (int j = 0; j <= i; ++j)
            trial_require(trial, "overlap at rest",
                          overlap_of(world, trial->movers[i], j < i ? trial->movers[j] : room),
                          0.005 + 0.01 * length);
    }
}

// ---- Smooth walls push only across a corridor, so a body keeps its pace along it

static void ricochet(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double length = random_scale(random, 0.05, 1);
    const double width = length * random_scale(random, 3, 20);
    const double restitution = random_chance(random, 0.7) ? random_between(random, 0.5, 1) : 0;
    const ed_body_type type = random_chance(random, 0.3) ? ED_KINEMATIC : ED_STATIC;
    for (int side = -1; side <= 1; side += 2)
        set_surface(world, add_body(world, type, box(400, 0.1, 400), place(0, side * (width / 2 + 0.05), 0)),
                    0, restitution);
    const edn_body body =
        trial_watch(trial, add_random_body(world, random, place(0, 0, 0), length, length / 10));
    const double along = random_scale(random, 2, 60);
    throw_at_random(trial, body, xyz(along, fmin(random_scale(random, 2, 100), 100 * length), 0), 5);
    set_all_surfaces(world, body, 0, restitution);
    const double first = total_energy(trial);
    const double start = edn_body_get_world_center_of_mass(world, body).x;
    while (trial_step(trial, 0.5)) {
        const point_t center = edn_body_get_world_center_of_mass(world, body);
        require_no_gain(trial, first, first);
        trial_require(trial, "time lost", trial->time - (center.x - start) / along,
                      0.002 + trial->stopped_time);
        trial_require(trial, "stops with impacts to spare",
                      world->scratch.sweep_counts.stops && world->scratch.sweep_counts.impacts < MAX_IMPACTS,
                      0);
        trial_require(trial, "distance from the middle", fabs(center.y), width / 2 + MOST_SINK);
    }
}

// ---- Steps of any lengths leave a stack or a chain at rest

static void add_stack_and_chain(trial_t *trial, double size, int count) {
    edn_body last = {0};
    add_floor(trial->world);
    for (int i = 0; i < count; ++i) {
        const double top = (2 * count - i) * size;
        const edn_body link =
            trial_watch(trial, add_body(trial->world, ED_DYNAMIC, box(size / 5, size, size / 5),
                                        place(5 * size, top - size / 2, 0)));
        const edn_body crate =
            trial_watch(trial, add_body(trial->world, ED_DYNAMIC, cube(size), place(0, (i + 0.5) * size, 0)));
        edn_body_set_mass(trial->world, link, (float)random_scale(&trial->random, 1, 4));
        edn_body_set_mass(trial->world, crate, (float)random_scale(&trial->random, 1, 4));
        edn_body_set_allow_sleep(trial->world, link, false);
        edn_body_set_allow_sleep(trial->world, crate, false);
        add_pin(trial->world, last, link, place(5 * size, top, 0));
        last = link;
    }
}

static void stutter(trial_t *trial) {
    random_t *random = &trial->random;
    const double size = random_scale(random, 0.2, 2);
    add_stack_and_chain(trial, size, 2 + (int)random_below(random, 9));
    const float longest = trial->time_step = fminf(trial->time_step, 1.0F / 50);
    const uint32_t run = 1 + random_below(random, random_chance(random, 0.7) ? 2 : 40);
    const double shortest = random_scale(random, 1e-5, longest);
    const bool varies = random_chance(random, 0.5);
    const edn_body top = trial->movers[trial->count - 1];
    const double height = y_of(trial->world, top);
    while (trial_step(trial, 1.5)) {
    }
    // A step of over 1/60 s makes contacts softer by its square. Short steps take back that part of the
    // stack's sag, at a contact's rate of 2 pi 40 Hz / (2 * 10). The chain is rigid, and has no sag.
    const double extra_sag = fmax(1 - pow(60 * longest, -2), 0) * (height - y_of(trial->world, top));
    const double allowed[] = {0.001, 0.05 + 4 * PI * extra_sag}; // for a link, and for a crate
    for (uint32_t i = 0; i < 200 && trial_step(trial, INFINITY); ++i) {
        trial->time_step = i % (run + 1) == run
                               ? longest
                               : (float)(varies ? random_scale(random, shortest, longest) : shortest);
        for (int k = 0; k < trial->count; ++k)
            trial_require(trial, "speed", speed_of(trial->world, trial->movers[k]), allowed[k % 2]);
    }
    trial->time_step = longest;
}

// ---- A body that slides or rolls in a faceted trough never climbs above its start

static double trough_radius;

static double trough_height(double x, double z) {
    (void)z;
    return trough_radius - sqrt(trough_radius * trough_radius - x * x);
}

static void swing_in_trough(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    trough_radius = random_scale(random, 0.5, 10);
    const int count = (int)random_scale(random, 10, DIM == 3 ? 120 : 600);
    const double size = trough_radius * random_scale(random, 0.03, 0.2);
    const double friction = random_chance(random, 0.5) ? 0 : 0.6;
    set_surface(world,
                add_static_mesh(world, terrain_mesh(count, 1.6 * trough_radius / count, trough_height),
                                place(0, 0, 0)),
                friction, 0);
    const edn_geometry geometries[] = {ball(size), ball(size), box(3 * size, 2 * size, 2 * size),
                                       upright(ED_GEOMETRY_CAPSULE, size, 3 * size)};
    const double angle = random_between(random, 0.2, 0.6);
    const double arm = trough_radius - 1.6 * size;
    const edn_body body =
        trial_watch(trial, add_body(world, ED_DYNAMIC, geometries[random_below(random, COUNT_OF(geometries))],
                                    place(arm * sin(angle), trough_radius - arm * cos(angle), 0)));
    set_rotation(world, body, tilt(angle));
    set_surface(world, body, friction, 0);
    const double first = total_energy(trial);
    double least = first;
    const double to_spend = least - total_mass(trial) * GRAVITY * size;
    while (trial_step(trial, 8) && farthest_out(world, body) < 0.75 * trough_radius) {
        // A corner sinks a little into each facet that it slides on to, and is lifted out again for nothing.
        trial_require(trial, "energy gained", total_energy(trial) - least,
                      (0.05 + 0.02 * trial->time) * to_spend + total_mass(trial) * GRAVITY * 0.002);
        trial_require(trial, "energy over the first", total_energy(trial) - first,
                      0.02 * to_spend + total_mass(trial) * GRAVITY * 0.002);
        least = fmin(least, total_energy(trial));
    }
}

// ---- What friction can hold on a turntable keeps its place

static void ride(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double radius = random_scale(random, 0.5, 8);
    const double size = radius * random_scale(random, 0.05, 0.2);
    // A wheel in 2D turns about a level axis, so there the deck only rocks.
    const double rate = sqrt(random_between(random, 0.2, 3) / radius);
    const angular_t spin = DIM == 3 ? about(0, rate, 0) : about_z(0.3 / 6);
    const edn_geometry table = DIM == 3 && random_chance(random, 0.5)
                                   ? upright(ED_GEOMETRY_CYLINDER, 2 * radius, 0.2)
                                   : box(4 * radius, 0.2, 4 * radius);
    const edn_body deck = add_body(world, ED_KINEMATIC, table, place(0, -0.1, 0));
    edn_body_set_angular_velocity(world, deck, spin);
    const vec_t seat = xyz(radius, 0.1 + size / 2, 0);
    const edn_body body = trial_watch(trial, add_body(world, ED_DYNAMIC, box(2 * size, size, 2 * size),
                                                      pose_apply(edn_body_get_pose(world, deck), seat)));
    edn_body_set_velocity(world, body, angular_cross(spin, seat));
    edn_body_set_angular_velocity(world, body, spin);
    while (trial_step(trial, 6))
        trial_require(
            trial, "drift",
            vec_length(vec_sub(
                pose_unapply(edn_body_get_pose(world, deck), edn_body_get_position(world, body)), seat)),
            0.005 + 0.004 * radius);
}

// ---- A mast of many parts topples on to bumps, and its sweeps cost little

static void topple(trial_t *trial) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double length = random_scale(random, 2, 20);
    const double width = length * random_scale(random, 0.01, 0.05);
    const int parts = 2 + (int)random_below(random, 9);
    const ground_t ground = add_ground(world, random, GROUND_SHEET + random_below(random, 2), length / 2);
    const edn_body mast =
        trial_watch(trial, add_empty_body(world, ED_DYNAMIC, place(0, ground.top + width, 0)));
    for (int i = 0; i < parts; ++i)
        add_shape(world, mast, box(width, length / parts, width), xyz(0, (i + 0.5) * length / parts, 0));
    set_rotation(world, mast, tilt(random_between(random, 0.2, 0.5)));
    const double first = total_energy(trial);
    while (trial_step(trial, 5) && !all_sleep(trial) &&
           farthest_out(world, mast) < ground.reach - length / 2) {
        require_no_gain(trial, first, first);
        trial_require(trial, "depth of its centre", -edn_body_get_world_center_of_mass(world, mast).y, 0.005);
    }
    if (all_sleep(trial))
        trial_require(trial, "overlap at rest", overlap_of(world, mast, ground.body), 0.005);
}

#define TRIALS(scene, gravity)                                                                               \
    static void random_##scene(void **state) {                                                               \
        run_trials(state, USUAL_COUNT, gravity, scene);                                                      \
    }

TRIALS(drop, GRAVITY)
TRIALS(load, GRAVITY)
TRIALS(land, GRAVITY)
TRIALS(shake, GRAVITY)
TRIALS(collide_in_space, 0)
TRIALS(heap, GRAVITY)
TRIALS(ricochet, 0)
TRIALS(stutter, GRAVITY)
TRIALS(swing_in_trough, GRAVITY)
TRIALS(ride, GRAVITY)
TRIALS(topple, GRAVITY)

// Seeds that have broken a law, each for a cause of its own. A 2D and a 3D scene of one seed differ.
static void seeds_that_have_found_faults(void **state) {
    static const struct {
        void (*scene)(trial_t *trial);
        double gravity;
        int dimensions;
        uint64_t seed;
    } finds[] = {
        {drop, GRAVITY, 2, 123},      // a blow that the sweep has cut off must not leave its spin
        {drop, GRAVITY, 2, 570},      // a third bump under a bar
        {drop, GRAVITY, 3, 526},      // a cone's tip, on a facet that its middle is behind
        {load, GRAVITY, 3, 162},      // four columns on a deck of about their own mass
        {load, GRAVITY, 3, 138},      // a great many light crates
        {land, GRAVITY, 2, 101},      // an impact needs its damping
        {shake, GRAVITY, 2, 85},      // a continuous body stopped by one that a wall has moved
        {shake, GRAVITY, 3, 946},     // pressed into a wall, and swept in every step
        {collide_in_space, 0, 3, 20}, // continuous bodies that are deep in each other
        {heap, GRAVITY, 2, 195},      // two tools that could hook together
        {heap, GRAVITY, 2, 614},      // a bar on a tool's handle, which its head kept there
        {ricochet, 0, 3, 356},        // a rock that bounces while it spins fast
        {ricochet, 0, 3, 374},        // likewise, in a sweep
    };
    for (size_t i = 0; i < COUNT_OF(finds); ++i) {
        if (finds[i].dimensions == DIM) run_trial(state, finds[i].seed, finds[i].gravity, finds[i].scene);
    }
}

int test_random_scenes(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(random_drop),    fixture_test(random_load),
        fixture_test(random_shake),   fixture_test(random_collide_in_space),
        fixture_test(random_heap),    fixture_test(random_ricochet),
        fixture_test(random_stutter), fixture_test(random_swing_in_trough),
        fixture_test(random_ride),    fixture_test(random_topple),
        fixture_test(random_land),    fixture_test(seeds_that_have_found_faults),
    };
    if (test_argument) cmocka_set_test_filter(test_argument);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
