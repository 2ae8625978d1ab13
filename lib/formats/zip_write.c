#include "formats/zip_write.h"

#include <string.h>

#define ZIP64_VERSION 45          /* version 4.5 of the format, the first with ZIP64 */
#define DOS_EPOCH_DATE 0x21       /* 1 January 1980 */
#define ZIP64_SENTINEL UINT64_MAX /* means that the real value is in a ZIP64 field */

/* Writes the low `size` bytes of a value in little-endian order. */
static void write_le(sward_writer *writer, size_t size, uint64_t value) {
    sward_write(writer, &value, size);
}

ZipWriter *sward_zip_open(sward_writer *writer) {
    ZipWriter *zip = sward_allocate_zeroed(&writer->memory, 1, sizeof *zip);
    if (zip) {
        zip->writer = writer;
        sward_crc32_init_tables(&zip->crc_tables);
    }
    return zip;
}

/* Writes the fields that a local file header and a central directory header have in common.
 * `zip64_fields` is the number of 64-bit values in the ZIP64 extra field. */
static void write_common_header_fields(sward_writer *writer, const ZipEntry *entry,
                                       size_t zip64_fields) {
    write_le(writer, 2, ZIP64_VERSION);
    write_le(writer, 6, 0); /* flags, no compression, midnight */
    write_le(writer, 2, DOS_EPOCH_DATE);
    write_le(writer, 4, entry->crc);
    write_le(writer, 8, ZIP64_SENTINEL); /* both sizes */
    write_le(writer, 2, strlen(entry->name));
    write_le(writer, 2, 4 + 8 * zip64_fields);
}

static void write_name_and_zip64_extra(sward_writer *writer, const ZipEntry *entry,
                                       size_t zip64_fields) {
    sward_write_text(writer, entry->name);
    write_le(writer, 2, 1); /* the ZIP64 extra field */
    write_le(writer, 2, 8 * zip64_fields);
    write_le(writer, 8, entry->size);
    write_le(writer, 8, entry->size);
}

bool sward_zip_add_entry(ZipWriter *zip, const char *name, const void *head, size_t head_size,
                         const void *body, size_t body_size) {
    sward_writer *writer = zip->writer;
    ZipEntry entry = {.size = (uint64_t)head_size + body_size,
                      .header_offset = writer_size(writer)};
    ASSERT(strlen(name) < sizeof entry.name);
    snprintf(entry.name, sizeof entry.name, "%s", name);
    /* A writer that only counts bytes needs no checksum. */
    if (!writer_only_counts(writer))
        entry.crc = sward_crc32_update(&zip->crc_tables,
                                       sward_crc32_update(&zip->crc_tables, 0, head, head_size),
                                       body, body_size);

    sward_write_text(writer, ZIP_LOCAL_HEADER_SIGNATURE);
    write_common_header_fields(writer, &entry, 2);
    write_name_and_zip64_extra(writer, &entry, 2);
    sward_write(writer, head, head_size);
    sward_write(writer, body, body_size);
    return PUSH(&writer->memory, &zip->entries, entry);
}

static void write_central_directory_header(sward_writer *writer, const ZipEntry *entry) {
    sward_write_text(writer, ZIP_CENTRAL_HEADER_SIGNATURE);
    write_le(writer, 2, ZIP64_VERSION);
    write_common_header_fields(writer, entry, 3);
    write_le(writer, 6, 0);              /* no comment, first disk, binary */
    write_le(writer, 4, 0);              /* no attributes */
    write_le(writer, 4, ZIP64_SENTINEL); /* the offset */
    write_name_and_zip64_extra(writer, entry, 3);
    write_le(writer, 8, entry->header_offset);
}

/* Writes the ZIP64 end-of-central-directory record, its locator, and the classic end record. */
static void write_end_of_central_directory(sward_writer *writer, uint64_t entry_count,
                                           uint64_t directory_offset) {
    uint64_t record_offset = writer_size(writer);
    sward_write_text(writer, ZIP64_END_SIGNATURE);
    write_le(writer, 8, 44); /* the bytes of this record that follow */
    write_le(writer, 2, ZIP64_VERSION);
    write_le(writer, 2, ZIP64_VERSION);
    write_le(writer, 8, 0); /* disk numbers */
    write_le(writer, 8, entry_count);
    write_le(writer, 8, entry_count);
    write_le(writer, 8, record_offset - directory_offset);
    write_le(writer, 8, directory_offset);

    sward_write_text(writer, ZIP64_LOCATOR_SIGNATURE);
    write_le(writer, 4, 0); /* the disk that holds the record */
    write_le(writer, 8, record_offset);
    write_le(writer, 4, 1); /* the number of disks */

    sward_write_text(writer, ZIP_END_SIGNATURE);
    write_le(writer, 4, 0); /* disk numbers */
    write_le(writer, 2, entry_count);
    write_le(writer, 2, entry_count);
    write_le(writer, 4, record_offset - directory_offset);
    write_le(writer, 4, ZIP64_SENTINEL); /* the directory's offset */
    write_le(writer, 2, 0);              /* no comment */
}

void sward_zip_close(ZipWriter *zip) {
    sward_writer *writer = zip->writer;
    uint64_t directory_offset = writer_size(writer);
    for (size_t i = 0; i < zip->entries.count; i++)
        write_central_directory_header(writer, &zip->entries.items[i]);
    write_end_of_central_directory(writer, zip->entries.count, directory_offset);
    sward_release(&writer->memory, zip->entries.items);
    sward_release(&writer->memory, zip);
}
