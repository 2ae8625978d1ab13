/* A duel in tall grass, played by two peers in lockstep. Each peer has a world of its own. They
 * exchange only inputs, and compare state hashes after every step.
 *
 * Run it with no argument to see the match. With "crouch", "mow", "shoot" or "torch", that button
 * does nothing, and with "bug" one peer makes a call that the other does not. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/sward.h>

#define RATE 60 /* frames a second */
#define MATCH_FRAMES (16 * RATE)
#define RELOAD_FRAMES 45
#define SPEED 3          /* in m/s */
#define SIGHT_TO_AIM 0.5 /* A player who sees less than this share of the other holds fire. */

enum {
    RED,
    BLUE,
    PLAYERS
};
static const char *const player_names[PLAYERS] = {"red", "blue"};

enum {
    CROUCH = 1 << 0,
    MOW = 1 << 1,
    SHOOT = 1 << 2,
    TORCH = 1 << 3
};
static const char *const button_names[] = {"crouch", "mow", "shoot", "torch"};

/* What one player does in one frame. This is all that the peers send each other. */
typedef struct Input {
    int east, south; /* the direction to move in: -1, 0 or 1 */
    int buttons;
} Input;

typedef struct Player {
    sward_walker_id walker;
    sward_cutter_id mower; /* valid while MOW is held */
    int buttons;           /* those that were held in the previous frame */
    int64_t loaded_at;     /* the first frame in which it can shoot again */
    int mown, lit;         /* counts of plants */
    long hit_points, scorch_points, blast_points;
} Player;

typedef struct Game {
    sward_world *world;
    Player players[PLAYERS];
} Game;

static sward_error error;

static void check(sward_status status) {
    if (status != SWARD_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* All that belongs to a player has this user value, and events give it back. 0 is nobody's. */
static uint64_t user_of(int who) {
    return (uint64_t)who + 1;
}

/* Makes the level: a field with a barrel of fuel in it. Red starts outside it, and blue inside. */
static Game make_game(int threads) {
    Game game = {0};
    sward_world_desc desc = sward_world_defaults();
    desc.version = 2; /* This turns on damage events, among other things. */
    desc.rate = RATE;
    desc.max = (sward_vec2){30, 20};
    sward_host_desc host = sward_host_defaults();
    host.threads = threads;
    check(sward_world_create(&desc, &host, &game.world, &error));

    sward_wind_desc wind = sward_wind_defaults();
    wind.speed = (sward_range){5, 5};
    wind.direction = 90; /* toward the north */
    check(sward_wind_set(game.world, &wind, &error));

    sward_body_desc barrel = sward_body_defaults();
    barrel.shape = SWARD_BODY_BOX;
    barrel.size = (sward_vec3){0.6, 0.9, 0.6};
    barrel.position = (sward_vec3){16, SWARD_ON_GROUND, 8};
    barrel.fuel.given = barrel.explosion.given = true;
    barrel.fuel.burn_time = 1;
    barrel.explosion.size = 2;
    check(sward_body_add(game.world, &barrel, NULL, &error));

    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_large";
    grass.density = 8;
    grass.area = (sward_area){.kind = SWARD_AREA_RECT, .rect = {10, 0, 30, 20}};
    check(sward_plants_add(game.world, &grass, NULL, &error));

    for (int who = 0; who < PLAYERS; who++) {
        sward_walker_desc walker = sward_walker_defaults();
        walker.name = player_names[who];
        walker.position = (sward_vec3){who == RED ? 8 : 19, SWARD_ON_GROUND, 10};
        walker.height = 1.6; /* It crouches to 0.96 m, just under the grass. */
        walker.wind_scale = 0;
        walker.user = user_of(who);
        check(sward_walker_add(game.world, &walker, &game.players[who].walker, &error));
    }
    return game;
}

/* Returns the point at `share` of a player's current height. */
static sward_vec3 point_on(const Game *game, int who, double share) {
    sward_walker_info walker = sward_walker_info_defaults();
    check(sward_walker_info_get(game->world, game->players[who].walker, &walker, &error));
    walker.position.y += share * walker.height;
    return walker.position;
}

/* A cutter is swept from where it last was, so a mower that follows its player misses nothing. */
static void mow(Game *game, int who, bool is_on) {
    Player *player = &game->players[who];
    bool was_on = player->buttons & MOW;
    sward_cutter_desc mower = sward_cutter_defaults();
    mower.position = point_on(game, who, 0);
    mower.radius = 1.2;
    mower.user = user_of(who);
    if (is_on && was_on)
        check(sward_cutter_update(game->world, player->mower, &mower, &error));
    else if (is_on)
        check(sward_cutter_add(game->world, &mower, &player->mower, &error));
    else if (was_on)
        check(sward_cutter_remove(game->world, player->mower, &error));
}

/* Shoots from the eyes at the other player's chest, unless that is hidden. */
static void shoot(Game *game, int who) {
    Player *player = &game->players[who];
    int64_t frame = sward_world_frame(game->world);
    sward_segment aim = {point_on(game, who, 0.95), point_on(game, !who, 0.7)};
    if (frame < player->loaded_at || sward_visibility(game->world, aim) < SIGHT_TO_AIM)
        return;
    player->loaded_at = frame + RELOAD_FRAMES;

    const double flight_time = 0.1;
    sward_projectile_desc shot = sward_projectile_defaults();
    shot.position = aim.from;
    shot.velocity.x = (aim.to.x - aim.from.x) / flight_time;
    shot.velocity.y = (aim.to.y - aim.from.y) / flight_time;
    shot.velocity.z = (aim.to.z - aim.from.z) / flight_time;
    shot.gravity_scale = 0;
    shot.owner = player_names[who];
    shot.user = user_of(who);
    check(sward_projectile_add(game->world, &shot, NULL, &error));
}

/* Lights the grass a few steps downwind. The fire names the player however far it spreads. */
static void torch(Game *game, int who) {
    sward_vec3 foot = point_on(game, who, 0);
    sward_area spot = {.kind = SWARD_AREA_CIRCLE, .circle = {foot.x, foot.z - 3, 1}};
    sward_act_desc act = sward_act_defaults();
    act.act = SWARD_ACT_IGNITE;
    act.cause_table = SWARD_LIST_WALKERS;
    act.cause_id = game->players[who].walker.value;
    check(sward_plants_act_in_area(game->world, &act, spot, NULL, &error));
}

/* Credits an event to the player who caused it, if any did. */
static void score(Game *game, const sward_event *event) {
    /* The subject of a hit is the shot. That of any other event is the victim. */
    bool is_hit = event->type == SWARD_EVENT_HIT;
    uint64_t culprit = is_hit ? event->user : event->other_user;
    uint64_t victim = is_hit ? event->other_user : event->user;
    sward_list victim_table = is_hit ? event->other_table : event->table;
    if (culprit == 0)
        return;
    Player *player = &game->players[culprit - 1];

    if (victim_table == SWARD_LIST_PLANTS) {
        player->mown += event->type == SWARD_EVENT_CUT;
        player->lit += event->type == SWARD_EVENT_IGNITE;
    } else if (victim_table == SWARD_LIST_BODIES && event->type == SWARD_EVENT_IGNITE) {
        /* The barrel now belongs to whoever lit it, and so will its blast. */
        check(sward_user_set(game->world, event->table, event->id, culprit, &error));
    } else if (victim_table == SWARD_LIST_WALKERS && victim != culprit) {
        if (is_hit)
            player->hit_points += 25;
        else if (event->type == SWARD_EVENT_SCORCH) /* seconds in the flames */
            player->scorch_points += (long)(event->strength * 60 + 0.5);
        else if (event->type == SWARD_EVENT_BLAST) /* impulse per area, in Pa s */
            player->blast_points += (long)(event->strength + 0.5);
    }
}

/* Plays one frame. Every peer does exactly this, with the same inputs. */
static void play_frame(Game *game, const Input inputs[PLAYERS]) {
    for (int who = 0; who < PLAYERS; who++) {
        Player *player = &game->players[who];
        Input input = inputs[who];
        sward_vec2 velocity = {SPEED * input.east, SPEED * input.south};
        sward_deed stance = input.buttons & CROUCH ? SWARD_CROUCH : SWARD_STAND;
        check(sward_walker_steer(game->world, player->walker, velocity, &error));
        check(sward_walker_act(game->world, player->walker, stance, &error));
        mow(game, who, input.buttons & MOW);
        if (input.buttons & SHOOT)
            shoot(game, who);
        if (input.buttons & TORCH && !(player->buttons & TORCH))
            torch(game, who);
        player->buttons = input.buttons;
    }
    check(sward_world_step(game->world, &error));
    sward_event event = sward_event_defaults();
    for (size_t i = 0; sward_event_at(game->world, i, &event); i++)
        score(game, &event);
}

static long points(const Game *game, int who) {
    const Player *player = &game->players[who];
    return player->hit_points + player->scorch_points + player->blast_points;
}

/* What the peers compare: all of the world that can affect play, and the game's own score. */
static uint64_t checksum(const Game *game) {
    uint64_t hash = sward_state_hash(game->world);
    for (int who = 0; who < PLAYERS; who++)
        hash = sward_run_hash(hash, (uint64_t)points(game, who));
    return hash;
}

/* A script stands in for the two controllers. An input is held until that player's next one. */
static const struct Cue {
    int frame, who;
    Input input;
    const char *story;
} script[] = {
    {0, BLUE, {0, 0, CROUCH}, "crouches in the tall grass"},
    {30, RED, {0, 0, SHOOT}, "looks for a shot"},
    {120, RED, {1, 0, MOW}, "mows a lane into the field"},
    {318, RED, {-1, 0, 0}, "backs off"},
    {390, RED, {0, 0, SHOOT}, "looks down the lane"},
    {480, BLUE, {0, 1, CROUCH}, "creeps away upwind"},
    {600, BLUE, {0, 0, CROUCH | TORCH}, "sets the grass alight"},
    {660, RED, {1, 1, 0}, "gives chase"},
    {700, RED, {0, 0, 0}, "stops in the path of the fire"},
};

static void follow_script(const Game *game, int broken_buttons, Input inputs[PLAYERS]) {
    for (const struct Cue *cue = script; cue < script + sizeof script / sizeof *script; cue++) {
        if (cue->frame != sward_world_frame(game->world))
            continue;
        inputs[cue->who] = cue->input;
        inputs[cue->who].buttons &= ~broken_buttons;
        printf("%4.1f s %4ld : %-4ld %s %s\n", sward_world_time(game->world), points(game, RED),
               points(game, BLUE), player_names[cue->who], cue->story);
    }
}

static void print_result(const Game *game) {
    for (int who = 0; who < PLAYERS; who++) {
        const Player *player = &game->players[who];
        printf("%s mowed %d plants, lit %d, and scored %ld: %ld by shots, %ld by flames and %ld by "
               "blasts\n",
               player_names[who], player->mown, player->lit, points(game, who), player->hit_points,
               player->scorch_points, player->blast_points);
    }
}

int main(int argc, char **argv) {
    const char *option = argc > 1 ? argv[1] : "";
    bool has_bug = strcmp(option, "bug") == 0;
    int broken_buttons = 0;
    for (size_t i = 0; i < sizeof button_names / sizeof *button_names; i++)
        broken_buttons |= (strcmp(option, button_names[i]) == 0) << i;
    if (argc > 1 && !has_bug && broken_buttons == 0) {
        fprintf(stderr, "usage: duel [crouch | mow | shoot | torch | bug]\n");
        return 2;
    }

    /* The peers may differ in show. One has more threads, and a camera that parts the grass. */
    Game ours = make_game(1), theirs = make_game(3);
    sward_bender_desc camera = sward_bender_defaults();
    camera.position = (sward_vec3){17, SWARD_ON_GROUND, 10};
    camera.radius = 8;
    check(sward_bender_add(theirs.world, &camera, NULL, &error));

    Input inputs[PLAYERS] = {{0, 0, 0}, {0, 0, 0}};
    bool agree = true;
    for (int frame = 1; frame <= MATCH_FRAMES && agree; frame++) {
        /* A real game would send its own player's input here, and wait for the other's. */
        follow_script(&ours, broken_buttons, inputs);
        if (has_bug && frame == 200) /* One wet blade among thousands is enough. */
            check(sward_plant_act(theirs.world, 0, SWARD_ACT_WET, &error));
        play_frame(&ours, inputs);
        play_frame(&theirs, inputs);
        agree = checksum(&ours) == checksum(&theirs);
    }

    print_result(&ours);
    bool look_alike = sward_world_hash(ours.world) == sward_world_hash(theirs.world);
    printf("%s at frame %d, and the two worlds look %s\n", agree ? "in sync" : "DESYNC",
           (int)sward_world_frame(ours.world), look_alike ? "alike" : "different");
    sward_world_destroy(ours.world);
    sward_world_destroy(theirs.world);
    return !agree;
}
