#include "base/storage.h"

#include "base/reply.h"
#include "base/storage_path.h"

sward_status sward_storage_read(Text *text, Memory *memory, const sward_storage *storage,
                                const char *path, const char *name, SizeLimit limit,
                                sward_error *error) {
    StoragePath normal;
    TRY(sward_storage_path(path, &normal, error));
    sward_reply reply = {REQUEST_READ, name, error, text, memory, .limit = limit};
    if (storage->desc.read)
        storage->desc.read(storage->desc.context, normal.text, &reply);
    else
        sward_reply_error(&reply, "the storage only writes; give it a `read` callback");
    return sward_reply_status(&reply);
}

sward_status sward_stream_open(StorageStream *stream, sward_storage *storage, const char *path,
                               sward_error *error) {
    *stream = (StorageStream){&storage->desc, path, NULL};
    sward_reply reply = {REQUEST_WRITE, path, .error = error};
    if (storage->desc.open)
        stream->handle = storage->desc.open(storage->desc.context, path, &reply);
    else
        sward_reply_error(&reply, "the storage only reads; give it `open`, `write` and `close`");
    if (!stream->handle)
        sward_reply_error(&reply, "the host's `open` returned NULL");
    return sward_reply_status(&reply);
}

sward_status sward_stream_write(const StorageStream *stream, const void *bytes, size_t size,
                                sward_error *error) {
    sward_reply reply = {REQUEST_WRITE, stream->path, .error = error};
    if (size > 0)
        stream->callbacks->write(stream->callbacks->context, stream->handle, bytes, size, &reply);
    return sward_reply_status(&reply);
}

sward_status sward_stream_close(StorageStream *stream, bool keep, sward_error *error) {
    sward_reply reply = {REQUEST_WRITE, stream->path, .error = error};
    stream->callbacks->close(stream->callbacks->context, stream->handle, keep, &reply);
    stream->handle = NULL;
    return sward_reply_status(&reply);
}
