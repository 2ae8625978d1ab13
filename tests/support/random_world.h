/* Generates random worlds and random API calls for property tests. The calls depend only on the
 * seed and the world's state, so the same calls are made again after a restore. */
#ifndef SWARD_TESTS_SUPPORT_RANDOM_WORLD_H
#define SWARD_TESTS_SUPPORT_RANDOM_WORLD_H

#include "support/worlds.h"

/* The length of a full run. */
#define FRAMES 90

typedef struct WorldGenerator {
    uint64_t seed;
    bool full_range; /* draw values from their whole ranges, instead of near their defaults */

    /* Makes a world in which things fall asleep: it has a steady wind, stiff and sparse plants that
     * regrow, and few entities and calls. Flames run out of fuel, and chunks come to rest. */
    bool is_quiet;
    bool has_tiles;       /* most generated plants are tiled, and no call is on a view */
    bool has_view;        /* a view wanders over the world */
    uint64_t user_offset; /* is added to every user value */

    /* Adds what random_features.h describes to a busy world that has tiles. */
    bool has_every_feature;
} WorldGenerator;

/* The numbers of random calls that have succeeded, and that have run out of memory. */
extern int random_call_ok_count, random_call_oom_count;

/* Returns a host with three threads, and with each of this machine's back ends in turn. */
sward_host_desc threaded_host(uint64_t turn);

/* Creates a random world of 40 by 40 m with entities of most types. The caller destroys it. */
sward_world *generate_world(WorldGenerator generator, const sward_host_desc *host);

/* Makes this frame's random calls, and returns a hash of their statuses and of the ids given out.
 */
uint64_t make_random_calls(WorldGenerator generator, sward_world *world);

/* Makes calls that only read the world, but may refresh its caches. */
void make_random_queries(WorldGenerator generator, sward_world *world);

/* Makes this frame's random calls, searches and casts, and then steps. Returns a hash of their
 * results, the events and the state hash. */
uint64_t play_with_random_calls(WorldGenerator generator, sward_world *world);

/* The same, but the hash covers the whole frame too. */
uint64_t step_with_random_calls(WorldGenerator generator, sward_world *world);

/* Returns how many frames a run takes. That is fewer than `frames` if the world's steps are long.
 */
int run_length(WorldGenerator generator, int frames);

/* Tries `count` seeds for `frames` frames each, or else those of SWARD_SEEDS for FRAMES. */
void try_seeds(void try(WorldGenerator, int), WorldGenerator generator, int count, int frames);

#endif
