// Decides which nodes are bodies, and makes them.
//
// A node with a motion is a body, and owns all below it down to the next. Elsewhere, each collider and each
// trigger is a static body, unless it is a part of a compound one.
#include "io/import/gltf/physics.h"

#include <stdlib.h>

// Whether a collider or a trigger names no geometry, and so only groups those below it into a compound.
static bool is_gatherer(const node_t *part) {
    const node_t shape = node_member(part, "shape");
    return part->json && !key_given(part, "geometry") &&
           (!shape.json || json_object_get_double(shape.json) == -1);
}

static bool claim_members(const physics_t *physics, const node_physics_t *node_physics) {
    gltf_t *gltf = physics->gltf;
    node_t members;
    if (!get_list(gltf, &node_physics->trigger, "nodes", &members)) return false;
    for (size_t i = 0; i < node_length(&members); ++i) {
        const node_t item = node_item(&members, i);
        uint32_t index = 0;
        node_physics_t member;
        if (!read_index(gltf, &item, &gltf->nodes, &index)) return false;
        get_node_physics(physics, index, &member);
        if (member.own->rank <= node_physics->own->rank || member.own->rank >= node_physics->own->end_rank ||
            !member.trigger.json)
            return refuse(physics->reader, &item, "node %lu must be a descendant that has a trigger",
                          (unsigned long)index);
        member.own->compound =
            node_physics->own->compound == NO_INDEX ? node_physics->index : node_physics->own->compound;
    }
    return true;
}

// What a node inherits from its ancestors. Each member is a node, or NO_INDEX.
typedef struct inheritance {
    uint32_t owner;     // the nearest body
    uint32_t colliders; // that which gathers colliders
    uint32_t triggers;  // that which gathers triggers without listing them, as older files do
} inheritance_t;

static uint32_t choose_owner(const node_physics_t *node_physics, const inheritance_t *above) {
    if (node_physics->motion.json) return node_physics->index;
    if (node_physics->own->moves || (!node_physics->collider.json && !node_physics->trigger.json))
        return above->owner;
    if (node_physics->collider.json)
        return above->colliders == NO_INDEX ? node_physics->index : above->colliders;
    return node_physics->own->compound == NO_INDEX ? node_physics->index : node_physics->own->compound;
}

static bool finish_owner(const physics_t *physics, uint32_t index, inheritance_t *legacies) {
    node_physics_t node_physics;
    get_node_physics(physics, index, &node_physics);
    gltf_node_t *own = node_physics.own;
    inheritance_t *legacy = &legacies[index];
    *legacy = own->parent == NO_INDEX ? (inheritance_t){NO_INDEX, NO_INDEX, NO_INDEX} : legacies[own->parent];
    if (!own->is_in_scene) return true;
    own->moves =
        node_physics.motion.json || (own->parent != NO_INDEX && physics->gltf->tree[own->parent].moves);
    if (node_physics.motion.json) legacy->triggers = NO_INDEX;
    if (node_physics.trigger.json && own->compound == NO_INDEX) own->compound = legacy->triggers;
    const uint32_t owner = choose_owner(&node_physics, legacy);
    legacy->owner = owner == index || owner == NO_INDEX ? owner : legacies[owner].owner;
    own->is_body = owner == index;
    if (is_gatherer(&node_physics.collider)) legacy->colliders = legacy->owner;
    if (is_gatherer(&node_physics.trigger) && !key_given(&node_physics.trigger, "nodes"))
        legacy->triggers = index;
    return claim_members(physics, &node_physics);
}

// Lists the nodes that are bodies, in the file's order.
static bool assign_bodies(const physics_t *physics, uint32_t *body_nodes, size_t *count) {
    const gltf_t *gltf = physics->gltf;
    inheritance_t *legacies = calloc(gltf->node_count + 1, sizeof *legacies);
    if (!legacies) return fail_memory(physics->reader->source);
    bool done = true;
    for (uint32_t rank = 0; done && rank < gltf->node_count; ++rank)
        done = finish_owner(physics, gltf->order[rank], legacies);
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
    node_physics_t node_physics;
    get_node_physics(physics, index, &node_physics);
    scene_item_t *item = &physics->reader->scene->bodies[node_physics.own->body];
    ed3_body_def def;
    ed3_body_def_init(&def);
    def.position = placement_origin(&node_physics.own->place);
    def.rotation = node_physics.own->place.rotation;
    def.angular_drag = 0;
    def.name = item->name;
    def.user_data = node_physics.own->body + 1;
    if (!read_motion_type(physics, &node_physics, &def.type)) return false;
    item->id = ed3_body_create(physics->world, &def).id;
    item->color = gltf_node_color(physics->gltf, index);
    return world_accepted(physics->reader, &node_physics.node);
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
