#include "scene/ascii_grid.h"

#include "base/number.h"
#include "base/text.h"

#include <float.h>
#include <math.h>

#define DEFAULT_NO_DATA (-9999)
#define MAX_QUOTED 40 /* bytes of a word that a message repeats */

typedef enum HeaderKey {
    KEY_COLUMNS,
    KEY_ROWS,
    KEY_X_CORNER,
    KEY_Y_CORNER,
    KEY_X_CENTRE,
    KEY_Y_CENTRE,
    KEY_CELL_SIZE,
    KEY_CELL_WIDTH, /* GDAL writes these two for cells that are not square. */
    KEY_CELL_HEIGHT,
    KEY_NO_DATA,
    KEY_COUNT
} HeaderKey;

static const char *const key_names[KEY_COUNT] = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

/* The bytes between two runs of white space. It is empty at the end of the file. */
typedef struct Word {
    const char *start;
    size_t length;
    bool starts_line;
} Word;

typedef struct GridParser {
    const Text *text;
    const char *path;
    sward_error *error;
    Word word;         /* the next to be parsed */
    char decimal_mark; /* that of the first number to have one, or 0 */
    double header[KEY_COUNT];
    bool is_given[KEY_COUNT];
} GridParser;

#define FAIL_AT(parser, word, format, ...)                \
    FAIL((parser)->error, SWARD_BAD_INPUT, "%s: " format, \
         sward_text_locate((parser)->text, (parser)->path, (word).start).text, __VA_ARGS__)

/* The arguments of a "%.*s". */
#define QUOTED(word) (int)min_size((word).length, MAX_QUOTED), (word).start

/* Ctrl-Z counts as a space, since old Windows programs end a file with it. */
static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1a';
}

static Word word_after(const Text *text, const char *at) {
    const char *end = text->bytes + text->size;
    Word word = {0};
    for (; at < end && is_space(*at); at++)
        word.starts_line |= *at == '\n' || *at == '\r';
    for (word.start = at; at < end && !is_space(*at); at++)
        word.length++;
    return word;
}

static Word take_word(GridParser *parser) {
    Word word = parser->word;
    parser->word = word_after(parser->text, word.start + word.length);
    return word;
}

static bool is_word(Word word, const char *name) {
    return sward_equals_ignore_case(word.start, word.length, name);
}

static HeaderKey find_key(Word word) {
    HeaderKey key = 0;
    while (key < KEY_COUNT && !is_word(word, key_names[key]))
        key++;
    return key;
}

bool sward_is_ascii_grid(const Text *contents) {
    /* Keeping only the ASCII of the first bytes drops a BOM, and the zeros of UTF-16. */
    char ascii[64];
    Text start = {.bytes = ascii};
    for (size_t i = 0; i < min_size(contents->size, sizeof ascii); i++)
        if ((signed char)contents->bytes[i] > 0)
            ascii[start.size++] = contents->bytes[i];
    /* "dx" is short enough to start a raw file by chance. */
    return find_key(word_after(&start, ascii)) <= KEY_CELL_SIZE;
}

/* A GIS writes the decimal mark of its locale. */
static bool parse_number(Word word, double *value) {
    if (sward_parse_real(word.start, word.length, '.', value) ||
        sward_parse_real(word.start, word.length, ',', value))
        return true;
    *value = NAN;
    return is_word(word, "nan") || is_word(word, "-nan");
}

/* In a file with both marks, one of them separates thousands, and would be misread. */
static sward_status check_decimal_mark(GridParser *parser, Word number) {
    for (size_t i = 0; i < number.length; i++) {
        char mark = number.start[i];
        if (mark != '.' && mark != ',')
            continue;
        if (parser->decimal_mark && parser->decimal_mark != mark)
            return FAIL_AT(parser, number,
                           "\"%.*s\" has a \"%c\", but earlier numbers have a \"%c\"; use one "
                           "decimal mark, and do not separate thousands",
                           QUOTED(number), mark, parser->decimal_mark);
        parser->decimal_mark = mark;
    }
    return SWARD_OK;
}

static sward_status check_header_value(const GridParser *parser, HeaderKey key, Word word) {
    double value = parser->header[key];
    if (key <= KEY_ROWS && !(value >= 1 && value <= SWARD_MAX_RASTER_CELLS && value == (int)value))
        return FAIL_AT(parser, word, "%s is %.*s; expected a whole number from 1 to %d",
                       key_names[key], QUOTED(word), SWARD_MAX_RASTER_CELLS);
    if (key != KEY_NO_DATA && !(absd(value) <= MAX_MAP_COORDINATE))
        return FAIL_AT(parser, word, "%s is %.*s, which is beyond any map; check it",
                       key_names[key], QUOTED(word));
    if (key >= KEY_CELL_SIZE && key <= KEY_CELL_HEIGHT && value <= 0)
        return FAIL_AT(parser, word, "%s is %.*s; expected more than 0", key_names[key],
                       QUOTED(word));
    return SWARD_OK;
}

/* Reads keys and their values, up to the first cell. */
static sward_status read_header(GridParser *parser) {
    for (double cell; parser->word.length > 0 && !parse_number(parser->word, &cell);) {
        Word name = take_word(parser), value = take_word(parser);
        HeaderKey key = find_key(name);
        if (key == KEY_COUNT)
            return FAIL_AT(parser, name,
                           "\"%.*s\" is neither a number nor a key of an ESRI ASCII grid; expected "
                           "ncols, nrows, xllcorner, yllcorner, cellsize or NODATA_value",
                           QUOTED(name));
        if (parser->is_given[key])
            return FAIL_AT(parser, name, "%s is given twice; keep one", key_names[key]);
        if (value.starts_line || value.length == 0)
            return FAIL_AT(parser, name, "%s is not followed by a number; give it one",
                           key_names[key]);
        if (!parse_number(value, &parser->header[key]))
            return FAIL_AT(parser, value, "%s is \"%.*s\"; expected a plain number", key_names[key],
                           QUOTED(value));
        parser->is_given[key] = true;
        TRY(check_decimal_mark(parser, value));
        TRY(check_header_value(parser, key, value));
    }
    return SWARD_OK;
}

/* Gets a value that the header must give under one of two keys, which may be the same. */
static sward_status get_either(const GridParser *parser, HeaderKey usual, HeaderKey other,
                               double *value) {
    if (!parser->is_given[usual] && !parser->is_given[other])
        return FAIL_AT(parser, parser->word, "the header ends with no %s; add it",
                       key_names[usual]);
    if (usual != other && parser->is_given[usual] && parser->is_given[other])
        return FAIL_AT(parser, parser->word, "the header has both %s and %s; keep one",
                       key_names[usual], key_names[other]);
    *value = parser->header[parser->is_given[usual] ? usual : other];
    return SWARD_OK;
}

static sward_status lay_out_grid(const GridParser *parser, Raster *raster) {
    double columns, rows, west, south;
    sward_vec2 cell;
    TRY(get_either(parser, KEY_COLUMNS, KEY_COLUMNS, &columns));
    TRY(get_either(parser, KEY_ROWS, KEY_ROWS, &rows));
    TRY(get_either(parser, KEY_X_CORNER, KEY_X_CENTRE, &west));
    TRY(get_either(parser, KEY_Y_CORNER, KEY_Y_CENTRE, &south));
    TRY(get_either(parser, KEY_CELL_SIZE, KEY_CELL_WIDTH, &cell.x));
    TRY(get_either(parser, KEY_CELL_SIZE, KEY_CELL_HEIGHT, &cell.z));
    if (columns * rows > SWARD_MAX_RASTER_CELLS)
        return FAIL_AT(parser, parser->word,
                       "the grid has %s x %s cells, which is more than 4097 x 4097; crop it, or "
                       "use larger cells",
                       NUMBER(columns), NUMBER(rows));
    west += parser->is_given[KEY_X_CORNER] ? cell.x / 2 : 0;
    south += parser->is_given[KEY_Y_CORNER] ? cell.z / 2 : 0;
    *raster = (Raster){
        raster->path,
        (size_t)columns,
        (size_t)rows,
        .channels = 1,
        .type = SAMPLE_F32LE,
        .largest = 1,
        .is_on_map = true,
        .cell_size = cell,
        .georeference = {west, south, west + (columns - 1) * cell.x, south + (rows - 1) * cell.z}};
    return SWARD_OK;
}

/* A no-data value is often the least float or double, printed with more or fewer digits in the
 * header than in the cells. So the two are compared as floats, with all huge values alike. */
static float to_sample(double value) {
    const double huge = 0.999 * FLT_MAX;
    return value < -huge ? -FLT_MAX : value > huge ? FLT_MAX : (float)value;
}

/* Reports too few or too many cells. If rows have a line each, the first line of another length is
 * the place to look. Otherwise it is where the parser stands. */
static sward_status reject_cell_count(GridParser *parser, Word first, const Raster *raster) {
    Word place = parser->word, odd_line = {0};
    size_t count = 0, full_lines = 0, odd_length = 0;
    for (parser->word = first; parser->word.length > 0;) {
        Word line = take_word(parser);
        size_t length = 1;
        for (; parser->word.length > 0 && !parser->word.starts_line; length++)
            take_word(parser);
        count += length;
        full_lines += length == raster->columns;
        if (length != raster->columns && !odd_line.start) {
            odd_line = line;
            odd_length = length;
        }
    }
    if (odd_line.start && full_lines >= raster->rows / 2)
        return FAIL_AT(parser, odd_line, "this row has %lu values, but ncols is %lu; correct one",
                       (unsigned long)odd_length, (unsigned long)raster->columns);
    return FAIL_AT(parser, place,
                   "the grid has %lu values, but ncols x nrows is %lu x %lu; check the header, and "
                   "that the file is whole",
                   (unsigned long)count, (unsigned long)raster->columns,
                   (unsigned long)raster->rows);
}

static sward_status read_cells(GridParser *parser, const Raster *raster) {
    float *samples = raster->samples, no_data = to_sample(parser->header[KEY_NO_DATA]);
    size_t count = raster->columns * raster->rows, cell = 0;
    Word first = parser->word;
    for (; cell < count && parser->word.length > 0; cell++) {
        Word word = take_word(parser);
        double value;
        if (!parse_number(word, &value))
            return FAIL_AT(parser, word,
                           "\"%.*s\", in row %lu and column %lu, is not a number; separate plain "
                           "numbers with spaces",
                           QUOTED(word), (unsigned long)(cell / raster->columns + 1),
                           (unsigned long)(cell % raster->columns + 1));
        TRY(check_decimal_mark(parser, word));
        samples[cell] = to_sample(value) == no_data ? NAN : to_sample(value);
    }
    return cell < count || parser->word.length > 0 ? reject_cell_count(parser, first, raster)
                                                   : SWARD_OK;
}

sward_status sward_ascii_grid_read(const Text *text, Memory *memory, Raster *raster,
                                   sward_error *error) {
    GridParser parser = {text, raster->path, error, word_after(text, text->bytes),
                         .header = {[KEY_NO_DATA] = DEFAULT_NO_DATA}};
    TRY(read_header(&parser));
    TRY(lay_out_grid(&parser, raster));
    raster->samples = sward_allocate(memory, raster->columns * raster->rows, sizeof(float));
    if (!raster->samples)
        return NO_MEMORY(error);
    sward_status status = read_cells(&parser, raster);
    if (status != SWARD_OK) {
        sward_release(memory, raster->samples);
        raster->samples = NULL;
    }
    return status;
}
