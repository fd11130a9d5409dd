// Topple: throw balls until every crate has fallen off the table.
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <eider/eider2d.h>

enum { WIDTH = 960, HEIGHT = 540, PIXELS_PER_METRE = 40 };
enum { SCENERY, PIT, CRATE, BALL }; // each body's user data

static const ed2_point hand = {-9, 1};

typedef struct game {
    ed2_world *world;
    int crates, throws;
} game_t;

static ed2_body add(game_t *game, int kind, ed2_geometry geometry, ed2_point position) {
    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.type = kind == CRATE || kind == BALL ? ED_DYNAMIC : ED_STATIC;
    body_def.position = position;
    body_def.user_data = (uint64_t)kind;
    const ed2_body body = ed2_body_create(game->world, &body_def);

    ed2_shape_def shape_def;
    ed2_shape_def_init(&shape_def);
    shape_def.geometry = geometry;
    shape_def.density = kind == BALL ? 60 : 10;
    if (kind == PIT) shape_def.response = ED_RESPONSE_TRIGGER;
    ed2_shape_create(game->world, body, &shape_def);
    return body;
}

static void start(game_t *game) {
    ed2_world_destroy(game->world);
    *game = (game_t){.world = ed2_world_create(NULL, NULL)};
    add(game, SCENERY, ed2_geometry_box((ed2_vec){6, 0.5F}), (ed2_point){5, -2.25});
    add(game, PIT, ed2_geometry_plane(), (ed2_point){0, -9});
    for (int row = 0; row < 5; ++row)
        for (int column = 0; column < 5 - row; ++column, ++game->crates) {
            const ed2_point place = {2.8 + 1.1 * column + 0.55 * row, row - 1.5};
            add(game, CRATE, ed2_geometry_box((ed2_vec){1, 1}), place);
        }
}

static void throw_towards(game_t *game, int pixel_x, int pixel_y) {
    const double x = (pixel_x - WIDTH / 2.0) / PIXELS_PER_METRE;
    const double y = (HEIGHT / 2.0 - pixel_y) / PIXELS_PER_METRE;
    const ed2_vec velocity = {1.5F * (float)(x - hand.x), 1.5F * (float)(y - hand.y)};
    const ed2_body ball = add(game, BALL, ed2_geometry_circle(0.4F), hand);
    ed2_body_add_force(game->world, ball, velocity, ED_VELOCITY_CHANGE);
    ++game->throws;
}

static void step(game_t *game, float time_step) {
    ed2_world_step(game->world, time_step);
    size_t count = 0;
    const ed2_trigger_event *events = ed2_world_get_trigger_events(game->world, &count);
    for (size_t i = 0; i < count; ++i) {
        if (events[i].type != ED_EVENT_ENTER) continue;
        const ed2_collider fallen = events[i].overlap.visitor;
        if (fallen.body_user_data == CRATE) --game->crates;
        ed2_body_destroy(game->world, fallen.body);
    }
}

static void draw_line(void *renderer, ed2_vec a, ed2_vec b, uint32_t rgba) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgba >> 24), (Uint8)(rgba >> 16), (Uint8)(rgba >> 8), 255);
    SDL_RenderDrawLineF(renderer, WIDTH / 2.0F + a.x * PIXELS_PER_METRE,
                        HEIGHT / 2.0F - a.y * PIXELS_PER_METRE, WIDTH / 2.0F + b.x * PIXELS_PER_METRE,
                        HEIGHT / 2.0F - b.y * PIXELS_PER_METRE);
}

static void draw(const game_t *game, SDL_Window *window, SDL_Renderer *renderer) {
    SDL_SetRenderDrawColor(renderer, 20, 24, 32, 255);
    SDL_RenderClear(renderer);
    ed2_draw_def def;
    ed2_draw_def_init(&def);
    def.line = draw_line;
    def.context = renderer;
    ed2_world_draw(game->world, &def);
    const ed2_geometry ball = ed2_geometry_circle(0.4F);
    ed2_geometry_draw(&ball, (ed2_pose){hand, ed2_rot_identity()}, 0xFFFFFFFF, &def, NULL);
    SDL_RenderPresent(renderer);

    char title[64];
    SDL_snprintf(title, sizeof title, "Throws: %d. Crates: %d. %s", game->throws, game->crates,
                 game->crates ? "Click to throw" : "You win! R restarts");
    SDL_SetWindowTitle(window, title);
}

// False once the window is closed.
static bool take_input(game_t *game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_MOUSEBUTTONDOWN) throw_towards(game, event.button.x, event.button.y);
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_r) start(game);
    }
    return true;
}

int main(void) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer)) {
        SDL_Log("There is no window: %s", SDL_GetError());
        return 1;
    }
    game_t game = {0};
    start(&game);
    ed_stepper stepper = ed_stepper_make(1.0F / 60);
    for (Uint32 then = SDL_GetTicks(); take_input(&game); SDL_Delay(8)) {
        const Uint32 now = SDL_GetTicks();
        for (int steps = ed_stepper_advance(&stepper, (now - then) / 1000.0, NULL); steps > 0; --steps)
            step(&game, stepper.time_step);
        then = now;
        draw(&game, window, renderer);
    }
    ed2_world_destroy(game.world);
    SDL_Quit();
    return 0;
}
