/* The save format, which is a portable copy of a world's whole state.
 *
 * A save is a container (container.h) whose payload is the host's label, followed by each system's
 * state in the order of sward_world_serialize. The `*_serialize.c` files define the bytes of each
 * part.
 *
 * Every later release must be able to read a save. The fields of descriptions and the columns of
 * tables are stored by name, so new ones can be added freely. All else is stored by position. To
 * add to that, raise the version in container.c, and read the new data only if
 * serializer_has_version says that the file has it. */
#include "replay/save_format.h"

#include "platform/float_env.h"
#include "replay/container.h"
#include "replay/recording.h"

static void serialize_save(sward_world *world, Serializer *serializer, sward_save_label *label) {
    SERIALIZE(serializer, *label);
    sward_world_serialize(world, serializer);
}

/* Writes a save if it fits in the buffer, which may be NULL. Returns its full size either way. */
static size_t write_save(const sward_world *world, sward_save_label label, void *buffer,
                         size_t size) {
    DEFAULT_FLOAT_ENV;
    Serializer serializer = {.has_fixed_buffer = true,
                             .bytes = {.items = buffer, .capacity = buffer ? size : 0}};
    sward_container_begin(&serializer, &sward_save_format);
    serialize_save((sward_world *)world, &serializer, &label);
    sward_container_end(&serializer);
    return serializer.offset;
}

size_t sward_save_size(const sward_world *world) {
    return write_save(world, (sward_save_label){0}, NULL, 0);
}

sward_status sward_save(const sward_world *world, const sward_save_label *label, void *buffer,
                        size_t size, sward_error *error) {
    size_t needed = write_save(world, label ? *label : (sward_save_label){0}, buffer, size);
    if (!buffer || needed > size)
        return FAIL(error, SWARD_BAD_INPUT,
                    "the save needs %llu bytes, but the buffer has %llu; ask sward_save_size",
                    (unsigned long long)needed, (unsigned long long)(buffer ? size : 0));
    return SWARD_OK;
}

/* The save is read into a temporary world, which replaces the state of the real one only if all of
 * it is valid. A failure therefore leaves the world unchanged. */
sward_status sward_restore_named(sward_world *world, const void *save, size_t size,
                                 const char *name, sward_save_label *label, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Serializer serializer = {.memory = &world->memory};
    ModelSet revised;
    HashStream checksum;
    TRY(sward_container_open(&serializer, &checksum, &sward_save_format, save, size, name, &revised,
                             error));
    sward_world *loaded = sward_allocate_zeroed(&world->memory, 1, sizeof *loaded);
    if (!loaded)
        return NO_MEMORY(error);
    loaded->memory = world->memory;
    loaded->desc = sward_world_defaults();
    serializer.memory = &loaded->memory;
    sward_save_label stored_label;
    serialize_save(loaded, &serializer, &stored_label);
    sward_status status = sward_container_close(&serializer, &sward_save_format, name, error);

    /* The temporary world has counted its allocations in its own copy of the Memory. */
    world->memory = loaded->memory;
    sward_world_release_systems(status == SWARD_OK ? world : loaded, &world->memory);
    if (status == SWARD_OK) {
        checkpoints_release(&world->checkpoints, &world->memory);
        memcpy(&world->desc, &loaded->desc, sizeof *world - offsetof(sward_world, desc));
        previous_poses_forget(&world->previous_poses);
        world->revised_since_save = revised;
        sward_log_rewind(world, NULL);
    }
    sward_release(&world->memory, loaded);
    if (status == SWARD_OK && label)
        *label = stored_label;
    return status;
}

sward_status sward_restore(sward_world *world, const void *save, size_t size,
                           sward_save_label *label, sward_error *error) {
    return sward_restore_named(world, save, size, "the buffer", label, error);
}

const char *sward_restore_revised_model(const sward_world *world) {
    return sward_model_name(sward_models_in_use(world, world->revised_since_save));
}
