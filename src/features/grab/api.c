// Grabs.
#include "check/fields.h"
#include "features/grab/fields.h"
#include "features/grab/grab.h"

void edn_grab_def_init_sized(edn_grab_def *def, size_t size) {
    def_init(def, size, &grab_defaults.header);
}

static uint32_t check_def(call_t *call, const world_t *world, edn_grab_def *def) {
    const uint32_t body = check_body(call, world, def->body, "body");
    if (body == NO_INDEX || !check_fields(call, grab_fields(), def, NULL)) return NO_INDEX;
    if (body_type(world, body) != ED_DYNAMIC)
        call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "body is not dynamic, so it cannot be grabbed");
    if (!world->bodies.statuses.data[body].enabled)
        call_fail(call, ED_ERROR_DISABLED, "body is disabled, so it cannot be grabbed");
    check_vec(call, point_sub(def->point, world->bodies.transforms.data[body].center), 4 * ED_MAX_SIZE,
              "the offset of point from the body");
    return body;
}

static edn_grab grab_handle(const world_t *world, uint32_t grab) {
    return (edn_grab){pool_handle(&world_grabs(world)->pool, grab, world->settings.id)};
}

edn_grab edn_grab_create(edn_world *world, const edn_grab_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_grab_def own = grab_defaults;
    def_take(&call, grab_fields(), def, &own);
    const uint32_t body = check_def(&call, world, &own);
    edn_grab handle = {0};
    if (call_ok(&call) && check_room(&call, &world_grabs(world)->pool, "grabs")) {
        const uint32_t grab = grab_create(world_grabs(world), world, body, &own);
        if (check_memory(&call, grab != NO_INDEX)) handle = grab_handle(world, grab);
    }
    call_end(&call);
    return handle;
}

// Returns the grab, or null if the call has failed.
static grab_t *check_grab(call_t *call, const world_t *world, edn_grab grab) {
    if (!call_ok(call)) return NULL;
    const uint32_t index = check_handle(call, world, &world_grabs(world)->pool, grab.id, "grab");
    return index == NO_INDEX ? NULL : &world_grabs(world)->list.data[index];
}

ed_status edn_grab_destroy(edn_world *world, edn_grab grab) {
    call_t call = call_on_world(__func__, world);
    if (check_grab(&call, world, grab)) grab_destroy(world_grabs(world), handle_index(grab.id));
    return call_end(&call);
}

bool edn_grab_is_valid(const edn_world *world, edn_grab grab) {
    return world && pool_holds(&world_grabs(world)->pool, grab.id, world->settings.id);
}

ed_status edn_grab_get_def(const edn_world *world, edn_grab grab, edn_grab_def *def) {
    call_t call = call_on_world(__func__, world);
    const grab_t *held = check_grab(&call, world, grab);
    edn_grab_def given = grab_defaults;
    if (held && def_take(&call, grab_fields(), def, &given)) {
        edn_grab_def own = held->def;
        own.point = grab_point(world, held);
        own.body = body_handle(world, held->body);
        def_give(grab_fields(), def, &own);
    }
    return call_end(&call);
}

ed_status edn_grab_set_target(edn_world *world, edn_grab grab, edn_point target) {
    call_t call = call_on_world(__func__, world);
    grab_t *own = check_grab(&call, world, grab);
    if (own && check_point(&call, target, "target")) own->target = target;
    return call_end(&call);
}

static const grab_t *find_grab(const char *name, const world_t *world, edn_grab grab) {
    call_t call = call_on_world(name, world);
    const grab_t *own = check_grab(&call, world, grab);
    call_end(&call);
    return own;
}

edn_point edn_grab_get_target(const edn_world *world, edn_grab grab) {
    const grab_t *own = find_grab(__func__, world, grab);
    return own ? own->target : (point_t){0};
}

edn_body edn_grab_get_body(const edn_world *world, edn_grab grab) {
    const grab_t *own = find_grab(__func__, world, grab);
    return own ? body_handle(world, own->body) : (edn_body){0};
}

edn_vec edn_grab_get_force(const edn_world *world, edn_grab grab) {
    const grab_t *own = find_grab(__func__, world, grab);
    return own ? own->force : vec_splat(0);
}

edn_point edn_grab_get_point(const edn_world *world, edn_grab grab) {
    call_t call = call_on_world(__func__, world);
    const grab_t *own = check_grab(&call, world, grab);
    const point_t point = own ? grab_point(world, own) : (point_t){0};
    call_end(&call);
    return point;
}

size_t edn_world_get_grabs(const edn_world *world, edn_grab *grabs, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    size_t count = 0;
    if (check_buffer(&call, grabs, capacity, "grabs")) {
        const pool_t *pool = &world_grabs(world)->pool;
        for (uint32_t grab = 0; grab < pool->slots.count && count < capacity; ++grab) {
            if (pool_is_live(pool, grab)) grabs[count++] = grab_handle(world, grab);
        }
        count = pool->state.live_count;
    }
    call_end(&call);
    return count;
}
