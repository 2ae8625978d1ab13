#include "support/archive.h"

static bool fails(Archive *archive, const char *path, sward_reply *reply) {
    if (++archive->calls != archive->failing)
        return false;
    snprintf(archive->failed_path, sizeof archive->failed_path, "%s", path);
    sward_reply_error(reply, "the card is out");
    return true;
}

const ArchiveFile *kept_file(const Archive *archive, const char *path) {
    for (size_t i = 0; i < archive->count; i++)
        if (archive->files[i].is_kept && strcmp(archive->files[i].path, path) == 0)
            return &archive->files[i];
    fail_at(__FILE__, __LINE__, "%s is not in the archive", path);
}

static void read_archived(void *archive, const char *path, sward_reply *reply) {
    const ArchiveFile *file = kept_file(archive, path);
    if (!fails(archive, path, reply))
        sward_reply_file(reply, file->bytes, file->size);
}

static void *open_archived(void *context, const char *path, sward_reply *reply) {
    Archive *archive = context;
    if (fails(archive, path, reply))
        return NULL;
    assert_true(archive->count < COUNT_OF(archive->files));
    ArchiveFile *file = &archive->files[archive->count++];
    *file = (ArchiveFile){.is_open = true};
    snprintf(file->path, sizeof file->path, "%s", path);
    return file;
}

static void write_archived(void *archive, void *handle, const void *bytes, size_t size,
                           sward_reply *reply) {
    ArchiveFile *file = handle;
    assert_true(file->is_open && !file->has_failed && size > 0);
    file->has_failed = fails(archive, file->path, reply);
    char *grown = realloc(file->bytes, file->size + size);
    memcpy(grown + file->size, bytes, size);
    file->bytes = grown;
    file->size += size;
}

static void close_archived(void *context, void *handle, bool keep, sward_reply *reply) {
    Archive *archive = context;
    ArchiveFile *file = handle;
    assert_true(file->is_open && !(keep && file->has_failed));
    file->is_open = false;
    file->is_kept = keep && !fails(archive, file->path, reply);
    archive->kept_count += file->is_kept;
    archive->failed_to_close |= keep && !file->is_kept;
}

sward_storage_desc archive_desc(Archive *archive) {
    sward_storage_desc desc = sward_storage_defaults();
    desc.read = read_archived;
    desc.open = open_archived;
    desc.write = write_archived;
    desc.close = close_archived;
    desc.context = archive;
    return desc;
}

void release_archive(Archive *archive, sward_storage *storage) {
    for (size_t i = 0; i < archive->count; i++) {
        assert_false(archive->files[i].is_open);
        free(archive->files[i].bytes);
    }
    sward_storage_destroy(storage);
}
