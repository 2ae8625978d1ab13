/* Parses Wavefront OBJ. A statement is a keyword and its arguments, on a line that a backslash may
 * continue. Collision needs only "v", "f", "o" and "g", so other statements are skipped. */
#include "base/number.h"
#include "base/text.h"
#include "math/ear_clipping.h"
#include "scene/obj_file.h"

#include <string.h>

/* This keeps the products that triangulation takes finite. */
#define MAX_FILE_COORDINATE 1e30

typedef struct ObjParser {
    ObjFile *file;
    Memory *memory;
    sward_error *error;
    const char *cursor;         /* the text ends with its only NUL */
    ARRAY(uint16_t) face_sizes; /* how many corners each face has */
    Triangulator triangulator;  /* with room for the largest */
} ObjParser;

static Location locate(const ObjParser *parser, const char *at) {
    return sward_text_locate(&parser->file->text, parser->file->name, at);
}

#define FAIL_AT(parser, at, cause, ...) \
    FAIL((parser)->error, SWARD_BAD_INPUT, "%s: " cause, locate(parser, at).text, __VA_ARGS__)

/* Rejects a word, which the message quotes before the cause. */
#define FAIL_AT_WORD(parser, word, cause)                                                        \
    FAIL_AT(parser, (word).start, "\"%.*s\" %s", (int)min_size((word).length, 40), (word).start, \
            cause)

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

/* Returns the length from a backslash to the start of the next line, or 0 if a word follows it. */
static size_t continuation_length(const char *backslash) {
    const char *end = backslash + 1 + strspn(backslash + 1, " \t");
    if (!is_line_end(*end))
        return 0;
    end += *end == '\r';
    end += *end == '\n';
    return (size_t)(end - backslash);
}

/* Returns the length of the white space character or the line continuation at `at`, or 0. A
 * no-break space counts, and so does a byte order mark, which joining two files leaves behind. */
static size_t blank_length(const char *at) {
    switch (*at) {
    case ' ':
    case '\t':
    case '\f':
    case '\v':
        return 1;
    case '\xc2':
        return at[1] == '\xa0' ? 2 : 0;
    case '\xef':
        return at[1] == '\xbb' && at[2] == '\xbf' ? 3 : 0;
    case '\\':
        return continuation_length(at);
    default:
        return 0;
    }
}

/* Returns the next word, which is empty at the end of the statement. A # starts a comment, except
 * within a word: names have it, and so does 1.#INF, which must not be read as 1. */
static TextSpan next_word(ObjParser *parser) {
    const char *start = parser->cursor;
    for (size_t length; (length = blank_length(start)) > 0;)
        start += length;
    const char *end = start;
    while (*start != '#' && !is_line_end(*end) && blank_length(end) == 0)
        end++;
    parser->cursor = end;
    return (TextSpan){start, (size_t)(end - start)};
}

/* Returns the rest of the statement. A name may hold spaces. */
static TextSpan remaining_words(ObjParser *parser) {
    TextSpan words = next_word(parser);
    for (TextSpan word; (word = next_word(parser)).length > 0;)
        words.length = (size_t)(word.start - words.start) + word.length;
    return words;
}

/* Goes to the start of the next statement. Only a backslash makes it necessary to read words. */
static void skip_statement(ObjParser *parser) {
    const char *end = parser->cursor + strcspn(parser->cursor, "\\\r\n");
    if (*end == '\\') {
        remaining_words(parser);
        end = parser->cursor + strcspn(parser->cursor, "\r\n");
    }
    parser->cursor = end + strspn(end, "\r\n");
}

/* Exporters that follow the computer's locale write decimal commas. */
static sward_status parse_coordinate(ObjParser *parser, const char *statement, double *number) {
    TextSpan word = next_word(parser);
    if (word.length == 0)
        return FAIL_AT(parser, statement, "%s", "this vertex has too few numbers; give x, y and z");
    char decimal_mark = memchr(word.start, ',', word.length) ? ',' : '.';
    if (!sward_parse_real(word.start, word.length, decimal_mark, number))
        return FAIL_AT_WORD(parser, word, "is not a number; write a vertex as \"v 1.5 0 -2\"");
    if (!(absd(*number) <= MAX_FILE_COORDINATE))
        return FAIL_AT_WORD(parser, word, "is too large for a coordinate; remove the vertex");
    return SWARD_OK;
}

/* A weight or a colour may follow the coordinates. Neither affects a polygon's shape. */
static sward_status parse_vertex(ObjParser *parser, const char *statement) {
    ObjFile *file = parser->file;
    ObjVertex vertex = {.statement = statement};
    TRY(parse_coordinate(parser, statement, &vertex.position.x));
    TRY(parse_coordinate(parser, statement, &vertex.position.y));
    TRY(parse_coordinate(parser, statement, &vertex.position.z));
    return PUSH(parser->memory, &file->vertices, vertex) ? SWARD_OK : NO_MEMORY(parser->error);
}

/* Finds the vertex of a corner that is written as v, v/vt, v//vn or v/vt/vn. A positive v counts
 * from the first vertex of the file, and a negative one back from the latest. */
static sward_status parse_corner(const ObjParser *parser, TextSpan word, uint32_t *index) {
    const char *slash = memchr(word.start, '/', word.length);
    const char *digits = word.start + (word.start[0] == '-' || word.start[0] == '+');
    const char *end = slash ? slash : word.start + word.length;
    uint64_t number, count = parser->file->vertices.count;
    if (!sward_parse_unsigned(digits, (size_t)(end - digits), &number))
        return FAIL_AT_WORD(parser, word, "is not a vertex's number; write a face as \"f 1 2 3\"");
    if (number == 0 || number > count)
        return FAIL_AT(parser, word.start,
                       "there is no vertex %.*s; they count from 1, and %lu come before this line",
                       (int)min_size((size_t)(end - word.start), 40), word.start,
                       (unsigned long)count);
    *index = (uint32_t)(word.start[0] == '-' ? count - number : number - 1);
    return SWARD_OK;
}

/* A face with fewer than three corners has no area, and is skipped. Any other gets room for its
 * triangles, and its corners wait at the start of that room for triangulate_faces. */
static sward_status parse_face(ObjParser *parser, const char *statement) {
    ObjFile *file = parser->file;
    size_t first = file->indices.count, count = 0;
    for (TextSpan word; (word = next_word(parser)).length > 0; count++) {
        if (count == MAX_FACE_CORNERS)
            return FAIL_AT(parser, statement, "this face has over %d corners; triangulate it",
                           MAX_FACE_CORNERS);
        if (!RESERVE(parser->memory, &file->indices, first + count + 1))
            return NO_MEMORY(parser->error);
        TRY(parse_corner(parser, word, &file->indices.items[first + count]));
    }
    if (count < 3)
        return SWARD_OK;
    size_t total = first + 3 * (count - 2);
    if (total / 3 > SWARD_MAX_GEOMETRY_TRIANGLES)
        return FAIL_AT(parser, statement, "there are over %d triangles; split the file",
                       SWARD_MAX_GEOMETRY_TRIANGLES);
    if (!RESERVE(parser->memory, &file->indices, total) ||
        !sward_triangulator_reserve(&parser->triangulator, parser->memory, count) ||
        !PUSH(parser->memory, &parser->face_sizes, (uint16_t)count))
        return NO_MEMORY(parser->error);
    file->indices.count = total;
    return SWARD_OK;
}

/* Large faces can be slow, so this waits until the whole file is known to be valid. */
static void triangulate_faces(ObjParser *parser) {
    uint32_t *indices = parser->file->indices.items;
    for (size_t face = 0; face < parser->face_sizes.count; face++) {
        size_t count = parser->face_sizes.items[face];
        for (size_t i = 0; i < count; i++)
            parser->triangulator.corners.items[i] = (PolygonCorner){
                parser->file->vertices.items[indices[i]].position, .index = indices[i]};
        sward_triangulate_polygon(&parser->triangulator, count, indices);
        indices += 3 * (count - 2);
    }
}

static ObjPart *current_part(const ObjFile *file) {
    return &file->parts.items[file->parts.count - 1];
}

/* Starts a part at the end of what has been read. It replaces the current one if that is empty. */
static sward_status begin_part(ObjParser *parser, TextSpan object, TextSpan groups) {
    ObjFile *file = parser->file;
    size_t vertex = file->vertices.count, index = file->indices.count;
    if (file->parts.count > 0 && current_part(file)->first_vertex == vertex &&
        current_part(file)->first_index == index)
        file->parts.count--;
    return PUSH(parser->memory, &file->parts,
                (ObjPart){object, groups, vertex, vertex, index, index})
               ? SWARD_OK
               : NO_MEMORY(parser->error);
}

static bool is_keyword(TextSpan word, const char *keyword) {
    return sward_equals_ignore_case(word.start, word.length, keyword);
}

/* Whether a statement is a vertex or a face that has lost its keyword, or the space after it.
 * Skipping it would silently change the shape. */
static bool is_broken_statement(TextSpan keyword) {
    char first = lower_case(keyword.start[0]);
    const char *number = keyword.start + (first == 'v' || first == 'f');
    number += *number == '-';
    number += *number == '.';
    return is_digit(*number);
}

static sward_status parse_statement(ObjParser *parser) {
    static const TextSpan no_name = {"", 0};
    TextSpan keyword = next_word(parser);
    if (is_keyword(keyword, "v"))
        return parse_vertex(parser, keyword.start);
    if (is_keyword(keyword, "f") || is_keyword(keyword, "fo"))
        return parse_face(parser, keyword.start);
    if (is_keyword(keyword, "o"))
        return begin_part(parser, remaining_words(parser), no_name);
    if (is_keyword(keyword, "g"))
        return begin_part(parser, current_part(parser->file)->object, remaining_words(parser));
    if (is_keyword(keyword, "surf"))
        return FAIL_AT_WORD(parser, keyword, "is a free-form surface; export it as polygons");
    if (is_broken_statement(keyword))
        return FAIL_AT_WORD(parser, keyword,
                            "is not an OBJ statement; start the line with \"v \" or \"f \", or end "
                            "the one before with a backslash");
    return SWARD_OK;
}

/* Counting vertices is far faster than parsing them, and needs no memory. Most files are too short
 * to need it. The parser is a copy, so the caller's stays at the start. */
static sward_status check_vertex_count(ObjParser parser) {
    if (parser.file->text.size <= SWARD_MAX_GEOMETRY_POINTS * strlen("v 0 0 0\n"))
        return SWARD_OK;
    for (size_t count = 0; *parser.cursor; skip_statement(&parser)) {
        TextSpan keyword = next_word(&parser);
        if (is_keyword(keyword, "v") && ++count > SWARD_MAX_GEOMETRY_POINTS)
            return FAIL_AT(&parser, keyword.start, "there are over %d vertices; split the file",
                           SWARD_MAX_GEOMETRY_POINTS);
    }
    return SWARD_OK;
}

static sward_status parse_statements(ObjParser *parser) {
    ObjFile *file = parser->file;
    if (memchr(file->text.bytes, '\0', file->text.size))
        return FAIL_AT(parser, strchr(file->text.bytes, '\0'), "%s",
                       "this is binary data, and not text; export the model as Wavefront OBJ");
    TRY(check_vertex_count(*parser));
    TRY(begin_part(parser, (TextSpan){"", 0}, (TextSpan){"", 0}));
    while (*parser->cursor) {
        TRY(parse_statement(parser));
        current_part(file)->end_vertex = file->vertices.count;
        current_part(file)->end_index = file->indices.count;
        skip_statement(parser);
    }
    if (file->vertices.count == 0)
        return FAIL(parser->error, SWARD_BAD_INPUT,
                    "%s: has no vertices; export the model as Wavefront OBJ",
                    sward_path_tail(file->name));
    triangulate_faces(parser);
    return sward_obj_index_names(file, parser->memory) ? SWARD_OK : NO_MEMORY(parser->error);
}

sward_status sward_obj_parse(ObjFile *file, Memory *memory, sward_error *error) {
    ObjParser parser = {file, memory, error, .cursor = file->text.bytes};
    sward_status status = parse_statements(&parser);
    sward_release(memory, parser.face_sizes.items);
    sward_triangulator_release(&parser.triangulator, memory);
    return status;
}

void sward_obj_release(ObjFile *file, Memory *memory) {
    sward_release(memory, file->text.bytes);
    sward_release(memory, file->vertices.items);
    sward_release(memory, file->indices.items);
    sward_release(memory, file->parts.items);
    sward_release(memory, file->links.items);
    sward_map_release(&file->first_links, memory);
}
