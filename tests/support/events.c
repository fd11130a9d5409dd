#include "support/events.h"

void event_counts_add(event_counts_t *counts, const edn_world *world) {
    size_t count = 0;
    const edn_collision_event *collisions = edn_world_get_collision_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        ++*(collisions[i].type == ED_EVENT_ENTER ? &counts->collision_enters : &counts->collision_exits);
    const edn_trigger_event *triggers = edn_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        ++*(triggers[i].type == ED_EVENT_ENTER ? &counts->trigger_enters : &counts->trigger_exits);
}

static bool is_same(open_pair_t a, open_pair_t b) {
    return a.shapes[0] == b.shapes[0] && a.shapes[1] == b.shapes[1] && a.is_trigger == b.is_trigger;
}

static void record(event_checker_t *checker, ed_event_type type, open_pair_t entry) {
    const char *kind = entry.is_trigger ? "trigger" : "collision";
    uint32_t at = 0;
    while (at < checker->count && !is_same(checker->open[at], entry))
        ++at;
    if (type == ED_EVENT_EXIT) {
        if (at == checker->count) fail_msg("a %s exit with no enter", kind);
        checker->open[at] = checker->open[--checker->count];
        return;
    }
    if (at < checker->count) fail_msg("a second %s enter with no exit", kind);
    assert_true(checker->count < MOST_OPEN_PAIRS);
    checker->open[checker->count++] = entry;
    ++*(entry.is_trigger ? &checker->trigger_enters : &checker->collision_enters);
}

void event_checker_read(event_checker_t *checker, const edn_world *world) {
    size_t count = 0;
    const edn_collision_event *collisions = edn_world_get_collision_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const edn_contact *contact = &collisions[i].contact;
        record(checker, collisions[i].type, (open_pair_t){{contact->a.shape.id, contact->b.shape.id}, false});
    }
    const edn_trigger_event *triggers = edn_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const edn_overlap *overlap = &triggers[i].overlap;
        record(checker, triggers[i].type,
               (open_pair_t){{overlap->trigger.shape.id, overlap->visitor.shape.id}, true});
    }
}

void event_checker_close(event_checker_t *checker, edn_world *world) {
    for (edn_body body; edn_world_get_bodies(world, &body, 1);)
        assert_int_equal(edn_body_destroy(world, body), ED_OK);
    assert_int_equal(edn_world_step(world, 0.01F), ED_OK);
    event_checker_read(checker, world);
    assert_int_equal(checker->count, 0);
    assert_int_equal(edn_world_get_stats(world).pair_count, 0);
}

static void record_water_event(water_checker_t *water_checker, const edn_water_event *event) {
    uint32_t at = 0;
    while (at < water_checker->count && water_checker->open[at].body.id != event->body.id)
        ++at;
    assert_at_least(event->speed, 0);
    if (event->type == ED_EVENT_EXIT) {
        if (at == water_checker->count) fail_msg("a water exit with no enter");
        assert_int_equal(water_checker->open[at].water.id, event->water.id);
        water_checker->open[at] = water_checker->open[--water_checker->count];
        return;
    }
    if (at < water_checker->count) fail_msg("a second water enter with no exit");
    assert_true(water_checker->count < MOST_IMMERSED);
    water_checker->open[water_checker->count++] = (struct immersed){event->body, event->water};
    ++water_checker->enters;
}

void water_checker_read(water_checker_t *water_checker, const edn_world *world) {
    size_t count = 0;
    const edn_water_event *events = edn_world_get_water_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        record_water_event(water_checker, &events[i]);
}
