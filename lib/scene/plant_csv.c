/* Finds the header and delimiter of a plant CSV file, infers its decimal mark, and reads its
 * rows. */
#include "scene/plant_csv.h"

#include "base/number.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "math/elementary.h"
#include "scene/csv.h"

#include <string.h>

/* The known columns are the plant list's numeric ones, followed by the species. */
#define SPECIES_COLUMN LISTED_COLUMNS
#define KNOWN_COLUMNS (LISTED_COLUMNS + 1)
#define NO_COLUMN SIZE_MAX

typedef struct PlantCsvParser {
    const PlantCsv *file;
    sward_error *error;
    CsvReader csv;
    const char *header;
    size_t header_cell_count;
    size_t cell_index[KNOWN_COLUMNS]; /* each known column's place in a row, or NO_COLUMN */
    size_t duplicate_column;          /* a known column that the header has twice */
    char decimal_mark;                /* 0 until it is given or inferred */
    const char *first_ambiguous;      /* the first ambiguous number, if nothing settles the mark */
    float *numbers[LISTED_COLUMNS];
    const char **species;
    size_t row_count;
    const char *first_outside; /* the first row that is out of bounds, or NULL */
} PlantCsvParser;

#define FAIL_AT(parser, at, format, ...) \
    FAIL((parser)->error, SWARD_BAD_INPUT, "%s: " format, locate(parser, at).text, __VA_ARGS__)

#define WARN_AT(parser, at, format, ...)                                                        \
    sward_error_set(sward_warning_add((parser)->file->warnings), SWARD_OK, NULL, "%s: " format, \
                    locate(parser, at).text, __VA_ARGS__)

static Location locate(const PlantCsvParser *parser, const char *at) {
    return sward_text_locate(&parser->file->text, parser->file->name, at);
}

static bool is_axis(size_t column) {
    return column <= LISTED_Z;
}

/* Returns a known column's name in the file, after the axis mapping. */
static const char *column_name(const PlantCsvParser *parser, size_t column) {
    if (column == SPECIES_COLUMN)
        return "species";
    return sward_listed_columns[is_axis(column) ? parser->file->axes[column].column : column].name;
}

/* Skips a leading '#', since NumPy writes the header as a comment. */
static CsvReader header_reader(CsvReader line) {
    line.cursor += *line.cursor == '#';
    return line;
}

/* Tries a line as the header. Returns whether it has the columns for x and z. */
static bool read_header(PlantCsvParser *parser, CsvReader line) {
    parser->header = line.cursor;
    parser->header_cell_count = 0;
    parser->duplicate_column = NO_COLUMN;
    for (size_t column = 0; column < KNOWN_COLUMNS; column++)
        parser->cell_index[column] = NO_COLUMN;

    line = header_reader(line);
    CsvCell cell;
    do {
        cell = sward_csv_next_cell(&line);
        for (size_t column = 0; column < KNOWN_COLUMNS; column++) {
            if (!sward_equals_ignore_case(cell.text, cell.length, column_name(parser, column)))
                continue;
            if (parser->cell_index[column] != NO_COLUMN)
                parser->duplicate_column = column;
            parser->cell_index[column] = parser->header_cell_count;
        }
        parser->header_cell_count++;
    } while (!cell.ends_row);
    parser->csv = line;
    return parser->cell_index[LISTED_X] != NO_COLUMN && parser->cell_index[LISTED_Z] != NO_COLUMN;
}

static sward_status check_header(const PlantCsvParser *parser) {
    if (parser->duplicate_column != NO_COLUMN)
        return FAIL_AT(parser, parser->header, "there are two columns \"%s\"; rename one",
                       column_name(parser, parser->duplicate_column));
    if (parser->file->needs_species && parser->cell_index[SPECIES_COLUMN] == NO_COLUMN)
        return FAIL_AT(parser, parser->header, "%s",
                       "there is no column \"species\"; add one, or give the entry a species");
    return SWARD_OK;
}

/* Whether a heading is a misspelling of a column's name, or that name with a unit in brackets. Any
 * letter is one edit from "y", so a single letter must be exact. */
static bool resembles_column(CsvCell heading, const char *name) {
    char word[32];
    size_t length = 0;
    for (;
         length < min_size(heading.length, sizeof word - 1) && !strchr("([", heading.text[length]);
         length++)
        word[length] = lower_case(heading.text[length]);
    while (length > 0 && word[length - 1] == ' ')
        length--;
    word[length] = '\0';
    return name[1] ? sward_text_resembles(word, name) : strcmp(word, name) == 0;
}

/* Warns of a heading that was probably meant to be a known column which the file lacks. */
static void warn_of_near_columns(const PlantCsvParser *parser) {
    for (size_t column = 0; column < KNOWN_COLUMNS; column++) {
        CsvReader line =
            header_reader((CsvReader){parser->header, parser->csv.end, parser->csv.delimiter});
        for (size_t i = 0; parser->cell_index[column] == NO_COLUMN && i < parser->header_cell_count;
             i++) {
            CsvCell heading = sward_csv_next_cell(&line);
            if (!resembles_column(heading, column_name(parser, column)))
                continue;
            WARN_AT(parser, heading.text, "the column \"%.*s\" is ignored; did you mean \"%s\"?",
                    (int)min_size(heading.length, 60), heading.text, column_name(parser, column));
            break;
        }
    }
}

/* Tries each delimiter on each of the first lines, until one gives a header. */
static sward_status find_header(PlantCsvParser *parser) {
    const Text *text = &parser->file->text;
    const char *line = text->bytes, *end = line + text->size;
    for (int i = 0; i < CSV_HEADER_SEARCH_LINES && line < end; i++) {
        for (const char *delimiter = CSV_DELIMITERS; *delimiter; delimiter++)
            if (read_header(parser, (CsvReader){line, end, *delimiter}))
                return check_header(parser);
        line = sward_csv_next_line(line, end);
    }
    return FAIL_AT(parser, text->bytes,
                   "no row names the columns \"%s\" and \"%s\"; add a header, or for a Z-up file "
                   "give the entry \"axes\": [\"x\", \"z\", \"-y\"]",
                   column_name(parser, LISTED_X), column_name(parser, LISTED_Z));
}

/* Parses a number, and checks that its decimal mark agrees with the others. A number such as 1,234
 * is ambiguous. It is read with the file's decimal mark if that is settled, and otherwise as a
 * fraction, which check_decimal_ambiguity verifies at the end. */
static sward_status parse_number(PlantCsvParser *parser, CsvCell cell, const char *name,
                                 double *number) {
    DecimalMark detected = sward_csv_detect_decimal_mark(cell);
    int shown_length = (int)min_size(cell.length, 60);
    bool is_settled = parser->decimal_mark && !parser->first_ambiguous;
    char decimal_mark =
        (char)(detected.is_ambiguous && is_settled ? parser->decimal_mark : detected.symbol);
    if (!sward_csv_parse_number(cell, decimal_mark, number))
        return FAIL_AT(parser, cell.text,
                       "%s: \"%.*s\" is not a number; write it as 12, -0.5 or 1.2e3, without units",
                       name, shown_length, cell.text);
    if (!decimal_mark)
        return SWARD_OK;
    if (parser->decimal_mark && parser->decimal_mark != decimal_mark)
        return FAIL_AT(
            parser, cell.text,
            "%s: \"%.*s\" conflicts with '%c' as the decimal mark; use one decimal mark, "
            "and name it with the entry's \"decimal\"",
            name, shown_length, cell.text, parser->decimal_mark);
    if (!parser->decimal_mark && detected.is_ambiguous)
        parser->first_ambiguous = cell.text;
    parser->decimal_mark = decimal_mark;
    return SWARD_OK;
}

/* Fails if every number with a decimal mark was ambiguous. A point is not doubted between commas,
 * because a spreadsheet that has decimal commas uses another delimiter. Between tabs or bars it
 * is only a warning, unless the entry is strict. */
static sward_status check_decimal_ambiguity(const PlantCsvParser *parser) {
    const char *number = parser->first_ambiguous;
    bool is_point = parser->decimal_mark == '.';
    if (!number || (is_point && parser->csv.delimiter == ','))
        return SWARD_OK;
    const char *remedy = "give the entry \"decimal\": \"point\" or \"comma\"";
    if (!is_point || parser->csv.delimiter == ';' || parser->file->is_strict)
        return FAIL_AT(parser, number,
                       "no number shows whether '%c' marks decimals or thousands; %s",
                       parser->decimal_mark, remedy);
    WARN_AT(parser, number,
            "no number shows whether '.' marks decimals or thousands, so decimals are assumed; %s",
            remedy);
    return SWARD_OK;
}

/* Prefixes the current error with the cell's location and column name. */
static sward_status fail_at_cell(const PlantCsvParser *parser, CsvCell cell, const char *name) {
    return FAIL_AT(parser, cell.text, "%s: %s", name, parser->error ? parser->error->message : "");
}

static sward_status read_number(PlantCsvParser *parser, CsvCell cell, size_t column) {
    const char *name = column_name(parser, column);
    float *value = &parser->numbers[column][parser->row_count];
    *value = SWARD_AUTO;
    if (cell.length == 0 && column != LISTED_X && column != LISTED_Z)
        return SWARD_OK;
    if (cell.length == 0)
        return FAIL_AT(parser, cell.text, "%s: is empty; give a number, or remove the row", name);

    double number;
    TRY(parse_number(parser, cell, name, &number));
    if (is_axis(column))
        number *= parser->file->unit * parser->file->axes[column].sign;
    if (sward_field_check_number(sward_listed_columns[column].range, number, NULL, parser->error))
        return fail_at_cell(parser, cell, name);
    *value = (float)(number + 0); /* turns -0 into 0 */
    return SWARD_OK;
}

static sward_status read_species(PlantCsvParser *parser, CsvCell cell) {
    if (cell.length == 0 && parser->file->needs_species)
        return FAIL_AT(parser, cell.text, "%s",
                       "species: is empty; name one, or give the entry a species");
    if (cell.length == 0)
        return SWARD_OK;

    char name[1024];
    uint32_t species_index;
    const SpeciesTable *species_table = parser->file->species_table;
    if (!sward_csv_copy_text(cell, name, sizeof name))
        return FAIL_AT(parser, cell.text, "%s", "species: is not a name; is a quote missing?");
    if (sward_species_table_find(species_table, name, &species_index, NULL, parser->error) !=
        SWARD_OK)
        return fail_at_cell(parser, cell, "species");
    parser->species[parser->row_count] = species_table->species.items[species_index].desc->name;
    return SWARD_OK;
}

/* Reads a row, and stores the cell of each known column in `cells`. Sets `*has_text` if any cell
 * is not empty. */
static sward_status split_row(PlantCsvParser *parser, CsvCell *cells, bool *has_text) {
    for (size_t column = 0; column < KNOWN_COLUMNS; column++)
        cells[column] = (CsvCell){.text = parser->csv.cursor};
    *has_text = false;
    CsvCell cell = {0};
    for (size_t cell_index = 0; !cell.ends_row; cell_index++) {
        cell = sward_csv_next_cell(&parser->csv);
        if (cell.malformed)
            return FAIL_AT(parser, cell.text, "%s", CSV_MALFORMED_CELL);
        if (cell_index >= parser->header_cell_count && cell.length > 0)
            return FAIL_AT(parser, cell.text,
                           "this row has more cells than the header's %lu; put quotes around "
                           "cells that hold a '%c'",
                           (unsigned long)parser->header_cell_count, parser->csv.delimiter);
        *has_text |= cell.length > 0;
        for (size_t column = 0; column < KNOWN_COLUMNS; column++)
            if (parser->cell_index[column] == cell_index)
                cells[column] = cell;
    }
    return SWARD_OK;
}

/* Returns the decimal mark of the first number that shows it beyond doubt, or 0 if none does. It
 * works on a copy of the parser, and leaves any errors for the rows' real reading. */
static char find_decimal_mark(PlantCsvParser parser) {
    parser.error = NULL;
    CsvCell cells[KNOWN_COLUMNS];
    bool has_text;
    while (parser.csv.cursor < parser.csv.end && split_row(&parser, cells, &has_text) == SWARD_OK)
        for (size_t column = 0; column < LISTED_COLUMNS; column++) {
            DecimalMark mark = sward_csv_detect_decimal_mark(cells[column]);
            double number;
            if (mark.symbol && !mark.is_ambiguous &&
                sward_csv_parse_number(cells[column], mark.symbol, &number))
                return mark.symbol;
        }
    return 0;
}

static sward_status read_row(PlantCsvParser *parser) {
    const char *row = parser->csv.cursor;
    CsvCell cells[KNOWN_COLUMNS];
    bool has_text;
    TRY(split_row(parser, cells, &has_text));
    if (!has_text)
        return SWARD_OK;
    for (size_t column = 0; column < LISTED_COLUMNS; column++)
        if (parser->numbers[column])
            TRY(read_number(parser, cells[column], column));
    if (parser->species)
        TRY(read_species(parser, cells[SPECIES_COLUMN]));
    if (!parser->first_outside &&
        is_outside(parser->file->bounds, parser->numbers[LISTED_X][parser->row_count],
                   parser->numbers[LISTED_Z][parser->row_count]))
        parser->first_outside = row;
    parser->row_count++;
    return SWARD_OK;
}

/* Counts the lines that are not empty, which is an upper bound on the number of rows. */
static size_t count_lines(CsvReader csv) {
    size_t lines = 0;
    for (const char *at = csv.cursor; at < csv.end; at++)
        lines +=
            at[0] != '\r' && at[0] != '\n' && (at + 1 == csv.end || at[1] == '\r' || at[1] == '\n');
    return lines;
}

sward_status sward_plant_csv_read(const PlantCsv *file, Arena *arena, sward_plant_list *list,
                                  Location *first_outside, sward_error *error) {
    PlantCsvParser parser = {.file = file, .error = error, .decimal_mark = file->decimal_mark};
    TRY(find_header(&parser));
    warn_of_near_columns(&parser);
    if (!parser.decimal_mark)
        parser.decimal_mark = find_decimal_mark(parser);
    size_t lines = count_lines(parser.csv);
    if (lines > SWARD_MAX_PLANTS)
        return FAIL_AT(&parser, parser.header,
                       "has more rows than the limit of %d plants; use fewer", SWARD_MAX_PLANTS);

    for (size_t column = 0; column < KNOWN_COLUMNS; column++) {
        if (parser.cell_index[column] == NO_COLUMN)
            continue;
        void *buffer = sward_arena_allocate(
            arena, lines, column == SPECIES_COLUMN ? sizeof(char *) : sizeof(float));
        if (!buffer)
            return NO_MEMORY(error);
        if (column == SPECIES_COLUMN)
            list->species = parser.species = buffer;
        else
            set_listed_values(list, column, parser.numbers[column] = buffer);
    }
    while (parser.csv.cursor < parser.csv.end)
        TRY(read_row(&parser));
    list->count = parser.row_count;
    if (parser.row_count == 0)
        WARN_AT(&parser, parser.header, "%s", "no rows follow this header, so no plant is placed");
    if (parser.first_outside)
        *first_outside = locate(&parser, parser.first_outside);
    return check_decimal_ambiguity(&parser);
}
