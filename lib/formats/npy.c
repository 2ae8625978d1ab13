#include "formats/npy.h"

#include <string.h>
#include <sward/snapshot.h>

/* The preamble and the header are padded to this size, so that the data is aligned in the .npy
 * file. */
#define NPY_HEADER_SIZE 128

const char *const sward_npy_dtypes[] = {
    [SWARD_UINT8] = "|u1",   [SWARD_INT32] = "<i4",   [SWARD_UINT32] = "<u4",
    [SWARD_FLOAT32] = "<f4", [SWARD_FLOAT64] = "<f8", [SWARD_UINT64] = "<u8"};

KeyPath sward_npy_shape(size_t rows, size_t columns) {
    KeyPath shape;
    snprintf(shape.text, sizeof shape.text, columns > 0 ? "%lu, %lu" : "%lu,", (unsigned long)rows,
             (unsigned long)columns);
    return shape;
}

bool sward_npz_add_array(ZipWriter *zip, KeyPath name, const char *dtype, KeyPath shape,
                         const void *data, size_t size) {
    char header[NPY_HEADER_SIZE] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER_SIZE - NPY_PREAMBLE_SIZE};

    size_t used = NPY_PREAMBLE_SIZE +
                  (size_t)snprintf(header + NPY_PREAMBLE_SIZE, sizeof header - NPY_PREAMBLE_SIZE,
                                   "{'descr': '%s', 'fortran_order': False, 'shape': (%.44s), }",
                                   dtype, shape.text);
    ASSERT(used < sizeof header);
    memset(header + used, ' ', sizeof header - used);
    header[NPY_HEADER_SIZE - 1] = '\n';
    return sward_zip_add_entry(zip, sward_key_path(name.text, "npy").text, header, sizeof header,
                               data, size);
}

sward_status sward_arrays_write_in(sward_storage *storage, const char *path,
                                   const sward_array *arrays, size_t count, sward_error *error) {
    for (const sward_array *array = arrays; array < arrays + count; array++)
        if (!array->name || strlen(array->name) > 40 || (unsigned)array->type > SWARD_UINT64)
            return REJECT(error, "arrays",
                          "each needs a name of at most 40 bytes, and a sward_type");
    sward_writer *writer;
    TRY(sward_writer_open_in(storage, path, storage ? &storage->desc.allocator : NULL, &writer,
                             error));
    ZipWriter *zip = sward_zip_open(writer);
    bool ok = zip != NULL;
    for (const sward_array *array = arrays; ok && array < arrays + count; array++)
        ok = sward_npz_add_array(
            zip, sward_key_path(NULL, array->name), sward_npy_dtypes[array->type],
            sward_npy_shape(array->rows, array->columns), array->data,
            array->rows * max_size(array->columns, 1) * sward_type_size(array->type));
    if (zip)
        sward_zip_close(zip);
    if (ok)
        return sward_writer_finish(writer, error);
    sward_writer_discard(writer);
    return NO_MEMORY(error);
}

sward_status sward_arrays_write(const char *path, const sward_array *arrays, size_t count,
                                sward_error *error) {
    return sward_arrays_write_in(NULL, path, arrays, count, error);
}
