/* Records a trace: a header, a line of table hashes for each frame, and a final line of metrics. */
#include "base/writer.h"
#include "formats/trace.h"
#include "platform/float_env.h"
#include "world/tables.h"

#include <inttypes.h>

/* This table has no fields. It serves only to initialise and import the description by its size. */
static const FieldTable trace_table = {.name = "trace", .size = sizeof(sward_trace_desc)};

struct sward_recorder {
    Memory memory;
    sward_writer *writer;
    int64_t first_frame, next_frame;
    uint64_t run_hash;

    /* The columns that the header lists. One that comes into use later is not in the trace. */
    ColumnSet columns[TABLE_COUNT];
};

void sward_trace_init(sward_trace_desc *desc, size_t struct_size) {
    sward_desc_init(&trace_table, desc, struct_size);
    desc->last_frame = -1;
}

/* Writes " name=". */
static void write_key(sward_writer *writer, const char *name) {
    sward_write_char(writer, ' ');
    sward_write_text(writer, name);
    sward_write_char(writer, '=');
}

/* Writes a line of `prefix` and `text`. It percent-encodes control characters, '%', and a final
 * space, which the reader would trim. */
static void write_percent_encoded_line(sward_writer *writer, const char *prefix, const char *text) {
    sward_write_text(writer, prefix);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        char escape[4];
        snprintf(escape, sizeof escape, "%%%02X", byte);
        if (byte < ' ' || byte == '%' || byte == 0x7f || (byte == ' ' && !text[1]))
            sward_write_text(writer, escape);
        else
            sward_write_char(writer, *text);
    }
    sward_write_char(writer, '\n');
}

static void write_columns(sward_writer *writer, const Table *table) {
    sward_write_text(writer, "columns ");
    sward_write_text(writer, table->name);
    EACH_BIT (i, sward_table_hashed_columns(table)) {
        sward_write_char(writer, ' ');
        sward_write_text(writer, table->columns[i].name);
    }
    sward_write_char(writer, '\n');
}

static void write_header(sward_writer *writer, const sward_trace_desc *desc,
                         const sward_world *world) {
    char text[128];
    snprintf(text, sizeof text, TRACE_MAGIC " %d\nmodels", TRACE_VERSION);
    sward_write_text(writer, text);
    sward_model model;
    for (size_t i = 0; sward_model_at(i, &model); i++) {
        write_key(writer, model.name);
        sward_write_integer(writer, (int64_t)model.revision);
    }
    snprintf(text, sizeof text, "\nscene %016" PRIx64 "\nseed %" PRIu64 "\nrate %" PRId32 "\n",
             desc->scene_hash, world->desc.seed, world->clock.rate);
    sward_write_text(writer, text);

    for (size_t i = 0; i < desc->override_count; i++)
        write_percent_encoded_line(writer, "set ", desc->overrides[i]);
    if (desc->resume)
        write_percent_encoded_line(writer, "resume ", desc->resume);
    snprintf(text, sizeof text, "inputs %016" PRIx64 " ", desc->inputs_hash);
    if (desc->inputs)
        write_percent_encoded_line(writer, text, desc->inputs);
    if (desc->branch)
        sward_write_text(writer, "saved-world branched\n");
    if (desc->until == SWARD_UNTIL_FIRE_OUT)
        sward_write_text(writer, "until fire-out\n");
    if (desc->last_frame >= 0) {
        snprintf(text, sizeof text, "frames %" PRId64 "\n", desc->last_frame);
        sward_write_text(writer, text);
    }
    for (size_t i = 0; i < TABLE_COUNT; i++)
        write_columns(writer, sward_world_table(world, i));
}

sward_status sward_recorder_open_in(sward_storage *storage, const char *path,
                                    const sward_trace_desc *desc, const sward_world *world,
                                    sward_recorder **recorder, sward_error *error) {
    *recorder = NULL;
    sward_trace_desc checked;
    sward_writer *writer;
    TRY(sward_desc_import(&trace_table, desc, &checked, error));
    TRY(sward_writer_open_in(storage, path, &world->memory.host, &writer, error));
    writer->must_sync = true;
    Memory memory = sward_memory(&world->memory.host);
    *recorder = sward_allocate(&memory, 1, sizeof **recorder);
    if (!*recorder) {
        sward_writer_discard(writer);
        return NO_MEMORY(error);
    }
    **recorder = (sward_recorder){.memory = memory,
                                  .writer = writer,
                                  .first_frame = world->clock.frame,
                                  .next_frame = world->clock.frame};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        (*recorder)->columns[i] = sward_table_hashed_columns(sward_world_table(world, i));
    write_header(writer, &checked, world);
    return SWARD_OK;
}

sward_status sward_recorder_open(const char *path, const sward_trace_desc *desc,
                                 const sward_world *world, sward_recorder **recorder,
                                 sward_error *error) {
    return sward_recorder_open_in(NULL, path, desc, world, recorder, error);
}

sward_status sward_recorder_add(sward_recorder *recorder, sward_world *world, sward_error *error) {
    if (world->clock.frame != recorder->next_frame)
        return FAIL(error, SWARD_BAD_INPUT,
                    "the trace needs frame %" PRId64 ", but the world is at %" PRId64
                    "; add every frame once, in order",
                    recorder->next_frame, world->clock.frame);

    sward_writer *writer = recorder->writer;
    sward_write_integer(writer, recorder->next_frame++);
    uint64_t frame_hash = 0;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        Table *table = sward_world_table(world, i);
        if (table_shown_rows(table) == 0)
            continue;
        write_key(writer, table->name);
        uint64_t hash = sward_table_hash(
            table, recorder->columns[i] & sward_table_hashed_columns(table), &world->jobs);
        sward_write_hash(writer, hash);
        frame_hash = sward_frame_hash(frame_hash, table->name, strlen(table->name), hash);
    }
    sward_write_char(writer, '\n');
    recorder->run_hash = sward_run_hash(recorder->run_hash, frame_hash);
    return sward_writer_check(writer, error);
}

sward_status sward_recorder_finish(sward_recorder *recorder, const sward_world *world,
                                   sward_error *error) {
    DEFAULT_FLOAT_ENV;
    if (recorder->next_frame == recorder->first_frame) {
        sward_recorder_discard(recorder);
        return FAIL(error, SWARD_BAD_INPUT,
                    "the trace has no frames; call sward_recorder_add first");
    }
    sward_writer *writer = recorder->writer;
    sward_write_text(writer, "end");
    write_key(writer, "frames");
    sward_write_integer(writer, recorder->next_frame - 1);
    write_key(writer, "hash");
    sward_write_hash(writer, recorder->run_hash);
    sward_metric metric;
    for (size_t i = 0; sward_world_metric(world, i, &metric); i++) {
        write_key(writer, metric.name);
        if (metric.value == SWARD_AUTO)
            sward_write_text(writer, "none");
        else
            sward_write_double(writer, metric.value);
    }
    sward_write_char(writer, '\n');
    sward_release_owner(&recorder->memory, recorder);
    return sward_writer_finish(writer, error);
}

void sward_recorder_discard(sward_recorder *recorder) {
    if (!recorder)
        return;
    sward_writer_discard(recorder->writer);
    sward_release_owner(&recorder->memory, recorder);
}
