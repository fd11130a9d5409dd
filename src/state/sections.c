// The order of a save's sections, and those that belong to no feature.
#include "state/sections.h"

#include "fields/body.h"
#include "fields/coupling.h"
#include "fields/joint.h"
#include "fields/mesh.h"
#include "fields/shape.h"
#include "fields/world.h"

enum { CORE_POOL_COUNT = 3 };

static pool_t *core_pool(world_t *world, int which) {
    pool_t *const pools[CORE_POOL_COUNT] = {&world->bodies.pool, &world->shapes.pool,
                                            &world->joints.graph.pool};
    return pools[which];
}

// Returns a feature's pool, or null if a file of this version has none. It comes with the feature's first
// section.
static pool_t *feature_pool(const installed_feature_t *item, uint32_t version) {
    const feature_t *feature = item->feature;
    ASSERT(!feature->pool || (feature->sections && feature->pool_name));
    return feature->pool && feature->sections->format.since <= version ? feature->pool(item->context) : NULL;
}

// The format has the features' pools in the reverse of the list's order.
static void serialize_free_slots(stream_t *stream, world_t *world) {
    static const char *const names[CORE_POOL_COUNT] = {"bodies", "shapes", "joints"};
    for (int i = 0; i < CORE_POOL_COUNT; ++i)
        serialize_free_order(stream, names[i], core_pool(world, i));
    for (uint32_t i = world->features.count; i--;) {
        pool_t *pool = feature_pool(&world->features.data[i], stream->version);
        if (pool) serialize_free_order(stream, world->features.data[i].feature->pool_name, pool);
    }
}

void world_list_free_slots(world_t *world) {
    for (int i = 0; i < CORE_POOL_COUNT; ++i)
        pool_list_free(core_pool(world, i));
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->pool) pool_list_free(item->feature->pool(item->context));
    }
}

static const section_t core_sections[] = {
    {{"WRLD", SECTION_STATE, .since = 1, .order = 1, SECTION_TABLES(world_fields)}, serialize_settings},
    {{"BODY", SECTION_STATE, .since = 1, .order = 2, SECTION_TABLES(body_fields)}, serialize_bodies},
    {{"SHAP", SECTION_STATE, .since = 1, .order = 3, SECTION_TABLES(shape_fields, mesh_fields)},
     serialize_shapes},
    {{"JOIN", SECTION_STATE, .since = 1, .order = 4,
      SECTION_TABLES(joint_fields, limit_fields, motor_fields, spring_fields)},
     serialize_joints},
    {{"EVNT", SECTION_STATE, .since = 1, .order = 12}, serialize_pending_events},
    {{"TOUC", SECTION_FALLBACK, .since = 1, .order = 13}, serialize_touches},
    {{FREE_SLOTS_TAG, SECTION_CACHE, .since = 1, .order = 14}, serialize_free_slots},
    {{"join", SECTION_SOLVER_CACHE, .since = 1, .order = 15}, serialize_joint_cache},
    {{"boxs", SECTION_SOLVER_CACHE, .since = 1, .order = 17}, serialize_boxes},
    {{"pair", SECTION_SOLVER_CACHE, .since = 1, .order = 18}, serialize_pairs},
    {.serialize = NULL},
};

// A reader needs all the state before any cache, and the sections of one version before those that came
// later. An `order` of 0 wraps round, and so comes last.
static uint64_t sort_key(const section_t *section) {
    const section_format_t *format = &section->format;
    return (uint64_t)(format->role != SECTION_STATE) << 63U | (uint64_t)format->since << 32U |
           (uint32_t)(format->order - 1U);
}

static uint32_t table_version(const field_table_t *table) {
    uint32_t version = 1;
    FOR_EACH_FIELD(field, table) {
        if (field->flags & FIELD_NO_SAVE) continue;
        version = max_u32(version, field->since);
        if (field->record) version = max_u32(version, table_version(field->record()));
    }
    return version;
}

static uint32_t section_version(const section_format_t *format) {
    uint32_t version = max_u32(format->since, format->extended);
    for (size_t i = 0; format->tables && format->tables[i]; ++i)
        version = max_u32(version, table_version(format->tables[i]()));
    return version;
}

static inline bool is_well_formed(const world_t *world, const section_format_t *format) {
    for (uint32_t i = 0; i < world->sections.count; ++i)
        if (strcmp(world->sections.data[i]->format.tag, format->tag) == 0) return false;
    return strlen(format->tag) == TAG_SIZE && tag_is_of_cache(format->tag) == section_is_cache(format) &&
           format->since > 0;
}

// An insertion sort, so ties keep their order: the core's sections, and then each feature's.
static bool insert_sections(world_t *world, const section_t *section) {
    (void)is_well_formed; // with NDEBUG, clang would warn that it is never called
    for (; section && section->serialize; ++section) {
        ASSERT(is_well_formed(world, &section->format));
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        if (!RESERVE_MORE(&world->heap, world->sections, 1)) return false;
        const section_t **sorted = world->sections.data;
        uint32_t i = world->sections.count++;
        for (; i > 0 && sort_key(sorted[i - 1]) > sort_key(section); --i)
            sorted[i] = sorted[i - 1];
        sorted[i] = section;
        world->save_version = max_u32(world->save_version, section_version(&section->format));
    }
    return true;
}

bool world_list_sections(world_t *world) {
    if (!insert_sections(world, core_sections)) return false;
    FOR_EACH_FEATURE(item, world) {
        if (!insert_sections(world, item->feature->sections)) return false;
    }
    return true;
}
