/* Going back to an earlier state: saves, which go anywhere, and checkpoints, which are quick.
 *
 * Both hold all of a world, with the things that were added and removed. After a restore the same
 * calls give the same ids and the same hashes as they did the first time. */
#ifndef SWARD_SAVES_H
#define SWARD_SAVES_H

#include "basics.h"

/* Kept with a save, for whoever restores it; sward does not read it. `sward run` puts the scene's
 * hash and the run's hash so far here. */
typedef struct sward_save_label {
    uint64_t scene_hash, run_hash;
} sward_save_label;

/* A save opens on every platform and in every later release. `label` may be NULL throughout. */
SWARD_API size_t sward_save_size(const sward_world *world);
SWARD_API sward_status sward_save(const sward_world *world, const sward_save_label *label,
                                  void *buffer, size_t size, sward_error *error);
SWARD_API sward_status sward_save_file(const sward_world *world, const sward_save_label *label,
                                       const char *path, sward_error *error);

/* Makes any world the saved one, seed, rate and land included; only what it has from its host
 * stays. Its checkpoints are dropped. Bytes after the end of the save are ignored. */
SWARD_API sward_status sward_restore(sward_world *world, const void *save, size_t size,
                                     sward_save_label *label, sward_error *error);
SWARD_API sward_status sward_restore_file(sward_world *world, const char *path,
                                          sward_save_label *label, sward_error *error);

#define SWARD_MAX_CHECKPOINTS 65536

/* Checkpoints stay within their world, in numbered slots: for rollback, take one in every frame, in
 * slot `frame % 8`. Only what has changed is copied, either way, and the slots share the rest. A
 * slot that is taken again uses its old memory where it can. If taking fails, the slot is empty. */
SWARD_API sward_status sward_checkpoint_take(sward_world *world, uint32_t slot, sward_error *error);

/* Every slot stays as it is. It allocates nothing, and fails only for an empty one. */
SWARD_API sward_status sward_checkpoint_restore(sward_world *world, uint32_t slot,
                                                sward_error *error);

/* Empties a slot and frees its memory. */
SWARD_API void sward_checkpoint_drop(sward_world *world, uint32_t slot);

#endif
