// Decides which nodes are bodies, and makes them.
//
// A node with a motion is a body, and owns all below it down to the next. Elsewhere, each collider and each
// trigger is a static body, unless it is a part of a compound one.
#include "io/gltf/physics.h"

#include <stdlib.h>

// Whether a collider or a trigger names no geometry, and so only gathers those below it.
static bool is_gatherer(const node_t *part) {
    const node_t shape = node_member(part, "shape");
    return part->json && !key_given(part, "geometry") &&
           (!shape.json || json_object_get_double(shape.json) == -1);
}

static bool claim_members(const physics_t *physics, const site_t *site) {
    gltf_t *gltf = physics->gltf;
    node_t members;
    if (!get_list(gltf, &site->trigger, "nodes", &members)) return false;
    for (size_t i = 0; i < node_length(&members); ++i) {
        const node_t item = node_item(&members, i);
        uint32_t index = 0;
        site_t member;
        if (!read_index(gltf, &item, &gltf->nodes, &index)) return false;
        find_site(physics, index, &member);
        if (member.own->rank <= site->own->rank || member.own->rank >= site->own->end_rank ||
            !member.trigger.json)
            return refuse(physics->reader, &item, "node %lu must be a descendant that has a trigger",
                          (unsigned long)index);
        member.own->compound = site->own->compound == NO_INDEX ? site->index : site->own->compound;
    }
    return true;
}

// What a node's ancestors offer it. Each is a node, or NO_INDEX.
typedef struct inheritance {
    uint32_t owner;     // the nearest body
    uint32_t colliders; // that which gathers colliders
    uint32_t triggers;  // that which gathers triggers without listing them, as older files do
} inheritance_t;

static uint32_t choose_owner(const site_t *site, const inheritance_t *above) {
    if (site->motion.json) return site->index;
    if (site->own->moves || (!site->collider.json && !site->trigger.json)) return above->owner;
    if (site->collider.json) return above->colliders == NO_INDEX ? site->index : above->colliders;
    return site->own->compound == NO_INDEX ? site->index : site->own->compound;
}

static bool settle_owner(const physics_t *physics, uint32_t index, inheritance_t *legacies) {
    site_t site;
    find_site(physics, index, &site);
    gltf_node_t *own = site.own;
    inheritance_t *legacy = &legacies[index];
    *legacy = own->parent == NO_INDEX ? (inheritance_t){NO_INDEX, NO_INDEX, NO_INDEX} : legacies[own->parent];
    if (!own->is_in_scene) return true;
    own->moves = site.motion.json || (own->parent != NO_INDEX && physics->gltf->tree[own->parent].moves);
    if (site.motion.json) legacy->triggers = NO_INDEX;
    if (site.trigger.json && own->compound == NO_INDEX) own->compound = legacy->triggers;
    const uint32_t owner = choose_owner(&site, legacy);
    legacy->owner = owner == index || owner == NO_INDEX ? owner : legacies[owner].owner;
    own->is_body = owner == index;
    if (is_gatherer(&site.collider)) legacy->colliders = legacy->owner;
    if (is_gatherer(&site.trigger) && !key_given(&site.trigger, "nodes")) legacy->triggers = index;
    return claim_members(physics, &site);
}

// Lists the nodes that are bodies, in the file's order.
static bool assign_bodies(const physics_t *physics, uint32_t *body_nodes, size_t *count) {
    const gltf_t *gltf = physics->gltf;
    inheritance_t *legacies = calloc(gltf->node_count + 1, sizeof *legacies);
    if (!legacies) return fail_memory(physics->reader->source);
    bool done = true;
    for (uint32_t rank = 0; done && rank < gltf->node_count; ++rank)
        done = settle_owner(physics, gltf->order[rank], legacies);
    for (uint32_t i = 0; done && i < gltf->node_count; ++i) {
        if (!gltf->tree[i].is_body) continue;
        gltf->tree[i].body = (uint32_t)*count;
        body_nodes[(*count)++] = i;
    }
    for (uint32_t i = 0; done && i < gltf->node_count; ++i)
        if (legacies[i].owner != NO_INDEX) gltf->tree[i].body = gltf->tree[legacies[i].owner].body;
    free(legacies);
    return done;
}

static bool add_body(const physics_t *physics, uint32_t index) {
    site_t site;
    find_site(physics, index, &site);
    scene_item_t *item = &physics->reader->scene->bodies[site.own->body];
    ed3_body_def def;
    ed3_body_def_init(&def);
    def.position = placement_origin(&site.own->place);
    def.rotation = site.own->place.rotation;
    def.angular_drag = 0;
    def.name = item->name;
    def.user_data = site.own->body + 1;
    if (!read_motion_type(physics, &site, &def.type)) return false;
    item->id = ed3_body_create(physics->world, &def).id;
    item->color = gltf_node_color(physics->gltf, index);
    return world_accepted(physics->reader, &site.node);
}

bool add_bodies(physics_t *physics) {
    const reader_t *reader = physics->reader;
    ed_scene *scene = reader->scene;
    uint32_t *nodes = calloc(physics->gltf->node_count + 1, sizeof *nodes);
    if (!nodes) return fail_memory(reader->source);
    size_t count = 0;
    bool done = assign_bodies(physics, nodes, &count);
    if (done) scene->bodies = scene_allocate(scene, reader->source, count, sizeof *scene->bodies);
    done =
        done && scene->bodies && name_after_nodes(physics->gltf, &(name_list_t){scene->bodies, nodes, count});
    if (done) scene->body_count = count;
    for (size_t i = 0; done && i < count; ++i)
        done = add_body(physics, nodes[i]);
    free(nodes);
    return done;
}
