/* A fire on the prairie, far from its view, and what its scar costs to keep. */
#include "bench.h"

#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>

#define PRAIRIE "tests/bench/prairie.json"
#define BURNT_PLANTS 20e6

/* A fire's cost follows its plants and not its steps, so a low rate only saves on sway. */
#define RATE "rate=2"

/* The untiled field is 1,000 m by 500 m, and has two million plants. */
#define FIELD_BURNT_PLANTS 300e3
#define FIELD_ROUNDS 3

#define ROUNDS 5

typedef struct Blaze {
    sward_world *world;
    double burnt, seconds;
} Blaze;

static void burn_until(Blaze *burn, double burnt) {
    sward_event event = sward_event_defaults();
    while (burn->burnt < burnt) {
        double started = seconds_now();
        step_world(burn->world);
        burn->seconds += seconds_now() - started;
        for (size_t i = 0; sward_event_at(burn->world, i, &event); i++)
            burn->burnt += event.type == SWARD_EVENT_BURN_OUT;
        if (sward_world_time(burn->world) > 1e4) {
            fputs("the fire has gone out\n", stderr);
            exit(1);
        }
    }
}

static Blaze light_fire(const char *const *overrides, double x, double z) {
    Blaze burn = {load_world_or_exit(PRAIRIE, overrides, 1), 0, 0};
    sward_fire_desc fire = sward_fire_defaults();
    fire.position = (sward_vec3){x, SWARD_ON_GROUND, z};
    fire.radius = 3;
    sward_error error;
    exit_on_error(sward_fire_add(burn.world, &fire, NULL, &error), &error);
    return burn;
}

typedef struct Keeping {
    double save_size, save, restore, checkpoint, rollback;
} Keeping;

static void keep_least(double *least, double started) {
    double seconds = seconds_now() - started;
    *least = *least > 0 && *least < seconds ? *least : seconds;
}

/* Returns a copy of a world as a server would have it, with no view and so no sway. */
static sward_world *copy_without_view(const sward_world *world) {
    sward_error error;
    sward_world *copy = load_world_or_exit(PRAIRIE, NULL, 1);
    size_t size = sward_save_size(world);
    void *save = malloc(size);
    exit_on_error(sward_save(world, NULL, save, size, &error), &error);
    exit_on_error(sward_restore(copy, save, size, NULL, &error), &error);
    exit_on_error(sward_view_remove(copy, (sward_view_id){0}, &error), &error);
    while (copy->plants.tiles.shown_count > 0)
        step_world(copy);
    free(save);
    return copy;
}

/* It works on a copy, so that the burning world's peak memory is the fire's alone. */
static Keeping measure_keeping(const sward_world *world) {
    sward_error error;
    sward_world *copy = copy_without_view(world);
    size_t size = sward_save_size(copy);
    Keeping costs = {.save_size = (double)size};
    void *save = calloc(size, 1);
    for (int round = 0; round < 2; round++) {
        double started = seconds_now();
        exit_on_error(sward_save(copy, NULL, save, size, &error), &error);
        keep_least(&costs.save, started);
        started = seconds_now();
        exit_on_error(sward_restore(copy, save, size, NULL, &error), &error);
        keep_least(&costs.restore, started);
    }
    for (int round = 0; round < ROUNDS; round++) {
        double started = seconds_now();
        exit_on_error(sward_checkpoint_take(copy, 0, &error), &error);
        if (round > 0)
            keep_least(&costs.checkpoint, started);
        step_world(copy);
        started = seconds_now();
        exit_on_error(sward_checkpoint_restore(copy, 0, &error), &error);
        keep_least(&costs.rollback, started);
        step_world(copy);
    }
    free(save);
    sward_world_destroy(copy);
    return costs;
}

static double field_seconds_per_plant(bool is_tiled) {
    const char *untiled[] = {RATE,
                             "views=[]",
                             "benders=[]",
                             "world.max=[1000,500]",
                             "plants=[{\"species\": \"dry_grass\", \"density\": 4}]",
                             NULL},
               *tiled[] = {RATE,
                           "views=[]",
                           "benders=[]",
                           "world.max=[1000,500]",
                           "plants=[{\"species\": \"dry_grass\", \"density\": 4, \"tile\": 32}]",
                           NULL};
    Blaze burn = light_fire(is_tiled ? tiled : untiled, 50, 450);
    burn.world->plants.skips_sway = true;
    burn_until(&burn, FIELD_BURNT_PLANTS);
    sward_world_destroy(burn.world);
    return burn.seconds / burn.burnt;
}

static void compare_with_untiled(void) {
    double ratios[FIELD_ROUNDS];
    for (int round = 0; round < FIELD_ROUNDS; round++)
        ratios[round] = field_seconds_per_plant(true) / field_seconds_per_plant(false);
    print_result("a burnt tiled plant", median(ratios, FIELD_ROUNDS), "untiled ones", "");
}

void bench_far_fire(void) {
    print_heading("a fire far from the view of prairie.json, at 2 steps a second");
    Blaze burn = light_fire((const char *[]){RATE, NULL}, 1000, 6000);
    burn_until(&burn, BURNT_PLANTS / 10);
    Keeping early = measure_keeping(burn.world);
    burn_until(&burn, BURNT_PLANTS);
    Keeping late = measure_keeping(burn.world);
    print_result("20 million plants have burnt after", sward_world_time(burn.world), "s of play",
                 "");
    print_result("  which ran at", sward_world_time(burn.world) / burn.seconds, "times real time",
                 "");
    print_result("memory at its peak", (double)sward_world_peak_memory(burn.world) / 1e6, "MB",
                 "at most 500");
    print_result("a save, with the sway in the view", (double)sward_save_size(burn.world) / 1e6,
                 "MB", "at most 10");
    print_result("a save, with no view", late.save_size / 1e6, "MB", "at most 10");
    const struct {
        const char *label;
        double ratio;
    } growths[] = {{"that size, against it at 2 million", late.save_size / early.save_size},
                   {"  the time to save", late.save / early.save},
                   {"  to restore a save", late.restore / early.restore},
                   {"  to take a checkpoint", late.checkpoint / early.checkpoint},
                   {"  to restore one", late.rollback / early.rollback}};
    for (size_t i = 0; i < COUNT_OF(growths); i++)
        print_result(growths[i].label, growths[i].ratio, "times", "10 is in proportion");
    sward_world_destroy(burn.world);
    compare_with_untiled();
}
