// Builds hulls, one for each different list of points.
#include "io/build.h"

#include <stdlib.h>
#include <string.h>

typedef struct cloud {
    edn_hull *hull;
    size_t count;
    vec_t points[];
} cloud_t;

// FNV-1a.
static unsigned long hash_cloud(const void *key) {
    const cloud_t *cloud = key;
    const uint8_t *bytes = (const uint8_t *)cloud->points;
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < cloud->count * sizeof(vec_t); ++i)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static int same_cloud(const void *left, const void *right) {
    const cloud_t *a = left;
    const cloud_t *b = right;
    return a->count == b->count && memcmp(a->points, b->points, a->count * sizeof(vec_t)) == 0;
}

static void release_cloud(cloud_t *cloud) {
    edn_hull_release(cloud->hull);
    free(cloud);
}

static void release_entry(struct lh_entry *entry) {
    release_cloud(lh_entry_v(entry));
}

struct lh_table *hull_table_create(void) {
    return lh_table_new(16, release_entry, hash_cloud, same_cloud);
}

static bool build_hull(const reader_t *reader, const node_t *node, cloud_t *cloud) {
    ed_error verdict;
    cloud->hull = edn_hull_create(cloud->points, cloud->count, &reader->scene->def.allocator, &verdict);
    if (verdict.status == ED_ERROR_FLAT_HULL)
        return refuse(reader, node, "the hull is flat: its points enclose nothing");
    return engine_accepted(reader->source, node, &verdict) &&
           (lh_table_insert(reader->hulls, cloud, cloud) == 0 || fail_memory(reader->source));
}

bool read_hull(const reader_t *reader, const node_t *node, void *to) {
    cloud_t *cloud = calloc(1, sizeof *cloud + node_length(node) * sizeof(vec_t));
    if (!cloud) return fail_memory(reader->source);
    cloud->count = node_length(node);

    void *known = NULL;
    if (read_each(reader, node, read_vec, cloud->points, sizeof(vec_t)) &&
        !lh_table_lookup_ex(reader->hulls, cloud, &known) && build_hull(reader, node, cloud))
        known = cloud;
    if (known != cloud) release_cloud(cloud);
    if (known) *(const edn_hull **)to = ((const cloud_t *)known)->hull;
    return known != NULL;
}
