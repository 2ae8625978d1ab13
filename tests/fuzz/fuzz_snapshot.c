#include "fuzz.h"

#include "base/hash.h"
#include "formats/crc32.h"

#include <stdlib.h>
#include <string.h>

#define ZIP_LOCAL_HEADER_SIZE 30

static size_t read_little_endian(const uint8_t *bytes, size_t size) {
    size_t number = 0;
    memcpy(&number, bytes, size);
    return number;
}

/* Corrects each zip member's CRC, so that the fuzzer reaches the code behind that check. */
static void fix_zip_checksums(uint8_t *zip, size_t size) {
    static Crc32Tables tables;
    if (!tables.slices[0][1])
        sward_crc32_init_tables(&tables);
    for (size_t offset = 0;
         size - offset >= ZIP_LOCAL_HEADER_SIZE && memcmp(zip + offset, "PK\3\4", 4) == 0;) {
        size_t start = offset + ZIP_LOCAL_HEADER_SIZE + read_little_endian(zip + offset + 26, 2) +
                       read_little_endian(zip + offset + 28, 2);
        if (start > size || read_little_endian(zip + start - 8, 8) > size - start)
            return;
        size_t length = read_little_endian(zip + start - 8, 8);
        uint32_t crc = sward_crc32_update(&tables, 0, zip + start, length);
        memcpy(zip + offset + 14, &crc, sizeof crc);
        offset = start + length;
    }
}

static void fuzz_snapshot_file(const char *name, const uint8_t *data, size_t size) {
    sward_error error;
    sward_snapshot *snapshot;
    write_input_file(name, data, size);
    if (!check_result(sward_snapshot_load(name, &limited_allocator, &snapshot, &error), &error))
        return;
    sward_column column;
    for (size_t i = 0; sward_snapshot_column(snapshot, i, &column); i++)
        sward_hash_scalar(strlen(column.table) + strlen(column.name), column.data,
                          column.count * sward_type_size(column.type));
    sward_snapshot_destroy(snapshot);
}

FUZZ_TARGET {
    if (size == 0)
        return 0;
    uint8_t *copy = memcpy(malloc(size), data, size);
    fix_zip_checksums(copy, size);
    fuzz_snapshot_file(data[0] == 'P'   ? "input.npz"
                       : data[0] == '{' ? "input.json"
                                        : "input.plants.csv",
                       copy, size);
    free(copy);
    return 0;
}
