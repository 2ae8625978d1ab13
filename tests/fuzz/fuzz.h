/* Code that the libFuzzer targets share. The library may refuse any input, but must not crash, hang
 * or leak. */
#ifndef SWARD_FUZZ_H
#define SWARD_FUZZ_H

#include <sward/sward.h>

#define FUZZ_TARGET                                               \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)

/* Defines a function that libFuzzer calls once, before any input. A target that wraps its input in
 * a scene checks there that a good input is accepted, since otherwise it would test nothing. */
#define FUZZ_INITIALIZE                                         \
    int LLVMFuzzerInitialize(int *argc, char ***argv);          \
    int LLVMFuzzerInitialize(__attribute__((unused)) int *argc, \
                             __attribute__((unused)) char ***argv)

/* Prints `message` and aborts if `condition` is false. */
void require(bool condition, const char *message);

/* An allocator limited to a few megabytes, which keeps worlds small and so each input fast. */
extern const sward_allocator limited_allocator;

/* Writes a file in the working folder, and returns `name`. */
const char *write_input_file(const char *name, const void *data, size_t size);

/* Copies a save or an input log and corrects its size and checksum, so that the fuzzer reaches the
 * code behind those checks. The caller frees the copy. */
uint8_t *copy_with_valid_checksum(const uint8_t *data, size_t size);

/* Returns whether `status` is SWARD_OK. Aborts if a failure has no message, or one that is not safe
 * to print. */
bool check_result(sward_status status, const sward_error *error);

sward_world *create_empty_world(void);

/* Steps the world a few times, and aborts unless its save then restores to the same hash. */
void check_step_and_round_trip(sward_world *world);

/* Loads a scene, and checks its world with check_step_and_round_trip. Returns false if the scene is
 * refused. */
bool fuzz_scene_text(const void *text, size_t size);
bool fuzz_scene_desc(sward_scene_desc desc);

#endif
