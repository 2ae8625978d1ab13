/* Takes one geometry from a parsed OBJ file: picks the parts that are wanted, keeps the vertices
 * that they use, and converts those to metres and the world's axes. */
#include "base/number.h"
#include "base/suggestion.h"
#include "bodies/geometries.h"
#include "scene/obj_file.h"

#include <string.h>

#define NAME_BUFFER_SIZE 80 /* for a name in a message */

/* The inner loop runs only once; it is there to declare `part`. */
#define EACH_SELECTED_PART(part, file, name)                                                     \
    for (uint32_t link = sward_obj_first_link(file, name); link != NO_LINK;                      \
         link = (file)->links.items[link].next)                                                  \
        for (const ObjPart *(part) = &(file)->parts.items[(file)->links.items[link].part_index]; \
             (part); (part) = NULL)

static sward_status reject_unknown_name(const ObjFile *file, const char *name, sward_error *error) {
    /* The nearest name must outlive the others, so it keeps one of the two buffers. */
    char buffers[2][NAME_BUFFER_SIZE];
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < file->parts.count; i++) {
        const ObjPart *part = &file->parts.items[i];
        bool is_new_object = i == 0 || part->object.start != part[-1].object.start;
        const TextSpan names[] = {is_new_object ? part->object : (TextSpan){"", 0}, part->groups};
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            char *text = buffers[suggestion.nearest == buffers[0]];
            size_t length = min_size(names[k].length, NAME_BUFFER_SIZE - 1);
            memcpy(text, names[k].start, length);
            text[length] = '\0';
            if (length > 0)
                sward_suggestion_add(&suggestion, text);
        }
    }
    return REJECT(error, "bodies.object", "%s has no object or group \"%.80s\"; %s",
                  sward_path_tail(file->name), name,
                  suggestion.text[0] ? sward_suggestion_text(&suggestion)
                                     : "it names none, so remove the key");
}

/* The selected vertices, all of which are from `first` up to `end`. */
typedef struct VertexSet {
    size_t first, end;
    OptionalIndex *points; /* for each of those: its index among the points, if it is selected */
} VertexSet;

/* Widens the set's range to hold a vertex or, once `points` is allocated, marks the vertex. */
static void include_vertex(VertexSet *set, size_t vertex) {
    set->first = min_size(set->first, vertex);
    set->end = max_size(set->end, vertex + 1);
    if (set->points)
        set->points[vertex - set->first] = some_index(0);
}

static void include_vertices(VertexSet *set, const ObjFile *file, const char *name,
                             bool has_faces) {
    EACH_SELECTED_PART (part, file, name) {
        for (size_t i = part->first_index; i < part->end_index; i++)
            include_vertex(set, file->indices.items[i]);
        for (size_t i = part->first_vertex; i < part->end_vertex && !has_faces; i++)
            include_vertex(set, i);
    }
}

static sward_status convert_vertex(const ObjFile *file, const ObjVertex *vertex,
                                   const ObjSelection *selection, float *point,
                                   sward_error *error) {
    const double columns[] = {vertex->position.x, vertex->position.y, vertex->position.z};
    for (size_t axis = 0; axis < 3; axis++) {
        AxisMapping mapping = selection->axes[axis];
        double metres = columns[mapping.column] * mapping.sign * selection->unit;
        if (absd(metres) > MAX_GEOMETRY_COORDINATE)
            return REJECT(error, "bodies.file",
                          "%s: this vertex is %s m from the origin, over the limit of %d; check "
                          "\"unit\", or centre the model and give the body a \"position\"",
                          sward_text_locate(&file->text, file->name, vertex->statement).text,
                          NUMBER(absd(metres)), MAX_GEOMETRY_COORDINATE);
        point[axis] = to_float(metres);
    }
    return SWARD_OK;
}

/* Converts the marked vertices, and numbers them in the set. */
static sward_status take_points(const ObjFile *file, const ObjSelection *selection, VertexSet *set,
                                Arena *arena, sward_geometry_desc *desc, sward_error *error) {
    for (size_t i = 0; i < set->end - set->first; i++)
        if (has_index(set->points[i]))
            set->points[i] = some_index(desc->point_count++);
    float *points = sward_arena_allocate(arena, desc->point_count, 3 * sizeof *points);
    if (!points)
        return NO_MEMORY(error);
    desc->points = points;
    for (size_t i = 0; i < set->end - set->first; i++)
        if (has_index(set->points[i]))
            TRY(convert_vertex(file, &file->vertices.items[set->first + i], selection,
                               points + 3 * (size_t)get_index(set->points[i]), error));
    return SWARD_OK;
}

static sward_status take_triangles(const ObjFile *file, const ObjSelection *selection,
                                   const VertexSet *set, Arena *arena, sward_geometry_desc *desc,
                                   sward_error *error) {
    uint32_t *next = sward_arena_allocate(arena, desc->triangle_count, 3 * sizeof *next);
    if (!next)
        return NO_MEMORY(error);
    desc->triangles = next;
    /* A reflection would turn the surface inside out, so the winding is reversed too. */
    static const size_t orders[2][3] = {{0, 1, 2}, {0, 2, 1}};
    const size_t *order = orders[sward_axes_are_mirrored(selection->axes)];
    EACH_SELECTED_PART (part, file, selection->object)
        for (size_t i = part->first_index; i < part->end_index; i += 3)
            for (size_t k = 0; k < 3; k++)
                *next++ = get_index(set->points[file->indices.items[i + order[k]] - set->first]);
    return SWARD_OK;
}

sward_status sward_obj_select(const ObjFile *file, const ObjSelection *selection, Arena *arena,
                              sward_geometry_desc *desc, sward_error *error) {
    size_t vertex_count = 0, triangle_count = 0;
    EACH_SELECTED_PART (part, file, selection->object) {
        vertex_count += part->end_vertex - part->first_vertex;
        triangle_count += (part->end_index - part->first_index) / 3;
    }
    if (vertex_count + triangle_count == 0)
        return reject_unknown_name(file, selection->object, error);
    bool is_mesh = desc->shape == SWARD_BODY_MESH;
    if (is_mesh && triangle_count == 0)
        return REJECT(error, selection->object ? "bodies.object" : "bodies.file",
                      "%s: %s no faces; export them, or use the shape \"hull\"",
                      sward_path_tail(file->name), selection->object ? "that object has" : "has");

    VertexSet set = {SIZE_MAX, 0, NULL};
    include_vertices(&set, file, selection->object, triangle_count > 0);
    set.points = sward_allocate_zeroed(arena->memory, set.end - set.first, sizeof *set.points);
    if (!set.points)
        return NO_MEMORY(error);
    include_vertices(&set, file, selection->object, triangle_count > 0);

    desc->point_count = 0;
    desc->triangle_count = is_mesh ? triangle_count : 0;
    sward_status status = take_points(file, selection, &set, arena, desc, error);
    if (status == SWARD_OK && is_mesh)
        status = take_triangles(file, selection, &set, arena, desc, error);
    sward_release(arena->memory, set.points);
    return status;
}
