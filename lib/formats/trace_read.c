/* Parses a trace, and checks that its header and its frames are consistent. */
#include "base/number.h"
#include "base/text.h"
#include "formats/trace.h"
#include "platform/float_env.h"

#include <stdio.h>

typedef struct TraceParser {
    sward_trace *trace;
    const sward_world *layout; /* an empty world, for the names of its tables and columns */
    const char *path;
    char *next_line;
    char *cursor; /* within the current line */
    unsigned long line_number;
    uint64_t run_hash;
    sward_error *error;
} TraceParser;

static sward_status fail_corrupt(const TraceParser *parser, const char *cause) {
    return FAIL(parser->error, SWARD_BAD_INPUT,
                "%s:%lu: the trace is damaged: %s; restore it, or record it again",
                sward_path_tail(parser->path), parser->line_number, cause);
}

/* Moves to the next line that is not empty, and trims its end. Returns false if there is none. */
static bool next_line(TraceParser *parser) {
    const char *end = parser->trace->text.bytes + parser->trace->text.size;
    do {
        if (parser->next_line >= end)
            return false;
        char *start = parser->cursor = parser->next_line, *stop = start + strcspn(start, "\n");
        parser->next_line = stop + 1;
        parser->line_number++;
        while (stop > start && (stop[-1] == '\r' || stop[-1] == ' '))
            stop--;
        *stop = '\0';
    } while (!*parser->cursor);
    return true;
}

/* Returns the next space-separated token, or an empty string at the end of the line. */
static char *next_token(TraceParser *parser) {
    char *token = parser->cursor;
    parser->cursor += strcspn(token, " ");
    if (*parser->cursor)
        *parser->cursor++ = '\0';
    return token;
}

/* Splits "name=value" in place, so that `token` is the name, and returns the value. */
static const char *split_key_value(char *token) {
    char *equals = token + strcspn(token, "=");
    if (*equals)
        *equals++ = '\0';
    return equals;
}

static bool token_equals(const char *token, const char *expected) {
    return strcmp(token, expected) == 0;
}

static bool parse_count(const char *token, uint64_t *count) {
    return sward_parse_unsigned(token, strlen(token), count);
}

/* Parses exactly 16 hexadecimal digits. */
static bool parse_hash(const char *token, uint64_t *hash) {
    *hash = 0;
    size_t length = 0;
    for (; hex_value(token[length]) >= 0; length++)
        *hash = *hash << 4 | (uint64_t)hex_value(token[length]);
    return length == 16 && !token[length];
}

static sward_status parse_version(TraceParser *parser) {
    bool has_header = strstr(parser->next_line, "\ncolumns ") != NULL;
    uint64_t version;
    if (!next_line(parser) || !token_equals(next_token(parser), TRACE_MAGIC) ||
        !parse_count(parser->cursor, &version) || version == 0)
        return has_header ? fail_corrupt(parser,
                                         "it does not start with \"" TRACE_MAGIC "\" and a version")
                          : FAIL(parser->error, SWARD_BAD_INPUT,
                                 "%s: is not a trace, which starts with \"" TRACE_MAGIC
                                 "\"; record it again",
                                 sward_path_tail(parser->path));
    if (version > TRACE_VERSION)
        return FAIL(
            parser->error, SWARD_BAD_INPUT,
            "%s: trace version %s is newer than sward %s, which reads up to %d; upgrade sward",
            sward_path_tail(parser->path), NUMBER((double)version), SWARD_VERSION, TRACE_VERSION);
    return SWARD_OK;
}

/* Parses the model revisions. They come in this build's order, and a newer release may add more. */
static bool parse_models(TraceParser *parser) {
    for (size_t i = 0; *parser->cursor; i++) {
        char *name = next_token(parser);
        uint64_t revision;
        if (!parse_count(split_key_value(name), &revision) ||
            (i < MODEL_COUNT && !token_equals(name, sward_models[i].name)))
            return false;
        if (i < MODEL_COUNT && revision != sward_models[i].revision)
            parser->trace->revised_models |= (ModelSet)1 << i;
    }
    return true;
}

/* Parses a table's column names. A recorder lists every visible column in order, so only an
 * optional one may be missing. */
static sward_status parse_column_names(TraceParser *parser, const Table *table, ColumnSet *set) {
    char cause[256];
    const char *name = next_token(parser);
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (!column->hidden && token_equals(name, column->name)) {
            *set |= (ColumnSet)1 << i;
            name = next_token(parser);
        } else if (!column->hidden && !column->optional) {
            snprintf(cause, sizeof cause, "it has \"%.60s\" in place of the column %s.%s", name,
                     table->name, column->name);
            return fail_corrupt(parser, cause);
        }
    }
    snprintf(cause, sizeof cause, "%s has no column \"%.60s\", unless a newer sward added it",
             table->name, name);
    return *name || *parser->cursor ? fail_corrupt(parser, cause) : SWARD_OK;
}

/* Parses a "columns" line. Tables come in this build's order, and a newer release may add more. */
static sward_status parse_columns(TraceParser *parser) {
    size_t index = min_size(parser->trace->table_count, TABLE_COUNT);
    TracedTable *traced = &parser->trace->tables[parser->trace->table_count++];
    *traced = (TracedTable){next_token(parser), .index = index};
    if (index == TABLE_COUNT)
        return SWARD_OK;
    const Table *table = sward_world_table(parser->layout, index);
    if (token_equals(traced->name, table->name))
        return parse_column_names(parser, table, &traced->columns);
    char cause[256];
    snprintf(cause, sizeof cause, "it has \"%.60s\" in place of the table %s", traced->name,
             table->name);
    return fail_corrupt(parser, cause);
}

static bool percent_decode(char *text) {
    char *out = text;
    for (; *text; text++) {
        if (*text != '%') {
            *out++ = *text;
            continue;
        }
        if (hex_value(text[1]) < 0 || hex_value(text[2]) < 0)
            return false;
        *out++ = (char)(hex_value(text[1]) * 16 + hex_value(text[2]));
        text += 2;
    }
    *out = '\0';
    return true;
}

static sward_status parse_header_line(TraceParser *parser, const char *token) {
    sward_trace *trace = parser->trace;
    uint64_t number = 0;
    bool ok = false;
    if (token_equals(token, "models")) {
        ok = parse_models(parser);
    } else if (token_equals(token, "scene")) {
        ok = parse_hash(parser->cursor, &trace->inputs.scene_hash);
    } else if (token_equals(token, "seed")) {
        ok = parse_count(parser->cursor, &trace->seed);
    } else if (token_equals(token, "rate")) {
        ok = parse_count(parser->cursor, &number) && number <= INT32_MAX;
        trace->rate = (int32_t)number;
    } else if (token_equals(token, "frames")) {
        ok = parse_count(parser->cursor, &number) && number <= INT64_MAX;
        trace->inputs.last_frame = (int64_t)number;
    } else if (token_equals(token, "until")) {
        ok = token_equals(parser->cursor, "fire-out");
        trace->inputs.until = SWARD_UNTIL_FIRE_OUT;
    } else if (token_equals(token, "saved-world")) {
        ok = trace->inputs.branch = token_equals(parser->cursor, "branched");
    } else if (token_equals(token, "set")) {
        ok = percent_decode(parser->cursor);
        if (!PUSH(&trace->memory, &trace->overrides, parser->cursor))
            return NO_MEMORY(parser->error);
    } else if (token_equals(token, "resume")) {
        ok = percent_decode(parser->cursor);
        trace->inputs.resume = parser->cursor;
    } else if (token_equals(token, "inputs")) {
        ok = parse_hash(next_token(parser), &trace->inputs.inputs_hash) &&
             percent_decode(parser->cursor);
        trace->inputs.inputs = parser->cursor;
    } else if (token_equals(token, "columns") && trace->table_count < MAX_TRACE_TABLES) {
        return parse_columns(parser);
    }
    return ok ? SWARD_OK : fail_corrupt(parser, "this is not a valid header line");
}

/* Parses a frame's line. It lists tables in the header's order, and leaves out the empty ones. */
static sward_status parse_frame(TraceParser *parser, const char *first_token) {
    sward_trace *trace = parser->trace;
    uint64_t frame, frame_hash = 0;
    bool is_frame = parse_count(first_token, &frame) && frame < INT64_MAX / 2;
    if (is_frame && trace->frame_count == 0)
        trace->first_frame = (int64_t)frame;
    if (!is_frame || frame != (uint64_t)(trace->first_frame + trace->frame_count++))
        return fail_corrupt(parser, "this line is not the next frame");

    char *name = next_token(parser);
    const char *value = split_key_value(name);
    for (size_t i = 0; i < trace->table_count; i++) {
        uint64_t hash = 0;
        if (token_equals(name, trace->tables[i].name)) {
            if (!parse_hash(value, &hash))
                return fail_corrupt(parser, "a hash is not 16 hexadecimal digits");
            frame_hash = sward_frame_hash(frame_hash, name, strlen(name), hash);
            value = split_key_value(name = next_token(parser));
        }
        if (!PUSH(&trace->memory, &trace->hashes, hash))
            return NO_MEMORY(parser->error);
    }
    parser->run_hash = sward_run_hash(parser->run_hash, frame_hash);
    return *name ? fail_corrupt(parser, "this line is truncated, or names an unexpected table")
                 : SWARD_OK;
}

static sward_status parse_metrics(TraceParser *parser) {
    for (char *name; *(name = next_token(parser));) {
        const char *value = split_key_value(name);
        sward_metric metric = {name, SWARD_AUTO};
        if (!token_equals(value, "none") &&
            !sward_parse_real(value, strlen(value), '.', &metric.value))
            return fail_corrupt(parser, "a metric is not a number");
        if (!PUSH(&parser->trace->memory, &parser->trace->metrics, metric))
            return NO_MEMORY(parser->error);
    }
    return SWARD_OK;
}

static sward_status parse_footer(TraceParser *parser) {
    uint64_t frames, hash;
    if (parser->next_line > parser->trace->text.bytes + parser->trace->text.size)
        return fail_corrupt(parser, "it does not end with a line break, so it may be truncated");
    if (!parse_count(split_key_value(next_token(parser)), &frames) ||
        !parse_hash(split_key_value(next_token(parser)), &hash))
        return fail_corrupt(parser, "its last line is truncated");
    if (frames != (uint64_t)sward_trace_last_frame(parser->trace) || hash != parser->run_hash)
        return fail_corrupt(parser, "its frames do not match the hash in its last line");
    TRY(parse_metrics(parser));
    return next_line(parser) ? fail_corrupt(parser, "there is text after its last line") : SWARD_OK;
}

static sward_status parse_trace(TraceParser *parser) {
    sward_trace *trace = parser->trace;
    TRY(parse_version(parser));
    while (next_line(parser)) {
        const char *token = next_token(parser);
        if (token_equals(token, "end") && trace->frame_count > 0)
            return parse_footer(parser);
        bool in_header = trace->frame_count == 0 && (!is_digit(*token) || trace->table_count == 0);
        TRY(in_header ? parse_header_line(parser, token) : parse_frame(parser, token));
    }
    return fail_corrupt(parser, "it is truncated, with no \"end\" line");
}

static sward_status read_trace(sward_trace *trace, const sward_storage *storage, const char *path,
                               sward_error *error) {
    static const SizeLimit limit = {(uint64_t)16 << 30, .remedy = "record fewer frames"};
    TRY(sward_text_read(&trace->text, &trace->memory, storage, path, path, limit, error));
    sward_world_desc empty = sward_world_defaults();
    sward_host_desc host = sward_host_defaults();
    host.allocator = trace->memory.host;
    host.threads = 1;
    sward_world *layout;
    TRY(sward_world_create(&empty, &host, &layout, error));
    sward_status status =
        parse_trace(&(TraceParser){trace, layout, path, trace->text.bytes, .error = error});
    sward_world_destroy(layout);
    return status;
}

sward_status sward_trace_load_in(const sward_storage *storage, const char *path,
                                 const sward_allocator *allocator, sward_trace **trace,
                                 sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *trace = NULL;
    Memory memory = sward_memory(allocator);
    sward_trace *result = sward_allocate(&memory, 1, sizeof *result);
    if (!result)
        return NO_MEMORY(error);
    *result = (sward_trace){.memory = memory, .inputs = sward_trace_defaults()};

    sward_status status = read_trace(result, storage, path, error);
    result->inputs.overrides = result->overrides.items;
    result->inputs.override_count = result->overrides.count;
    if (status == SWARD_OK)
        *trace = result;
    else
        sward_trace_destroy(result);
    return status;
}

sward_status sward_trace_load(const char *path, const sward_allocator *allocator,
                              sward_trace **trace, sward_error *error) {
    return sward_trace_load_in(NULL, path, allocator, trace, error);
}

void sward_trace_destroy(sward_trace *trace) {
    if (!trace)
        return;
    sward_release(&trace->memory, trace->text.bytes);
    sward_release(&trace->memory, trace->overrides.items);
    sward_release(&trace->memory, trace->hashes.items);
    sward_release(&trace->memory, trace->metrics.items);
    sward_release_owner(&trace->memory, trace);
}

const sward_trace_desc *sward_trace_inputs(const sward_trace *trace) {
    return &trace->inputs;
}

int64_t sward_trace_first_frame(const sward_trace *trace) {
    return trace->first_frame;
}

int64_t sward_trace_last_frame(const sward_trace *trace) {
    return trace->first_frame + trace->frame_count - 1;
}

uint64_t sward_trace_seed(const sward_trace *trace) {
    return trace->seed;
}

int32_t sward_trace_rate(const sward_trace *trace) {
    return trace->rate;
}

bool sward_trace_metric(const sward_trace *trace, size_t index, sward_metric *metric) {
    if (index < trace->metrics.count)
        *metric = trace->metrics.items[index];
    return index < trace->metrics.count;
}

const char *sward_trace_table(const sward_trace *trace, size_t index) {
    return index < trace->table_count ? trace->tables[index].name : NULL;
}
