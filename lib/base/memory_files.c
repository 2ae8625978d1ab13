#include "base/memory_files.h"

#include "base/reply.h"

#include <string.h>

struct MemoryFile {
    ARRAY(char) bytes; /* A NUL follows them, unless there are none. */
    char path[];
};

bool sward_memory_files_find(const MemoryFiles *files, const char *path, size_t *index) {
    size_t low = 0, high = files->sorted.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(files->sorted.items[middle]->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < files->sorted.count && strcmp(files->sorted.items[low]->path, path) == 0;
}

sward_stored_file sward_memory_files_at(const MemoryFiles *files, size_t index) {
    const MemoryFile *file = files->sorted.items[index];
    return (sward_stored_file){file->path, file->bytes.items ? file->bytes.items : "",
                               file->bytes.count};
}

static void release_memory_file(MemoryFiles *files, MemoryFile *file) {
    sward_release(&files->memory, file->bytes.items);
    sward_release(&files->memory, file);
}

void sward_memory_files_remove(MemoryFiles *files, size_t index) {
    MemoryFile **slot = files->sorted.items + index;
    release_memory_file(files, *slot);
    memmove(slot, slot + 1, (--files->sorted.count - index) * sizeof(MemoryFile *));
}

static void read_memory_file(void *files, const char *path, sward_reply *reply) {
    size_t index;
    if (sward_memory_files_find(files, path, &index)) {
        sward_stored_file file = sward_memory_files_at(files, index);
        sward_reply_file(reply, file.bytes, file.size);
    } else {
        sward_reply_error(reply, NOT_IN_STORAGE);
    }
}

static void *open_memory_file(void *context, const char *path, sward_reply *reply) {
    MemoryFiles *files = context;
    size_t path_size = strlen(path) + 1;
    MemoryFile *file = NULL;
    if (RESERVE(&files->memory, &files->sorted, files->sorted.count + files->open_count + 1))
        file = sward_allocate_zeroed(&files->memory, 1, sizeof *file + path_size);
    if (!file) {
        sward_reply_no_memory(reply);
        return NULL;
    }
    memcpy(file->path, path, path_size);
    files->open_count++;
    return file;
}

static void write_memory_file(void *context, void *handle, const void *bytes, size_t size,
                              sward_reply *reply) {
    MemoryFiles *files = context;
    MemoryFile *file = handle;
    size_t used = file->bytes.count;
    if (size >= SIZE_MAX - used || !RESERVE(&files->memory, &file->bytes, used + size + 1)) {
        sward_reply_no_memory(reply);
        return;
    }
    memcpy(file->bytes.items + used, bytes, size);
    file->bytes.count += size;
    file->bytes.items[file->bytes.count] = '\0';
}

static void close_memory_file(void *context, void *handle, bool keep, sward_reply *reply) {
    (void)reply;
    MemoryFiles *files = context;
    MemoryFile *file = handle;
    files->open_count--;
    if (!keep) {
        release_memory_file(files, file);
        return;
    }
    size_t index;
    bool replaces = sward_memory_files_find(files, file->path, &index);
    MemoryFile **slot = files->sorted.items + index;
    if (replaces)
        release_memory_file(files, *slot);
    else
        memmove(slot + 1, slot, (files->sorted.count++ - index) * sizeof(MemoryFile *));
    *slot = file;
}

void sward_memory_files_serve(MemoryFiles *files, sward_storage_desc *desc) {
    desc->read = read_memory_file;
    desc->open = open_memory_file;
    desc->write = write_memory_file;
    desc->close = close_memory_file;
    desc->context = files;
}
