// Explosions.
#include "base/sort.h"
#include "check/fields.h"
#include "features/explosion/explosion.h"
#include "features/explosion/fields.h"
#include "world/motion.h"

void edn_explosion_def_init_sized(edn_explosion_def *def, size_t size) {
    def_init(def, size, &explosion_defaults.header);
}

static twist_t push_of(const world_t *world, const blast_hit_t *hit, ed_force_mode mode) {
    return body_scale_push_at(world, hit->body, hit->force, hit->point, mode);
}

// A tiny body near the centre could get a velocity beyond the range. Its push is halved until it fits, so
// that the call succeeds for the other bodies.
static void push_within_range(world_t *world, blast_hit_t *hit, ed_force_mode mode) {
    while (vec_largest(vec_abs(hit->force)) > 0) {
        call_t silent = {.name = ""};
        if (check_push(&silent, world, hit->body, push_of(world, hit, mode), mode)) break;
        hit->force = vec_scale(hit->force, 0.5F);
    }
    body_push(world, hit->body, push_of(world, hit, mode), mode);
}

ed_status edn_body_add_explosion_force(edn_world *world, edn_body body, float force, edn_point position,
                                       float radius, float upwards_modifier, ed_force_mode mode) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    edn_explosion_def def = {.position = position,
                             .force = force,
                             .radius = radius,
                             .upwards_modifier = upwards_modifier,
                             .mode = mode,
                             .layers = ED_ALL_LAYERS};
    blast_hit_t hit;
    if (check_fields(&call, explosion_fields(), &def, NULL) && body_takes_pushes(world, index) &&
        blast_measure_body(world, &def, index, &hit) &&
        check_push(&call, world, index, push_of(world, &hit, mode), mode))
        body_push(world, index, push_of(world, &hit, mode), mode);
    return call_end(&call);
}

static edn_explosion_hit describe(const world_t *world, const blast_hit_t *hit, ed_force_mode mode) {
    const float scale = mode_ignores_mass(mode) ? world->bodies.infos.data[hit->body].mass : 1;
    return (edn_explosion_hit){.body = body_handle(world, hit->body),
                               .user_data = world->bodies.statuses.data[hit->body].user_data,
                               .point = hit->point,
                               .impulse = vec_scale(hit->force, scale),
                               .distance = hit->distance,
                               .exposure = hit->exposure};
}

static size_t explode(call_t *call, world_t *world, const edn_explosion_def *def, edn_explosion_hit *hits,
                      size_t capacity) {
    explosions_t *explosions = world_explosions(world);
    const uint32_t ignored =
        def->ignored_body.id ? check_body(call, world, def->ignored_body, "ignored_body") : NO_INDEX;
    if (!call_ok(call) || !check_memory(call, blast_measure_world(explosions, world, def, ignored))) return 0;
    for (uint32_t i = 0; i < explosions->hits.count; ++i)
        push_within_range(world, &explosions->hits.data[i], def->mode);
    for (uint32_t i = 0; i < explosions->hits.count && i < capacity; ++i)
        hits[i] = describe(world, &explosions->hits.data[key_low(explosions->order.data[i])], def->mode);
    return explosions->hits.count;
}

size_t edn_world_explode(edn_world *world, const edn_explosion_def *def, edn_explosion_hit *hits,
                         size_t capacity) {
    call_t call = call_on_world(__func__, world);
    edn_explosion_def own = explosion_defaults;
    const bool is_valid =
        def_accept(&call, explosion_fields(), def, &own) && check_buffer(&call, hits, capacity, "hits");
    const size_t count = is_valid ? explode(&call, world, &own, hits, capacity) : 0;
    call_end(&call);
    return count;
}
