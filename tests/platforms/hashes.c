// `hashes_3d FIXTURE` plays scenes that between them use every feature, and prints a digest of each, for
// scripts/same-bits.sh to compare between builds. It fails if a kernel path, a thread count or the host's
// flushing of denormals changes one.
#include "support/digest.h"
#include "support/float_mode.h"
#include "support/scenes/save_scene.h"
#include "support/scenes/solver_scenes.h"

#include <inttypes.h>

enum { MOST_THREADS = 8, SOLVER_SCENE_STEPS = 20 };

static const char *fixture;

static uint64_t finish(edn_world *world, uint64_t digest) {
    const size_t size = edn_world_save_bytes(world, NULL, 0);
    uint8_t *save = malloc(size);
    assert_int_equal(edn_world_save_bytes(world, save, size), size);
    digest_bytes(&digest, save, size);
    free(save);
    DIGEST(&digest, uint64_t, world_fingerprint(world));
    edn_world_destroy(world);
    return digest;
}

static uint64_t play_save_scene(edn_world_def def) {
    edn_world *world = save_scene_create(def);
    return finish(world, save_scene_play(world).digest);
}

// The file is from another platform. It goes through a file of this one too.
static uint64_t play_fixture(edn_world_def def) {
    static const char path[] = "partie-sauvegardée-" DIM_EXPANDED_STRING(ED_DIM) "d.eider";
    edn_world *world = edn_world_create(&def, NULL);
    assert_int_equal(edn_world_load_file(world, fixture), ED_OK);
    assert_int_equal(edn_world_save_file(world, path), ED_OK);
    assert_int_equal(edn_world_load_file(world, path), ED_OK);
    edn_world_set_contact_hook(world, sample_contact_hook, NULL);
    save_scene_check(world);
    return finish(world, save_scene_play(world).digest);
}

// It is large enough for threads to share.
static uint64_t play_solver_scenes(edn_world_def def) {
    edn_world *world = edn_world_create(&def, NULL);
    edn_hull *hull = lumpy_hull(1, NULL, NULL);
    solver_scene_add_ground(world);
    solver_scene_add_everything(world, hull);
    edn_hull_release(hull);
    uint64_t digest = 0;
    random_t random = {5};
    for (int i = 0; i < SOLVER_SCENE_STEPS; ++i) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        digest_events(&digest, world);
        digest_queries(&digest, world, &random, 12);
    }
    return finish(world, digest);
}

static uint64_t play_denormals(edn_world_def def) {
    def.gravity = (vec_t){.y = -1e-36F};
    edn_world *world = edn_world_create(&def, NULL);
    const edn_body mote = add_body_with(world, make_body_def(ED_DYNAMIC, place(0, 0, 0)), ball(1));
    edn_body_add_force(world, mote, (vec_t){.x = 1e-36F}, ED_IMPULSE);
    const uint64_t pushed = edn_world_hash(world);
    edn_world_step(world, STEP);
    return finish(world, pushed);
}

typedef struct scene {
    const char *name;
    uint64_t (*play)(edn_world_def def);
    int most_threads;
} scene_t;

static uint64_t play_on(const scene_t *scene, ed_simd simd, int threads, bool flushes) {
    edn_world_def def = make_world_def(NULL, NULL);
    def.simd = simd;
    def.thread_count = threads;
    fenv_t usual;
    fegetenv(&usual);
    if (flushes) host_flush_denormals();
    const uint64_t mode = host_read_mode();
    const uint64_t digest = scene->play(def);
    assert_int_equal(host_read_mode(), mode);
    fesetenv(&usual);
    return digest;
}

static void expect(uint64_t digest, const scene_t *scene, ed_simd simd, int threads, bool flushes) {
    if (play_on(scene, simd, threads, flushes) == digest) return;
    fail_msg("%s differs on %s with %d threads%s", scene->name, ed_simd_name(simd), threads,
             flushes ? ", flushing denormals" : "");
}

static uint64_t play_every_way(const scene_t *scene) {
    const uint64_t digest = play_on(scene, ED_SIMD_SCALAR, 1, false);
    for (ed_simd simd = ED_SIMD_SCALAR; simd <= ED_SIMD_WASM; ++simd)
        if (ed_simd_available(simd)) expect(digest, scene, simd, 2, true);
    for (int threads = 1; threads <= scene->most_threads; ++threads)
        expect(digest, scene, ED_SIMD_AUTO, threads, false);
    return digest;
}

int main(int count, char **arguments) {
    static const scene_t scenes[] = {{"save_scene", play_save_scene, 1},
                                     {"fixture", play_fixture, 1},
                                     {"solver_scenes", play_solver_scenes, MOST_THREADS},
                                     {"denormals", play_denormals, 1}};
    if (count != 2) fail_msg("usage: %s FIXTURE", arguments[0]);
    fixture = arguments[1];
    for (ed_simd simd = ED_SIMD_SCALAR; simd <= ED_SIMD_WASM; ++simd)
        if (ed_simd_available(simd)) fprintf(stderr, "%s ", ed_simd_name(simd));
    fputs("kernels\n", stderr);
    for (size_t i = 0; i < COUNT_OF(scenes); ++i)
        printf("%dD %s %016" PRIx64 "\n", DIM, scenes[i].name, play_every_way(&scenes[i]));
    return 0;
}
