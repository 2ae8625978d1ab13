/* A storage's paths, its files in memory, and what it makes of a host's callbacks. */
#include "base/storage_path.h"
#include "support/failing_allocator.h"

static sward_storage *storage_of(const sward_storage_desc *desc) {
    sward_storage *storage;
    assert_ok(sward_storage_create(desc, &storage, &last_error));
    return storage;
}

static sward_status put(sward_storage *storage, const char *path, const char *text) {
    return sward_storage_put(storage, path, text, strlen(text), &last_error);
}

/* Returns "path=text;" for each file. */
static const char *listing(const sward_storage *storage) {
    static char text[256];
    size_t used = 0;
    sward_stored_file file;
    text[0] = '\0';
    for (size_t i = 0; sward_storage_file(storage, i, &file); i++) {
        assert_int_equal(file.size, strlen(file.bytes));
        used += (size_t)snprintf(text + used, sizeof text - used, "%s=%s;", file.path,
                                 (const char *)file.bytes);
    }
    return text;
}

TEST(paths_are_normalized) {
    static const char *const cases[][2] = {{"./b.csv", "b.csv"},
                                           {"a/../b.csv", "b.csv"},
                                           {"./a//b/../c", "a/c"},
                                           {"a\\b\\.\\c/", "a/b/c"},
                                           {"a/b/c/../../d", "a/d"},
                                           {"a/../../../b", "../../b"},
                                           {"../a/../b", "../b"},
                                           {"/a/../b", "/b"},
                                           {"C:\\a\\..\\b", "C:/b"},
                                           {"\\\\server\\a", "//server/a"},
                                           {"res://a/../b//c", "res://b/c"},
                                           {"res://../b", "res://../b"},
                                           {"a:b/../c", "c"},
                                           {".../..a/.b", ".../..a/.b"},
                                           {"-", "-"}};
    StoragePath path;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(sward_storage_path(cases[i][0], &path, &last_error));
        assert_string_equal(path.text, cases[i][1]);
    }
    static const char *const nameless[] = {NULL, "", ".", "/", "a/..", "../..", "res://"};
    for (size_t i = 0; i < COUNT_OF(nameless); i++)
        assert_refused(sward_storage_path(nameless[i], &path, &last_error), "names no file");

    char longest[sizeof path.text + 1] = {0};
    memset(longest, 'a', sizeof path.text - 1);
    assert_ok(sward_storage_path(longest, &path, &last_error));
    assert_string_equal(path.text, longest);
    longest[sizeof path.text - 1] = 'a';
    assert_refused(sward_storage_path(longest, &path, &last_error), "longer than 4095 bytes");
}

TEST(files_in_memory_are_put_listed_replaced_and_removed) {
    AllocationCounter counter = {0};
    sward_storage_desc desc = sward_storage_defaults();
    desc.allocator = host_with(&counter).allocator;
    sward_storage *storage = storage_of(&desc);
    assert_ok(put(storage, "m", "old"));
    assert_ok(put(storage, "z/../a", "first"));
    assert_ok(put(storage, "z\\z", "last"));
    assert_ok(put(storage, "./m", "new"));
    assert_ok(sward_storage_put(storage, "M", NULL, 0, &last_error));
    assert_string_equal(listing(storage), "M=;a=first;m=new;z/z=last;");

    sward_stored_file file;
    assert_ok(sward_storage_get(storage, "z//z", &file, &last_error));
    assert_ok(sward_storage_put(storage, file.path, (const char *)file.bytes + 1, 2, &last_error));
    assert_ok(sward_storage_remove(storage, "./a", &last_error));
    assert_string_equal(listing(storage), "M=;m=new;z/z=as;");
    assert_refused(sward_storage_get(storage, "a", &file, &last_error), "a: it is not in the");
    assert_refused(sward_storage_remove(storage, "z", &last_error), "z: it is not in the");
    assert_refused(sward_storage_put(storage, "a", NULL, 1, &last_error), "bytes: is NULL");

    size_t bytes_when_full = counter.bytes;
    sward_storage_clear(storage);
    assert_string_equal(listing(storage), "");
    assert_true(counter.bytes < bytes_when_full);
    sward_storage_destroy(storage);
    assert_int_equal(counter.bytes, 0);
}

TEST(open_files_appear_only_when_they_are_finished) {
    sward_storage *storage = storage_of(NULL);
    assert_ok(put(storage, "0", "old"));
    sward_writer *writers[10];
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        char name[] = {(char)('0' + i), '\0'};
        assert_ok(sward_writer_open_in(storage, name, NULL, &writers[i], &last_error));
        sward_write_text(writers[i], name);
    }
    sward_writer_discard(writers[0]);
    assert_string_equal(listing(storage), "0=old;");
    sward_storage_clear(storage);
    for (size_t i = COUNT_OF(writers) - 1; i > 0; i--)
        assert_ok(sward_writer_finish(writers[i], &last_error));
    assert_string_equal(listing(storage), "1=1;2=2;3=3;4=4;5=5;6=6;7=7;8=8;9=9;");
    sward_storage_destroy(storage);
}

static void read_silently(void *context, const char *path, sward_reply *reply) {
    (void)context, (void)path, (void)reply;
}

/* Gives its context as the handle. If that is not NULL, it also reports an error. */
static void *open_badly(void *context, const char *path, sward_reply *reply) {
    (void)path;
    if (context)
        sward_reply_error(reply, NULL);
    return context;
}

static void write_never(void *context, void *file, const void *bytes, size_t size,
                        sward_reply *reply) {
    (void)context, (void)file, (void)bytes, (void)size, (void)reply;
    fail();
}

static void count_drops(void *context, void *file, bool keep, sward_reply *reply) {
    (void)context, (void)reply;
    *(int *)file += !keep;
}

static void assert_unwritable(sward_storage *storage, const char *message) {
    assert_int_equal(put(storage, "a", "text"), SWARD_DISK_FAILURE);
    assert_contains(last_error.message, message);
    sward_storage_destroy(storage);
}

TEST(missing_and_faulty_callbacks_are_reported) {
    sward_trace *trace;
    sward_storage_desc desc = sward_storage_defaults();
    desc.read = read_silently;
    sward_storage *storage = storage_of(&desc);
    assert_refused(sward_trace_load_in(storage, "a", NULL, &trace, &last_error),
                   "a: cannot be read: the host's reader did not answer");
    assert_unwritable(storage, "a: cannot be written: the storage only reads");

    desc.read = NULL;
    desc.open = open_badly;
    desc.close = count_drops;
    assert_refused(sward_storage_create(&desc, &storage, &last_error), "storage.write: is missing");
    desc.write = write_never;
    storage = storage_of(&desc);
    assert_refused(sward_trace_load_in(storage, "a", NULL, &trace, &last_error),
                   "a: cannot be read: the storage only writes");
    assert_unwritable(storage, "a: cannot be written: the host's `open` returned NULL");

    int drops = 0;
    desc.context = &drops;
    assert_unwritable(storage_of(&desc), "a: cannot be written: the host gave no cause");
    assert_int_equal(drops, 1);
}
