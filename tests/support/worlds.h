/* Creates and steps worlds for tests through the public API. Every world created here is destroyed
 * when its test ends. */
#ifndef SWARD_TEST_WORLDS_H
#define SWARD_TEST_WORLDS_H

#include "math/rect.h"
#include "support/stats.h"
#include "support/tables.h"
#include "support/test.h"

/* A scene is given as a printf format in which ' stands for ". make_world uses one thread, and
 * fixture_world loads fixtures/NAME.json. */
sward_world *make_world(const char *format, ...) PRINTF_LIKE(1);
sward_world *make_world_with_host(const sward_host_desc *host, const char *format, ...)
    PRINTF_LIKE(2);
sward_world *fixture_world(const char *name, const sward_host_desc *host);
uint64_t scene_hash_of(const char *format, ...) PRINTF_LIKE(1);

/* Loads a scene, creates its world and destroys it again. Returns the first failure, if any. */
sward_status try_scene(const char *format, ...) PRINTF_LIKE(1);

void destroy_test_worlds(void);

void add_burnt_tree(sward_world *world, float x, float z);

/* Saves `from` and restores the save into `to`, which may be the same world. */
void copy_world(sward_world *to, const sward_world *from);

/* Writes the world's input log to a file, and loads it. The caller destroys the replay. */
sward_replay *replay_of(sward_world *world);

/* Returns a hash of the bytes of the world's save. */
uint64_t hash_save(const sward_world *world);

void step(sward_world *world, int64_t frames);
void step_until(sward_world *world, double time);

/* Steps `frames` times, and returns the combined hash of the new frames. */
uint64_t step_and_hash_frames(sward_world *world, int64_t frames);

/* Steps to the time `until`, in seconds, and returns the largest bend that the plant reached. */
double peak_bend(sward_world *world, size_t id, double until);

/* Steps to the time `until`, in seconds, and returns how many events of this type occurred. */
size_t count_events(sward_world *world, sward_event_type type, double until);

/* Returns the steady bend in a wind of `speed` m/s, by the formula in docs/models.md. */
double expected_lean(double speed, double wind_response, double max_bend);

/* Wakes the tiles that may have a root in `rect`, without showing them. */
void wake_tiles_in(sward_world *world, Rect rect);

#endif
