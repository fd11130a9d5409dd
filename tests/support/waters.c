#include "support/waters.h"

#include "support/rig.h"

edn_body add_float(edn_world *world, edn_geometry geometry, double density, point_t position) {
    edn_body_def body_def = rig_body_def(ED_DYNAMIC, position);
    edn_shape_def def = rig_shape_def(geometry);
    body_def.angular_drag = 0;
    def.density = (float)density;
    const edn_body body = edn_body_create(world, &body_def);
    assert_true(edn_shape_create(world, body, &def).id);
    return body;
}

static void record(swimmers_t *swimmers, const edn_water_event *event) {
    uint32_t at = 0;
    while (at < swimmers->count && swimmers->open[at].body.id != event->body.id)
        ++at;
    assert_at_least(event->speed, 0);
    if (event->type == ED_EVENT_EXIT) {
        if (at == swimmers->count) fail_msg("a water exit with no enter");
        assert_int_equal(swimmers->open[at].water.id, event->water.id);
        swimmers->open[at] = swimmers->open[--swimmers->count];
        return;
    }
    if (at < swimmers->count) fail_msg("a second water enter with no exit");
    assert_true(swimmers->count < MOST_SWIMMERS);
    swimmers->open[swimmers->count++] = (struct swimmer){event->body, event->water};
    ++swimmers->enters;
}

void swimmers_read(swimmers_t *swimmers, const edn_world *world) {
    size_t count = 0;
    const edn_water_event *events = edn_world_get_water_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        record(swimmers, &events[i]);
}

static void digest_waters(uint64_t *digest, const edn_world *world) {
    edn_water waters[8];
    const size_t count = edn_world_get_waters(world, waters, COUNT_OF(waters));
    for (size_t i = 0; i < count && i < COUNT_OF(waters); ++i) {
        const edn_water_sample sample = edn_water_get_sample(world, waters[i], place(0.3, -0.2, 0.7));
        RIG_DIGEST(digest, edn_water, waters[i]);
        rig_digest_bytes(digest, &sample, offsetof(edn_water_sample, is_inside) + 1);
    }
    RIG_DIGEST(digest, double, edn_world_get_water_time(world));
}

void digest_water(uint64_t *digest, const edn_world *world) {
    size_t count = 0;
    const edn_water_event *events = edn_world_get_water_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        rig_digest_bytes(digest, &events[i], offsetof(edn_water_event, reserved));
    digest_waters(digest, world);
    edn_body bodies[MOST_SWIMMERS];
    count = edn_world_get_bodies(world, bodies, COUNT_OF(bodies));
    for (size_t i = 0; i < count && i < COUNT_OF(bodies); ++i) {
        const edn_immersion immersion = edn_body_get_immersion(world, bodies[i]);
        rig_digest_bytes(digest, &immersion, offsetof(edn_immersion, reserved));
        RIG_DIGEST(digest, bool, edn_body_get_floats(world, bodies[i], NULL));
    }
}
