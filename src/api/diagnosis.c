// The reasons that two bodies do not collide. They mirror the tests in shapes_may_collide, and a test checks
// that the two agree.
#include "api/diagnosis.h"

#include "world/joints.h"
#include "world/labels.h"
#include "world/pairs.h"
#include "world/shapes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Names are cut short, so that every cause fits in the text.
enum { MAX_NAME = 28 };

typedef struct diagnosis {
    const world_t *world;
    uint32_t bodies[2];
    uint32_t shapes[2]; // NO_INDEX if either body has none
    char names[2][MAX_NAME + 8];
    edn_explanation result;
} diagnosis_t;

// ---- Words

// Returns how much of a UTF-8 text fits in `room` bytes without splitting a character.
static size_t whole_characters(const char *text, size_t room) {
    size_t length = strlen(text);
    if (length <= room) return length;
    for (length = room; length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U;)
        --length;
    return length;
}

static void write_name(diagnosis_t *diagnosis, int side) {
    const char *name = body_label(diagnosis->world, diagnosis->bodies[side], LABEL_NAME);
    const size_t length = whole_characters(name, MAX_NAME);
    char *to = diagnosis->names[side];
    if (*name) {
        (void)snprintf(to, sizeof diagnosis->names[side], "\"%.*s%s\"", (int)length, name,
                       name[length] ? "..." : "");
    } else {
        (void)snprintf(to, sizeof diagnosis->names[side], "Body %c", side ? 'B' : 'A');
    }
}

// Adds a sentence. The first that has a verdict settles it.
static void say(diagnosis_t *diagnosis, ed_verdict verdict, const char *format, ...) PRINTF_LIKE(3, 4);
static void say(diagnosis_t *diagnosis, ed_verdict verdict, const char *format, ...) {
    edn_explanation *result = &diagnosis->result;
    if (result->verdict == ED_VERDICT_UNKNOWN) result->verdict = verdict;
    char sentence[sizeof result->text] = " ";
    const size_t used = strlen(result->text);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(sentence + (used ? 1 : 0), sizeof sentence - 1, format, values);
    va_end(values);
    memcpy(result->text + used, sentence, whole_characters(sentence, sizeof result->text - 1 - used));
}

// Writes a phrase such as "layers 0, 2 and 5", or of many, the first three and how many more.
static void write_layers(uint64_t layers, char *to, size_t size) {
    int found[ED_LAYER_COUNT];
    int count = 0;
    for (int layer = 0; layer < ED_LAYER_COUNT; ++layer) {
        if (layers >> layer & 1U) found[count++] = layer;
    }
    switch (count) {
    case 0: (void)snprintf(to, size, "no layer"); break;
    case 1: (void)snprintf(to, size, "layer %d", found[0]); break;
    case 2: (void)snprintf(to, size, "layers %d and %d", found[0], found[1]); break;
    case 3: (void)snprintf(to, size, "layers %d, %d and %d", found[0], found[1], found[2]); break;
    default:
        (void)snprintf(to, size, "layers %d, %d, %d and %d more", found[0], found[1], found[2], count - 3);
    }
}

// ---- The two shapes to speak of

static bool can_be_measured(const world_t *world, uint32_t a, uint32_t b) {
    return shape_is_bounded_and_convex(world, a) || shape_is_bounded_and_convex(world, b);
}

static bool shapes_collide(const world_t *world, uint32_t a, uint32_t b) {
    return shape_is_solid(world, a) && shape_is_solid(world, b) && shapes_may_collide(world, a, b);
}

// Returns whether two shapes touch. Resting shapes may be slightly apart or overlapping, so a touching
// contact counts too, unless one of them has been moved away since.
static bool shapes_touch(const world_t *world, uint32_t a, uint32_t b, float distance) {
    if (distance <= 0) return true;
    const uint32_t pair = pair_find(world, a, b);
    return pair != NO_INDEX && pair_is_touching(world, pair) &&
           distance <= world->shapes.collision.data[a].margin;
}

// Shapes that collide now come first, then those that pass through each other, then those that could collide.
static int rank_shapes(const world_t *world, uint32_t a, uint32_t b, float distance) {
    const bool touch = shapes_touch(world, a, b, distance);
    return (touch ? 2 : 0) + (shapes_collide(world, a, b) ? 1 : 0);
}

static void choose_shapes(diagnosis_t *diagnosis) {
    const world_t *world = diagnosis->world;
    int best_rank = -1;
    FOR_EACH_SHAPE(a, world, diagnosis->bodies[0]) {
        FOR_EACH_SHAPE(b, world, diagnosis->bodies[1]) {
            const bool is_measured = can_be_measured(world, a, b);
            const float distance = is_measured ? shapes_distance(world, a, b) : 0;
            const int rank = is_measured ? 1 + rank_shapes(world, a, b, distance) : 0;
            if (rank < best_rank || (rank == best_rank && distance >= diagnosis->result.distance)) continue;
            best_rank = rank;
            diagnosis->result.distance = distance;
            diagnosis->shapes[0] = a;
            diagnosis->shapes[1] = b;
        }
    }
}

// ---- Causes

static void explain_by_absence(diagnosis_t *diagnosis) {
    const body_store_t *bodies = &diagnosis->world->bodies;
    for (int side = 0; side < 2; ++side) {
        if (!bodies->statuses.data[diagnosis->bodies[side]].enabled)
            say(diagnosis, ED_VERDICT_DISABLED, "%s is disabled.", diagnosis->names[side]);
    }
    for (int side = 0; side < 2; ++side) {
        if (!bodies->infos.data[diagnosis->bodies[side]].shapes.count)
            say(diagnosis, ED_VERDICT_NO_SHAPES, "%s has no shapes.", diagnosis->names[side]);
    }
}

static void explain_by_filters(diagnosis_t *diagnosis) {
    const shape_proxy_t *proxies = diagnosis->world->shapes.proxies.data;
    const ed_filter *filters[2] = {&proxies[diagnosis->shapes[0]].filter,
                                   &proxies[diagnosis->shapes[1]].filter};
    if (filters_collide(filters[0], filters[1])) return;
    if (filters[0]->group && filters[0]->group == filters[1]->group) {
        say(diagnosis, ED_VERDICT_FILTERED, "Both are in group %d, and a negative group never meets itself.",
            (int)filters[0]->group);
        return;
    }
    for (int side = 0; side < 2; ++side) {
        if (filters[side]->belongs_to & filters[1 - side]->collides_with) continue;
        char layers[48];
        write_layers(filters[side]->belongs_to, layers, sizeof layers);
        say(diagnosis, ED_VERDICT_FILTERED, "%s is on %s, so the filter of %s leaves it out.",
            diagnosis->names[side], layers, diagnosis->names[1 - side]);
    }
}

static void explain_by_responses(diagnosis_t *diagnosis) {
    const shape_proxy_t *proxies = diagnosis->world->shapes.proxies.data;
    for (int side = 0; side < 2; ++side) {
        if (proxies[diagnosis->shapes[side]].response == ED_RESPONSE_NONE)
            say(diagnosis, ED_VERDICT_NO_RESPONSE, "%s has no response: only queries see it.",
                diagnosis->names[side]);
    }
    for (int side = 0; side < 2; ++side) {
        if (proxies[diagnosis->shapes[side]].response == ED_RESPONSE_TRIGGER)
            say(diagnosis, ED_VERDICT_TRIGGER, "%s is a trigger, which pushes nothing.",
                diagnosis->names[side]);
    }
}

static const char *feature_reason(const world_t *world, uint32_t body) {
    FOR_EACH_FEATURE(item, world) {
        const char *reason = item->feature->explain ? item->feature->explain(item->context, body) : NULL;
        if (reason) return reason;
    }
    return NULL;
}

static void explain_by_bodies(diagnosis_t *diagnosis) {
    static const char *const types[] = {[ED_KINEMATIC] = "kinematic", [ED_STATIC] = "static"};
    const world_t *world = diagnosis->world;
    const uint32_t *bodies = diagnosis->bodies;
    const bool has_dynamic = body_is_dynamic(world, bodies[0]) || body_is_dynamic(world, bodies[1]);
    const int special = feature_reason(world, bodies[0]) ? 0 : 1;
    const char *reason = feature_reason(world, bodies[special]);
    if (!has_dynamic && reason) {
        say(diagnosis, ED_VERDICT_UNKNOWN, "%s %s.", diagnosis->names[special], reason);
    } else if (!has_dynamic) {
        say(diagnosis, ED_VERDICT_BODY_TYPES, "Neither is dynamic: %s is %s and %s is %s.",
            diagnosis->names[0], types[body_type(world, bodies[0])], diagnosis->names[1],
            types[body_type(world, bodies[1])]);
    }
    if (joints_disable_collision(world, bodies[0], bodies[1]))
        say(diagnosis, ED_VERDICT_JOINTED, "A joint links them, without collide_connected.");
    if (feature_disables_collision(world, bodies[0], bodies[1]))
        say(diagnosis, ED_VERDICT_RAGDOLL,
            "They are bones of one ragdoll that are neighbours, overlap in its rest pose, or have no "
            "self_collision.");
    for (int side = 0; side < 2; ++side) {
        if (world->bodies.statuses.data[bodies[side]].ignored_body == bodies[1 - side])
            say(diagnosis, ED_VERDICT_THROWN, "%s is a boomerang in flight, and passes through its thrower.",
                diagnosis->names[side]);
    }
}

// If no cause has been found, this is the verdict.
static void explain_by_distance(diagnosis_t *diagnosis) {
    const uint32_t *shapes = diagnosis->shapes;
    const double distance = (double)diagnosis->result.distance;
    if (diagnosis->result.verdict != ED_VERDICT_UNKNOWN) {
        if (!can_be_measured(diagnosis->world, shapes[0], shapes[1])) return;
        say(diagnosis, ED_VERDICT_UNKNOWN,
            distance < 0 ? "They overlap by %.4g m." : "They are %.4g m apart.", fabs(distance));
    } else if (shapes_touch(diagnosis->world, shapes[0], shapes[1], diagnosis->result.distance)) {
        say(diagnosis, ED_VERDICT_TOUCHING, "%s and %s are touching, and collide.", diagnosis->names[0],
            diagnosis->names[1]);
        if (distance < 0) say(diagnosis, ED_VERDICT_UNKNOWN, "They overlap by %.4g m.", -distance);
    } else {
        say(diagnosis, ED_VERDICT_APART, "%s and %s are %.4g m apart, and would collide if they met.",
            diagnosis->names[0], diagnosis->names[1], distance);
    }
}

// One-way materials and the pre-solve hook depend on how the shapes meet, so they are no verdict.
static void explain_by_exceptions(diagnosis_t *diagnosis) {
    const world_t *world = diagnosis->world;
    bool calls_hook = false;
    for (int side = 0; side < 2; ++side) {
        const shape_collision_t *collision = &world->shapes.collision.data[diagnosis->shapes[side]];
        calls_hook |= collision->calls_hook;
        if (collision->is_one_way)
            say(diagnosis, ED_VERDICT_UNKNOWN,
                "%s has a one-way material, which stops only what comes from its side.",
                diagnosis->names[side]);
    }
    if (calls_hook && world->contact_hook)
        say(diagnosis, ED_VERDICT_UNKNOWN, "The contact hook may change or drop their contacts.");
}

static void explain_by_sleep(diagnosis_t *diagnosis) {
    const world_t *world = diagnosis->world;
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = diagnosis->bodies[side];
        if (body_type(world, body) == ED_DYNAMIC && world->bodies.statuses.data[body].enabled &&
            !body_is_awake(world, body))
            say(diagnosis, ED_VERDICT_UNKNOWN, "%s is asleep.", diagnosis->names[side]);
    }
}

edn_explanation explain_bodies(const world_t *world, uint32_t body_a, uint32_t body_b) {
    diagnosis_t diagnosis = {.world = world, .bodies = {body_a, body_b}, .shapes = {NO_INDEX, NO_INDEX}};
    write_name(&diagnosis, 0);
    write_name(&diagnosis, 1);
    if (body_a == body_b) {
        say(&diagnosis, ED_VERDICT_SAME_BODY, "%s is given twice, and a body's shapes never meet each other.",
            diagnosis.names[0]);
        return diagnosis.result;
    }
    choose_shapes(&diagnosis);
    const bool has_shapes = diagnosis.shapes[0] != NO_INDEX;
    explain_by_absence(&diagnosis);
    if (has_shapes) {
        diagnosis.result.a = shape_handle(world, diagnosis.shapes[0]);
        diagnosis.result.b = shape_handle(world, diagnosis.shapes[1]);
        explain_by_filters(&diagnosis);
        explain_by_responses(&diagnosis);
    }
    explain_by_bodies(&diagnosis);
    if (has_shapes) {
        explain_by_distance(&diagnosis);
        explain_by_exceptions(&diagnosis);
    }
    explain_by_sleep(&diagnosis);
    return diagnosis.result;
}
