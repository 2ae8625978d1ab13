/* The serializer, which turns state into bytes and back.
 *
 * It is bidirectional. Each system has one `*_serialize` function that visits its state in a fixed
 * order, and `reading` decides whether each value is written or read, so the two directions cannot
 * disagree. There are two modes:
 *
 * - A save, or an input log, is portable. It holds only what cannot be recomputed, value by
 *   value, in little-endian order. Its bytes are untrusted, so everything that is read must be
 *   validated.
 * - A checkpoint is for rollback within one world. It copies whole arrays, with their caches and
 *   pointers, and shares immutable blocks by reference counting. Nothing is validated. Restoring
 *   one allocates nothing, because no array's capacity ever shrinks.
 *
 * Errors are sticky. After the first failure every read gives zeros, so a function can carry on and
 * check the status only before it relies on what it has read. */
#ifndef SWARD_STATE_SERIALIZER_H
#define SWARD_STATE_SERIALIZER_H

#include "base/hash_map.h"
#include "state/fields.h"
#include "state/table.h"

/* The reference-counted blocks that a checkpoint keeps alive, in the order in which it visits
 * them. */
typedef struct RetainedBlocks {
    ARRAY(void *) blocks;
    size_t next;
} RetainedBlocks;

struct Serializer {
    Memory *memory;
    bool reading, is_checkpoint;

    /* The caller owns `bytes`, so it cannot grow. A write that does not fit only advances `offset`,
     * which is how the size of a save is measured. */
    bool has_fixed_buffer;

    uint32_t version; /* the file's format version; see serializer_has_version */
    ARRAY(uint8_t) bytes;
    size_t offset;               /* the position of the next read or write */
    sward_status status;         /* the first failure, or SWARD_OK */
    struct HashStream *checksum; /* of the bytes from the start, while a file is first read */
    Arena arena;                 /* owns the arrays of the descriptions that were read */
    RetainedBlocks shared;       /* a checkpoint's references to blocks that the world points to */
    RetainedBlocks table_copies; /* a checkpoint's copies of the tables' rows */
};

static inline bool serializer_ok(const Serializer *serializer) {
    return serializer->status == SWARD_OK;
}

/* Whether a save or a checkpoint is being read, with no failure so far. */
static inline bool serializer_is_restoring(const Serializer *serializer) {
    return serializer->reading && serializer_ok(serializer);
}

/* Whether a save, and not a checkpoint, is being read, with no failure so far. */
static inline bool serializer_is_loading(const Serializer *serializer) {
    return serializer_is_restoring(serializer) && !serializer->is_checkpoint;
}

/* Whether the bytes hold what format `version` introduced. Only an older file does not. */
static inline bool serializer_has_version(const Serializer *serializer, uint32_t version) {
    return !serializer->reading || serializer->is_checkpoint || serializer->version >= version;
}

/* Validates loaded data: fails with SWARD_BAD_INPUT if a save is being read and `condition` is
 * false. Returns serializer_ok. */
static inline bool serializer_require(Serializer *serializer, bool condition) {
    if (!condition && serializer_is_loading(serializer))
        serializer->status = SWARD_BAD_INPUT;
    return serializer_ok(serializer);
}

/* Fails with SWARD_OUT_OF_MEMORY if `allocated` is false. Returns serializer_ok. */
static inline bool serializer_check_alloc(Serializer *serializer, bool allocated) {
    if (!allocated && serializer_ok(serializer))
        serializer->status = SWARD_OUT_OF_MEMORY;
    return serializer_ok(serializer);
}

/* Fails if a call that was given loaded data has failed. Returns serializer_ok. */
static inline bool serializer_check_status(Serializer *serializer, sward_status status) {
    return serializer_check_alloc(serializer, status != SWARD_OUT_OF_MEMORY) &&
           serializer_require(serializer, status == SWARD_OK);
}

/* Goes back to the start and clears the status, so that the serializer's memory can be reused. */
void sward_serializer_rewind(Serializer *serializer, bool reading);

/* Finishes writing a checkpoint, and releases what remains of the one that it replaces. */
void sward_serializer_end(Serializer *serializer);

void sward_serializer_release(Serializer *serializer);

/* Adds the bytes before `end` to the checksum, if there is one, unless it has them already. */
void sward_serializer_update_checksum(Serializer *serializer, size_t end);

void sward_serialize_bytes(Serializer *serializer, void *bytes, size_t size);

/* Serializes a value's raw bytes, unchecked. In a save, the value must have the same size and
 * layout on every platform, as a fixed-width integer does. */
#define SERIALIZE(serializer, number) sward_serialize_bytes(serializer, &(number), sizeof(number))

/* Serializes a value in a checkpoint only. Use it for what loading a save recomputes. */
#define SERIALIZE_CACHED(serializer, value) \
    sward_serialize_bytes(serializer, &(value), (serializer)->is_checkpoint ? sizeof(value) : 0)

/* These serialize a floating-point number, or a struct or array made only of such numbers. A loaded
 * number must be within [-limit, limit], which also rejects NaN. */
#define SERIALIZE_FLOATS(serializer, value, limit) \
    sward_serialize_floats(serializer, &(value), sizeof(value), limit)
#define SERIALIZE_DOUBLES(serializer, value, limit) \
    sward_serialize_doubles(serializer, &(value), sizeof(value), limit)

void sward_serialize_floats(Serializer *serializer, void *floats, size_t size, double limit);
void sward_serialize_doubles(Serializer *serializer, void *doubles, size_t size, double limit);

/* These are the checks alone, for numbers that were read in another way. */
void sward_serializer_check_floats(Serializer *serializer, const float *floats, size_t count,
                                   double limit);
void sward_serializer_check_doubles(Serializer *serializer, const double *doubles, size_t count,
                                    double limit);

void sward_serialize_bool(Serializer *serializer, bool *flag);

/* A stored time can be the sum of several times, each of up to MAX_TIME. */
static inline bool is_stored_time(double time) {
    return time >= 0 && time <= 4 * MAX_TIME;
}

/* Serializes a time in seconds. A loaded one must not be negative or implausibly large. */
void sward_serialize_time(Serializer *serializer, double *time);

/* Serializes a size_t as 32 bits. A loaded one must not exceed `limit`. */
void sward_serialize_size(Serializer *serializer, size_t *size, size_t limit);

/* Serializes the number of items that follow. A loaded count must not exceed `limit`, or the number
 * of bytes that remain. */
void sward_serialize_count(Serializer *serializer, size_t *count, size_t limit);

/* Serializes a NUL-terminated string. One that is read points into the serializer's bytes, and is
 * empty rather than NULL after a failure. */
void sward_serialize_text(Serializer *serializer, const char **text);

/* Allocates zeroed memory in the serializer's arena, for the arrays of a description that is being
 * read. Returns NULL on failure. */
void *sward_serializer_allocate(Serializer *serializer, size_t count, size_t size);

/* Serializes the raw bytes of an array of `count` items. `pointer` is the address of the pointer to
 * it. Reading allocates the array in the serializer's arena. */
void sward_serialize_pointee(Serializer *serializer, void *pointer, size_t count, size_t size);

/* Serializes one item of an array in a save. An item that is being read starts as zeros. */
typedef void ItemSerializer(Serializer *serializer, void *item, void *context);

/* Serializes an ARRAY of at most `limit` items. A checkpoint copies the items' bytes, and does not
 * call `serialize_item`. */
#define SERIALIZE_ARRAY(serializer, array, limit, serialize_item, context)                         \
    sward_serialize_array(serializer, &(array)->items, &(array)->count, &(array)->capacity, limit, \
                          sizeof(__typeof__(*(array)->items)), serialize_item, context)
void sward_serialize_array(Serializer *serializer, void *items_pointer, size_t *count,
                           size_t *capacity, size_t limit, size_t size,
                           ItemSerializer *serialize_item, void *context);

/* These keep reference counts right when a checkpoint copies an array that holds pointers to
 * reference-counted blocks. Call `release_block` for each pointer before serializing the array, and
 * `retain_block` for each afterwards. They do nothing in a save. */
void sward_serializer_release_block(Serializer *serializer, const void *block);
void sward_serializer_retain_block(Serializer *serializer, const void *block);

void sward_serialize_map(Serializer *serializer, HashMap *map);

/* Serializes a column table. A save must be read into an empty table, and may have at most
 * `max_rows` rows. */
void sward_serialize_table(Serializer *serializer, Table *table, size_t max_rows);

/* How a save stores the values of a column. */
typedef enum CellCoding {
    CELLS_PLAIN,
    CELLS_SPARSE, /* runs of zeros are left out */
    CELLS_DELTA   /* each is its difference from the one before; see delta_coder.h */
} CellCoding;

/* Some columns of a range of rows. */
typedef struct TablePart {
    Table *table;
    size_t first, count;
    ColumnSet columns;
    CellCoding coding;
} TablePart;

/* Serializes the values of rows that exist already, in a save only. */
void sward_serialize_table_part(Serializer *serializer, TablePart part);

/* Serializes a table's first `rows` rows as sward_serialize_table does, in a save only. Reading
 * ignores `rows`. */
void sward_serialize_first_rows(Serializer *serializer, Table *table, size_t rows, size_t max_rows,
                                CellCoding coding);

/* The part of sward_serialize_table that takes or restores a checkpoint. */
void sward_checkpoint_table(Serializer *serializer, Table *table);

/* Serializes the fields that differ from their defaults, by name, so that a later release can add
 * fields and still read old files. When reading, `desc` must already hold the defaults, and the
 * caller must validate the result. */
void sward_serialize_fields(Serializer *serializer, const FieldTable *table, void *desc);

/* Serializes a public description as sward_serialize_fields does, but sets its `struct_size` and
 * its defaults before reading. */
void sward_serialize_desc(Serializer *serializer, const FieldTable *table, void *desc);

#endif
