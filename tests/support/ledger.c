#include "support/ledger.h"

static bool is_same(ledger_entry_t a, ledger_entry_t b) {
    return a.shapes[0] == b.shapes[0] && a.shapes[1] == b.shapes[1] && a.is_trigger == b.is_trigger;
}

static void record(ledger_t *ledger, ed_event_type type, ledger_entry_t entry) {
    const char *kind = entry.is_trigger ? "trigger" : "collision";
    uint32_t at = 0;
    while (at < ledger->count && !is_same(ledger->open[at], entry))
        ++at;
    if (type == ED_EVENT_EXIT) {
        if (at == ledger->count) fail_msg("a %s exit with no enter", kind);
        ledger->open[at] = ledger->open[--ledger->count];
        return;
    }
    if (at < ledger->count) fail_msg("a second %s enter with no exit", kind);
    assert_true(ledger->count < LEDGER_SIZE);
    ledger->open[ledger->count++] = entry;
    ++*(entry.is_trigger ? &ledger->trigger_enters : &ledger->collision_enters);
}

void ledger_read(ledger_t *ledger, const edn_world *world) {
    size_t count = 0;
    const edn_collision_event *collisions = edn_world_get_collision_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const edn_contact *contact = &collisions[i].contact;
        record(ledger, collisions[i].type,
               (ledger_entry_t){{contact->a.shape.id, contact->b.shape.id}, false});
    }
    const edn_trigger_event *triggers = edn_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const edn_overlap *overlap = &triggers[i].overlap;
        record(ledger, triggers[i].type,
               (ledger_entry_t){{overlap->trigger.shape.id, overlap->visitor.shape.id}, true});
    }
}

void ledger_close(ledger_t *ledger, edn_world *world) {
    for (edn_body body; edn_world_get_bodies(world, &body, 1);)
        assert_int_equal(edn_body_destroy(world, body), ED_OK);
    assert_int_equal(edn_world_step(world, 0.01F), ED_OK);
    ledger_read(ledger, world);
    assert_int_equal(ledger->count, 0);
    assert_int_equal(edn_world_get_stats(world).pair_count, 0);
}
