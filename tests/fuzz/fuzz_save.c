// Loads a save whose checksum has been corrected, and plays on in the world that comes of it.
#include "fuzz/fuzz.h"
#include "math/math.h"
#include "support/save_editor.h"

enum { MOST_BODIES = 64 };

static void ignore(void *context, const ed_error *error) {
    (void)context;
    (void)error;
}

static void check_reloads(edn_world *world) {
    static uint8_t bytes[1 << 20];
    const uint64_t hash = edn_world_hash(world);
    const size_t size = edn_world_save_bytes(world, bytes, sizeof bytes);
    if (!size || size > sizeof bytes) return;
    const ed_status status = edn_world_load_bytes(world, bytes, size);
    REQUIRE(status == ED_ERROR_OUT_OF_MEMORY || (status == ED_OK && edn_world_hash(world) == hash));
}

static void look_at(const edn_world *world, edn_body body) {
    const point_t position = edn_body_get_position(world, body);
    edn_contact contacts[4];
    edn_hit hit;
    edn_body_get_contacts(world, body, contacts, COUNT_OF(contacts));
    edn_body_get_immersion(world, body);
    edn_boomerang_get_phase(world, body);
    edn_character_get_state(world, body);
    edn_world_raycast(world, point_add(position, vec_splat(1)), vec_splat(-2), NULL, &hit);
}

static void play(edn_world *world) {
    edn_body bodies[MOST_BODIES];
    const size_t found = edn_world_get_bodies(world, bodies, MOST_BODIES);
    const size_t count = found < MOST_BODIES ? found : MOST_BODIES;
    edn_world_step(world, 1.0F / 60);
    for (size_t i = 0; i < count; ++i) {
        look_at(world, bodies[i]);
        edn_body_wake(world, bodies[i]);
    }
    edn_world_step(world, 1.0F / 60);
    for (size_t i = 0; i < count; i += 2)
        edn_body_destroy(world, bodies[i]);
    edn_world_step(world, 1.0F / 60);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *sealed = malloc(size ? size : 1);
    REQUIRE(sealed);
    memcpy(sealed, bytes, size);
    if (size >= SECTIONS_AT + 4) update_save_checksum(sealed, size);
    size_t held = 0;
    edn_world_def def;
    edn_world_def_init(&def);
    def.allocator = fuzz_allocator(&held);
    def.diagnostic = ignore;
    edn_world *world = edn_world_create(&def, NULL);
    const uint64_t before = edn_world_hash(world);
    if (edn_world_load_bytes(world, sealed, size) == ED_OK) {
        REQUIRE(size > SECTIONS_AT && edn_world_validate(world) == ED_OK);
        if (word_at(sealed, size - 4) % 8 == 0) check_reloads(world);
        play(world);
    } else {
        REQUIRE(edn_world_hash(world) == before);
    }
    edn_world_destroy(world);
    free(sealed);
    REQUIRE(held == 0);
    return 0;
}

// ---- Mutation

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

// Nearly any edit that moves bytes breaks a section, so most change a value in place: to a float from an end
// of a range, a small number, or a word from nearby.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    static const float floats[] = {0,    -0.0F, 1,     -1,    1e-30F, 1e-9F,    1e-4F, 1e3F,
                                   1e6F, -1e6F, 1e15F, 3e38F, -3e38F, INFINITY, NAN};
    uint64_t random = seed * 0x9E3779B97F4A7C15U >> 8;
    const uint64_t kind = random % 8;
    if (kind == 0 || size < SECTIONS_AT + 64) return LLVMFuzzerMutate(bytes, size, most);
    const size_t at = CACHE_EPOCH_AT + (random >> 24) % (size - CACHE_EPOCH_AT - 4);
    random = random >> 3 & 0xFFFF;
    if (kind < 4) memcpy(bytes + at, &floats[random % COUNT_OF(floats)], sizeof *floats);
    if (kind == 4) bytes[at] = (uint8_t)(random % 40);
    if (kind == 5) bytes[at] ^= (uint8_t)(1U << random % 8);
    if (kind == 6) bytes[at] = (uint8_t)(random >> 4);
    if (kind == 7) memmove(bytes + at, bytes + at - at % (1 + random % 256), 4);
    return size;
}
