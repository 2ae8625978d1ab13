/* Writes a snapshot as JSON or CSV. */
#include "formats/snapshot_write.h"

static void begin_json_table(sward_writer *writer, const char *name) {
    sward_write_text(writer, ",\n  ");
    sward_write_json_text(writer, name);
    sward_write_text(writer, ": {");
}

static void begin_json_column(sward_writer *writer, const char *name, bool is_first) {
    sward_write_text(writer, is_first ? "\n    " : ",\n    ");
    sward_write_json_text(writer, name);
    sward_write_text(writer, ": [");
}

static void write_json_species(sward_writer *writer, const sward_world *world) {
    begin_json_table(writer, "species");
    for (size_t field = 0; field < SPECIES_STRING_COUNT; field++) {
        begin_json_column(writer, sward_species_string_keys[field], field == 0);
        for (size_t i = 0; i < sward_species_count(world); i++) {
            if (i > 0)
                sward_write_char(writer, ',');
            sward_write_json_text(writer, sward_species_string(world, i, field));
        }
        sward_write_char(writer, ']');
    }
    sward_write_text(writer, "\n  }");
}

static void write_json_table(sward_writer *writer, const Table *table, ColumnSet columns) {
    begin_json_table(writer, table->name);
    for (ColumnSet remaining = columns; remaining; remaining &= remaining - 1) {
        size_t i = lowest_bit(remaining);
        const void *data = sward_table_data(table, i);
        begin_json_column(writer, table->columns[i].name, remaining == columns);
        for (size_t row = 0; row < table_shown_rows(table); row++) {
            if (row > 0)
                sward_write_char(writer, ',');
            sward_write_json_cell(writer, table->columns[i].type, data, row);
        }
        sward_write_char(writer, ']');
    }
    sward_write_text(writer, "\n  }");
}

void sward_write_json_snapshot(sward_writer *writer, const SnapshotSelection *selection) {
    const sward_world *world = selection->world;
    sward_write_text(writer, "{\n  \"frame\": ");
    sward_write_integer(writer, world->clock.frame);
    sward_write_text(writer, ",\n  \"time\": ");
    sward_write_double(writer, clock_time(world->clock));
    write_json_species(writer, world);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (selection->columns[i])
            write_json_table(writer, sward_world_table(world, i), selection->columns[i]);
    sward_write_text(writer, "\n}\n");
}

/* Writes a comma, or a newline if the cell's column is the only one left in `remaining`. */
static void end_csv_cell(sward_writer *writer, ColumnSet remaining) {
    sward_write_char(writer, remaining & (remaining - 1) ? ',' : '\n');
}

void sward_write_csv_table(sward_writer *writer, const Table *table, ColumnSet columns) {
    for (ColumnSet remaining = columns; remaining; remaining &= remaining - 1) {
        sward_write_text(writer, table->columns[lowest_bit(remaining)].name);
        end_csv_cell(writer, remaining);
    }
    for (size_t row = 0; row < table_shown_rows(table); row++)
        for (ColumnSet remaining = columns; remaining; remaining &= remaining - 1) {
            size_t i = lowest_bit(remaining);
            sward_write_cell(writer, table->columns[i].type, sward_table_data(table, i), row);
            end_csv_cell(writer, remaining);
        }
}

void sward_write_species_csv(sward_writer *writer, const sward_world *world) {
    sward_write_text(writer, "id");
    for (size_t field = 0; field < SPECIES_STRING_COUNT; field++) {
        sward_write_char(writer, ',');
        sward_write_text(writer, sward_species_string_keys[field]);
    }
    for (size_t i = 0; i < sward_species_count(world); i++) {
        sward_write_char(writer, '\n');
        sward_write_integer(writer, (int64_t)i);
        for (size_t field = 0; field < SPECIES_STRING_COUNT; field++) {
            sward_write_char(writer, ',');
            sward_write_csv_text(writer, sward_species_string(world, i, field));
        }
    }
    sward_write_char(writer, '\n');
}
