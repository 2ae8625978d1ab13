/* The container that saves and input logs share. It has a header with a magic string, a format
 * version, the total size and the model revisions, then the payload, and then an XXH3 checksum of
 * all that comes before it. docs/formats.md has the byte layout. */
#ifndef SWARD_REPLAY_CONTAINER_H
#define SWARD_REPLAY_CONTAINER_H

#include "base/hash_stream.h"
#include "state/serializer.h"
#include "world/models.h"

typedef struct ContainerFormat {
    char magic[12];
    uint32_t version; /* the one that is written, and the newest that can be read */
    const char *noun; /* what error messages call such a file */
} ContainerFormat;

extern const ContainerFormat sward_save_format, sward_log_format;

/* Writes the header. The serializer must be at its start. */
void sward_container_begin(Serializer *serializer, const ContainerFormat *format);

/* Fills in the header's size and appends the checksum. */
void sward_container_end(Serializer *serializer);

/* Checks the header, and sets up `serializer` to read the payload. Only its `memory` need be set
 * beforehand. `sum` gathers the checksum while the payload is read, and must last until the
 * container is closed. `name` identifies the source in error messages. `revised` gets the models
 * whose revisions in the file differ from this build's. */
sward_status sward_container_open(Serializer *serializer, HashStream *sum,
                                  const ContainerFormat *format, const void *bytes, size_t size,
                                  const char *name, ModelSet *revised, sward_error *error);

/* Finishes reading and returns the outcome. It is an error if the checksum is wrong, or if any of
 * the payload is left unread. Nothing that was read may be trusted until this has succeeded. */
sward_status sward_container_close(Serializer *serializer, const ContainerFormat *format,
                                   const char *name, sward_error *error);

#endif
