/* Saving and restoring a world's state. A save is a portable copy in a buffer or a file. A
 * checkpoint is a fast copy that stays inside its world, for rollback.
 *
 * Both capture the whole world, including which entities exist. After a restore, the same calls
 * give the same ids and the same hashes as they did the first time. */
#ifndef SWARD_SAVES_H
#define SWARD_SAVES_H

#include "storage.h"

/* Two values that the host can store with a save. The library does not interpret them. `sward run`
 * stores the scene's hash and the hash of the run so far. */
typedef struct sward_save_label {
    uint64_t scene_hash, run_hash;
} sward_save_label;

/* Returns how many bytes a save of the world's current state takes. */
SWARD_API size_t sward_save_size(const sward_world *world);

/* Writes a save to `buffer`. It can be restored on every platform and in every later release. The
 * call fails if `size` is less than sward_save_size. `label` may be NULL. */
SWARD_API sward_status sward_save(const sward_world *world, const sward_save_label *label,
                                  void *buffer, size_t size, sward_error *error);

/* Writes a save to a file, which appears complete or not at all. `label` may be NULL. */
SWARD_API sward_status sward_save_file(const sward_world *world, const sward_save_label *label,
                                       const char *path, sward_error *error);

/* The same, to `storage`, or to the disk if that is NULL. */
SWARD_API sward_status sward_save_file_in(const sward_world *world, const sward_save_label *label,
                                          sward_storage *storage, const char *path,
                                          sward_error *error);

/* Replaces a world's whole state with a save, which may come from any world. That includes the
 * seed, the rate and the land; only the settings from sward_host_desc remain. The world's
 * checkpoints are dropped. Bytes after the end of the save are ignored.
 *
 * `label`, which may be NULL, gets the save's label. If the save is damaged or from a newer format,
 * the call fails and the world is unchanged. */
SWARD_API sward_status sward_restore(sward_world *world, const void *save, size_t size,
                                     sward_save_label *label, sward_error *error);

/* Reads a save from a file, and restores it as sward_restore does. */
SWARD_API sward_status sward_restore_file(sward_world *world, const char *path,
                                          sward_save_label *label, sward_error *error);

/* The same, from `storage`, or from the disk if that is NULL. */
SWARD_API sward_status sward_restore_file_in(sward_world *world, const sward_storage *storage,
                                             const char *path, sward_save_label *label,
                                             sward_error *error);

/* Returns the name of a system (see sward_model) that the world now uses, and that has been revised
 * since the last restored save was written, or NULL if there is none. Such a save opens whole, but
 * the world goes on differently than in the release that wrote it. */
SWARD_API const char *sward_restore_revised_model(const sward_world *world);

/* The number of checkpoint slots. They are numbered from 0. */
#define SWARD_MAX_CHECKPOINTS 65536

/* Stores the current state in a numbered slot, replacing what the slot held. For rollback, take a
 * checkpoint in every frame, in a slot such as `frame % 8`.
 *
 * Only changed data is copied, and the slots share the rest. A slot reuses its old memory where it
 * can. If memory runs out, the slot is left empty. */
SWARD_API sward_status sward_checkpoint_take(sward_world *world, uint32_t slot, sward_error *error);

/* Returns the world to the state in a slot, copying only the data that differs. Every slot keeps
 * its checkpoint. The call fails only if the slot is empty.
 *
 * It allocates nothing, except when an input log is being recorded and the checkpoint was taken
 * without one. The log then restarts from the restored state, which it must copy. */
SWARD_API sward_status sward_checkpoint_restore(sward_world *world, uint32_t slot,
                                                sward_error *error);

/* Empties a slot and frees its memory. It does nothing if the slot is already empty. */
SWARD_API void sward_checkpoint_drop(sward_world *world, uint32_t slot);

#endif
