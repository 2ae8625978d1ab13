/* A game that runs for days. Each round adds one thing of every kind and removes the oldest, so the
 * world's contents stay about the same while its history grows. A test and `make bench` share it,
 * so it exits on an error instead of using cmocka. */
#ifndef SWARD_TESTS_SUPPORT_SOAK_H
#define SWARD_TESTS_SUPPORT_SOAK_H

#include <sward/sward.h>

/* The things that a round adds: an entity of each type, a forest, a species, a patch, a change
 * of the wind, and a geometry with its body. */
#define SOAK_KINDS 19

typedef struct Soak {
    sward_world *world;
    sward_world *loaded; /* takes the saves, because loading one would hide a leak in `world` */
    uint32_t round;
    uint32_t ids[SOAK_KINDS][8]; /* those of the latest rounds, as a ring */
} Soak;

/* The largest sizes in bytes over some rounds. Memory includes the checkpoints. */
typedef struct SoakSizes {
    size_t memory, save;
} SoakSizes;

Soak soak_create(void);
void soak_destroy(Soak *soak);

/* Makes one round's calls, without its step. */
void soak_make_calls(Soak *soak);

/* Plays whole rounds, with steps, rollbacks and saves. */
SoakSizes soak_play(Soak *soak, uint32_t rounds);

#endif
