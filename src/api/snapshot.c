// Snapshots.
#include "state/snapshot.h"
#include "check/check.h"

edn_snapshot *edn_snapshot_create(const edn_world *world) {
    call_t call = call_on_world(__func__, world);
    snapshot_t *snapshot = check_between_steps(&call, world) ? snapshot_create(world) : NULL;
    check_memory(&call, snapshot);
    call_end(&call);
    return snapshot;
}

void edn_snapshot_destroy(edn_snapshot *snapshot) {
    if (snapshot) snapshot_destroy(snapshot);
}

ed_status edn_snapshot_update(const edn_world *world, edn_snapshot *snapshot) {
    call_t call = call_on_world(__func__, world);
    if (check_between_steps(&call, world) && check_pointer(&call, snapshot, "snapshot"))
        check_memory(&call, world_save(world, snapshot));
    return call_end(&call);
}

ed_status edn_world_restore(edn_world *world, const edn_snapshot *snapshot) {
    call_t call = call_on_world(__func__, world);
    if (check_pointer(&call, snapshot, "snapshot") && snapshot->world_id != world->settings.id) {
        call_fail(&call, ED_ERROR_WRONG_WORLD, "snapshot is of a world with id %u, but this one has id %u",
                  snapshot->world_id, world->settings.id);
    }
    if (call_ok(&call)) check_memory(&call, world_restore(world, snapshot));
    return call_end(&call);
}
