// Two peers play one game, and each hears of the other's input late. A peer guesses that the other's input
// stays as it was. When a guess proves wrong, it returns to that frame and plays on from there again.
#include <eider/eider.h>
#include <stdio.h>

enum { FRAMES = 300, HISTORY = 16 }; // no input comes later than the history is long

typedef struct input {
    int push; // -1, 0 or 1
    bool drops_ball;
} input_t;

typedef struct peer {
    int player, delay;
    ed2_world *world;
    ed2_body carts[2];
    ed2_snapshot *history[HISTORY]; // the world before each of the last frames
    input_t inputs[FRAMES][2];      // as known, or else as guessed
    int heard;                      // the other's inputs are known for the frames before this
    int rollbacks;
} peer_t;

// It stands for a player's hands.
static input_t press(int player, int frame) {
    return (input_t){(frame / (23 + 14 * player) + player) % 3 - 1, frame % 50 == 20 * player};
}

static ed2_body add_body(ed2_world *world, ed_body_type type, ed2_point position, ed2_geometry geometry) {
    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.type = type;
    body_def.position = position;
    ed2_body body = ed2_body_create(world, &body_def);

    ed2_shape_def shape_def;
    ed2_shape_def_init(&shape_def);
    shape_def.geometry = geometry;
    ed2_shape_create(world, body, &shape_def);
    return body;
}

static bool join_game(peer_t *peer) {
    peer->world = ed2_world_create(NULL, NULL);
    if (!peer->world) return false;
    add_body(peer->world, ED_STATIC, (ed2_point){0, 0}, ed2_geometry_plane());
    for (int i = 0; i < 2; ++i)
        peer->carts[i] =
            add_body(peer->world, ED_DYNAMIC, (ed2_point){2 - 4 * i, 0.5}, ed2_geometry_box((ed2_vec){2, 1}));
    for (int i = 0; i < HISTORY; ++i) {
        peer->history[i] = ed2_snapshot_create(peer->world);
        if (!peer->history[i]) return false;
    }
    return true;
}

// All that a frame does to the world follows from the world and the inputs.
static void play_frame(peer_t *peer, int frame) {
    ed2_snapshot_update(peer->world, peer->history[frame % HISTORY]);
    input_t *inputs = peer->inputs[frame];
    const int other = 1 - peer->player;
    if (frame >= peer->heard)
        inputs[other] = (input_t){frame ? peer->inputs[frame - 1][other].push : 0, false};
    for (int i = 0; i < 2; ++i) {
        ed2_body_add_force(peer->world, peer->carts[i], (ed2_vec){20.0F * (float)inputs[i].push, 0},
                           ED_ACCELERATION);
        if (!inputs[i].drops_ball) continue;
        ed2_point above = ed2_body_get_position(peer->world, peer->carts[1 - i]);
        above.y += 3;
        add_body(peer->world, ED_DYNAMIC, above, ed2_geometry_circle(0.3F));
    }
    ed2_world_step(peer->world, 1.0F / 60);
}

// Takes in the other's inputs for the frames before `arrived`. The frames before `now` have been played.
static void receive(peer_t *peer, const peer_t *sender, int arrived, int now) {
    int first_wrong = now;
    for (; peer->heard < arrived; ++peer->heard) {
        const input_t real = sender->inputs[peer->heard][sender->player];
        input_t *guess = &peer->inputs[peer->heard][sender->player];
        if ((guess->push != real.push || guess->drops_ball != real.drops_ball) && first_wrong == now)
            first_wrong = peer->heard;
        *guess = real;
    }
    if (first_wrong == now) return;
    ++peer->rollbacks;
    ed2_world_restore(peer->world, peer->history[first_wrong % HISTORY]);
    for (int frame = first_wrong; frame < now; ++frame)
        play_frame(peer, frame);
}

static void tell(const char *when, const peer_t peers[2]) {
    const bool agree = ed2_world_hash(peers[0].world) == ed2_world_hash(peers[1].world);
    printf("%s, the hashes %s.\n", when, agree ? "are the same" : "differ");
}

int main(void) {
    static peer_t peers[2] = {{.player = 0, .delay = 4}, {.player = 1, .delay = 9}};
    if (!join_game(&peers[0]) || !join_game(&peers[1])) return 1;
    for (int frame = 0; frame < FRAMES; ++frame) {
        for (int i = 0; i < 2; ++i) {
            receive(&peers[i], &peers[1 - i], frame - peers[i].delay, frame);
            peers[i].inputs[frame][i] = press(i, frame);
            play_frame(&peers[i], frame);
        }
    }
    tell("With the last inputs on their way", peers);
    for (int i = 0; i < 2; ++i)
        receive(&peers[i], &peers[1 - i], FRAMES, FRAMES);
    tell("Once they have come", peers);
    printf("The peers went back %d and %d times.\n", peers[0].rollbacks, peers[1].rollbacks);

    for (int i = 0; i < 2; ++i) {
        for (int k = 0; k < HISTORY; ++k)
            ed2_snapshot_destroy(peers[i].history[k]);
        ed2_world_destroy(peers[i].world);
    }
    return 0;
}
