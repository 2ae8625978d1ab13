/* A game loop with rollback. A remote player's input comes three frames late, so the game guesses
 * it, and goes back when it has guessed wrong. It ends with the hash of a peer who never had to
 * guess. */
#include <stdio.h>
#include <stdlib.h>
#include <sward/sward.h>

#define FRAMES 240
#define LAG 3
#define SLOTS 8

static sward_error error;

static void must(sward_status status) {
    if (status != SWARD_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static sward_world *make_world(sward_walker_id *player) {
    sward_world_desc desc = sward_world_defaults();
    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_medium";
    grass.density = 4;
    sward_walker_desc walker = sward_walker_defaults();
    walker.position = (sward_vec3){50, SWARD_ON_GROUND, 50};
    walker.bend.given = true;

    sward_world *world;
    must(sward_world_create(&desc, NULL, &world, &error));
    must(sward_plants_add(world, &grass, NULL, &error));
    must(sward_walker_add(world, &walker, player, &error));
    return world;
}

/* What the remote player really pressed: a way to run, or a grenade. */
static int input_at(int64_t frame) {
    return frame % 90 == 40 ? 4 : (int)(frame / 25 % 4);
}

static void play_frame(sward_world *world, sward_walker_id player, int input) {
    static const sward_vec2 ways[] = {{4, 0}, {0, 4}, {-4, 0}, {0, -4}, {0, 0}};
    must(sward_walker_steer(world, player, ways[input], &error));
    if (input == 4) {
        sward_explosion_desc grenade = sward_explosion_defaults();
        grenade.position = (sward_vec3){55, SWARD_ON_GROUND, 50};
        grenade.ignite = true;
        must(sward_explosion_add(world, &grenade, NULL, &error));
    }
    must(sward_world_step(world, &error));
}

typedef struct Game {
    sward_world *world;
    sward_walker_id player;
    int played[FRAMES]; /* known, or guessed */
    int rollbacks;
} Game;

static void play_to(Game *game, int64_t end) {
    for (int64_t frame = sward_world_frame(game->world); frame < end; frame++) {
        must(sward_checkpoint_take(game->world, (uint32_t)(frame % SLOTS), &error));
        play_frame(game->world, game->player, game->played[frame]);
    }
}

/* The guess for later frames is that nothing changes. */
static void hear_of(Game *game, int64_t frame) {
    int64_t now = sward_world_frame(game->world);
    if (frame < 0 || game->played[frame] == input_at(frame))
        return;
    for (int64_t later = frame; later < FRAMES; later++)
        game->played[later] = input_at(frame);
    must(sward_checkpoint_restore(game->world, (uint32_t)(frame % SLOTS), &error));
    play_to(game, now);
    game->rollbacks++;
}

typedef struct Blade {
    float position[3], bend[2];
} Blade;

static size_t draw(sward_world *world, double blend) {
    static Blade blades[4096];
    sward_instances_desc view = sward_instances_defaults();
    view.buffer = blades;
    view.stride = sizeof *blades;
    view.capacity = sizeof blades / sizeof *blades;
    view.min = (sward_vec2){40, 40};
    view.max = (sward_vec2){60, 60};
    view.blend = blend;
    view.position = offsetof(Blade, position);
    view.bend = offsetof(Blade, bend);
    size_t count;
    must(sward_instances_fill(world, &view, &count, &error));
    return count;
}

/* With an argument, it leaves its input log in that file. */
int main(int count, char **arguments) {
    static Game game;
    game.world = make_world(&game.player);
    must(sward_inputs_start(game.world, SWARD_LOG_FROM_STATE, &error));
    sward_pacer pacer = sward_pacer_for(game.world);
    size_t drawn = 0;
    for (int64_t frame = 0; frame < FRAMES; drawn = draw(game.world, pacer.blend))
        for (int32_t steps = sward_pacer_advance(&pacer, 1.0 / 144); steps > 0; steps--) {
            play_to(&game, ++frame);
            hear_of(&game, frame - LAG);
        }
    for (int64_t frame = FRAMES - LAG + 1; frame < FRAMES; frame++)
        hear_of(&game, frame);

    sward_walker_id player;
    sward_world *peer = make_world(&player);
    for (int64_t frame = 0; frame < FRAMES; frame++)
        play_frame(peer, player, input_at(frame));
    bool agree = sward_world_hash(game.world) == sward_world_hash(peer);
    printf("%zu blades drawn; after %d rollbacks the peers %s\n", drawn, game.rollbacks,
           agree ? "agree" : "differ");
    if (count > 1)
        must(sward_inputs_write(game.world, arguments[1], &error));
    sward_world_destroy(peer);
    sward_world_destroy(game.world);
    return !agree;
}
