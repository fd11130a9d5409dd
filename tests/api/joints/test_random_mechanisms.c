// Seeded random mechanisms, which must hold together and gain no energy.
#include "coupling_builders.h"
#include "support/seeds.h"

enum { MOST_WHEELS = 8, MOST_BODIES = 2 * MOST_WHEELS + 1, SECONDS = 2 };

typedef struct machine {
    edn_world *world;
    random_t random;
    edn_body bodies[MOST_BODIES];
    size_t body_count;
    wheel_t wheels[MOST_WHEELS];
    edn_joint gears[MOST_WHEELS], ropes[MOST_WHEELS];
    uint32_t wheel_count, gear_count, rope_count;
} machine_t;

static void *world_state;

static bool one_in(machine_t *machine, uint32_t count) {
    return random_below(&machine->random, count) == 0;
}

// Returns a number whose logarithm is spread evenly.
static double some_size(machine_t *machine, double least, double most) {
    return least * pow(most / least, random_between(&machine->random, 0, 1));
}

static edn_body add_some_body(machine_t *machine, point_t position) {
    const double mass = some_size(machine, 0.3, 300);
    const double radius = some_size(machine, 0.1, 0.6);
    return machine->bodies[machine->body_count++] =
               add_mass(machine->world, mass, mass * radius * radius, position);
}

static ed_joint_axis axis_of(const edn_world *world, edn_joint joint) {
    return edn_joint_get_type(world, joint) == ED_JOINT_SLIDER ? ED_AXIS_TRAVEL : ED_AXIS_ANGLE;
}

// A hinge may be far from its wheel's centre, and either way round. A slider has limits, and either may have
// a brake.
static void add_some_wheel(machine_t *machine, edn_body carrier) {
    edn_world *world = machine->world;
    const point_t center = point_add(place(0, 0, 0), random_vec(&machine->random, -2, 2));
    const edn_body body = add_some_body(machine, center);
    const bool slides = one_in(machine, 4);
    const bool is_flipped = one_in(machine, 3);
    edn_joint_def def = make_joint_def(slides ? ED_JOINT_SLIDER : ED_JOINT_HINGE, is_flipped ? body : carrier,
                                       is_flipped ? carrier : body, center);
    if (one_in(machine, 2)) def.anchor = point_add(center, random_vec(&machine->random, -0.7, 0.7));
    if (slides) def.direction = random_vec(&machine->random, 0.1, 1);
    if (!slides) set_joint_axis(&def, random_angular(&machine->random, 1));
    const edn_joint joint = edn_joint_create(world, &def);
    if (slides) edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, between(-0.5, 0.5));
    if (one_in(machine, 5))
        edn_joint_set_motor(world, joint, axis_of(world, joint), motor_of(0, some_size(machine, 0.1, 1000)));
    machine->wheels[machine->wheel_count++] = (wheel_t){body, joint};
}

static void add_some_gear(machine_t *machine, uint32_t a, uint32_t b) {
    const double ratio = some_size(machine, 0.3, 3);
    machine->gears[machine->gear_count++] =
        add_gear(machine->world, machine->wheels[a], machine->wheels[b], one_in(machine, 2) ? ratio : -ratio);
}

static void add_some_rope(machine_t *machine, edn_body from) {
    const point_t position = point_add(edn_body_get_position(machine->world, from), xyz(3, 0, 0));
    edn_pulley_def def = make_pulley_def(machine->world, from, add_some_body(machine, position));
    def.anchor = point_add(def.anchor, random_vec(&machine->random, -0.2, 0.2));
    def.anchor_b = point_add(def.anchor_b, random_vec(&machine->random, -0.2, 0.2));
    def.pulley_b = point_add(def.pulley_b, random_vec(&machine->random, -2, 2));
    def.ratio = (float)(1 + random_below(&machine->random, 3));
    machine->ropes[machine->rope_count++] = edn_pulley_create(machine->world, &def);
}

// The wheels are on the world, or on a carrier that swings. Their gears form a tree, perhaps with one more.
static void build_machine(machine_t *machine) {
    const edn_body carrier = one_in(machine, 2) ? THE_WORLD : add_some_body(machine, place(0, -0.5, 0));
    if (carrier.id) hang(machine->world, one_in(machine, 2) ? ED_JOINT_HINGE : ED_JOINT_FIXED, carrier);
    const uint32_t count = 2 + random_below(&machine->random, MOST_WHEELS - 1);
    for (uint32_t i = 0; i < count; ++i) {
        add_some_wheel(machine, one_in(machine, 4) ? THE_WORLD : carrier);
        if (i) add_some_gear(machine, random_below(&machine->random, i), i);
        if (one_in(machine, 4)) add_some_rope(machine, machine->wheels[i].body);
    }
    if (one_in(machine, 8)) add_some_gear(machine, 0, count - 1);
}

static double gear_error(const edn_world *world, edn_joint gear) {
    edn_gear_def def;
    edn_gear_def_init(&def);
    edn_gear_get_def(world, gear, &def);
    return fabsf(edn_joint_get_position(world, def.joint_b, axis_of(world, def.joint_b)) -
                 def.ratio * edn_joint_get_position(world, def.joint_a, axis_of(world, def.joint_a)));
}

// The energy is judged against what the machine would gain by falling 1 m.
static void try_machine(uint64_t seed) {
    machine_t machine = {.world = fixture_open_sleepless(&world_state, GRAVITY), .random = {seed}};
    build_machine(&machine);
    const int rate = step_rates[seed % COUNT_OF(step_rates)];
    const double start = energy_of(machine.world, machine.bodies, machine.body_count);
    double weight = 0;
    double gain = 0;
    double error = 0;
    double stretch = 0;
    for (size_t i = 0; i < machine.body_count; ++i)
        weight += GRAVITY * edn_body_get_mass(machine.world, machine.bodies[i]);
    for (int step = 0; step < SECONDS * rate; ++step) {
        edn_world_step(machine.world, 1.0F / (float)rate);
        gain = fmax(gain, (energy_of(machine.world, machine.bodies, machine.body_count) - start) / weight);
        for (uint32_t i = 0; i < machine.gear_count; ++i)
            error = fmax(error, gear_error(machine.world, machine.gears[i]));
        for (uint32_t i = 0; i < machine.rope_count; ++i)
            stretch = fmax(stretch, stretch_of(machine.world, machine.ropes[i]));
    }
    assert_at_most(gain, 0.05);
    assert_at_most(error, 0.02);
    assert_at_most(stretch, 0.02);
}

static void random_mechanisms_hold_and_gain_no_energy(void **state) {
    (void)state;
    for_each_seed(24, try_machine);
    fixture_close(&world_state);
}

int test_random_mechanisms(void) {
    const struct CMUnitTest tests[] = {SEEDED_TEST(random_mechanisms_hold_and_gain_no_energy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
