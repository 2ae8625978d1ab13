/* A camera drives over a billion plants. The host keeps an instance buffer for each tile in view,
 * which it fills once, when the tile arrives, and frees when the tile leaves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/sward.h>

#define MAX_TILES 256

typedef struct Buffer {
    uint32_t tile;
    float (*positions)[3];
} Buffer;

typedef struct Renderer {
    sward_world *world;
    uint32_t known[MAX_TILES]; /* "tiles.id", as it was when the buffers were last updated */
    Buffer buffers[MAX_TILES];
    size_t count, made, freed;
} Renderer;

static sward_error error;

static void check(sward_status status) {
    if (status != SWARD_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static const void *column(const sward_world *world, const char *name) {
    sward_column found;
    check(sward_column_find(world, name, &found, &error));
    return found.data;
}

/* A tile's rows may move in any step, but they keep their order. So a buffer's plant i always has
 * its bend in the row `first_row + i`. */
static void add_buffer(Renderer *renderer, uint32_t tile, size_t row) {
    const sward_world *world = renderer->world;
    const uint32_t *first_row = column(world, "tiles.first_row"),
                   *rows = column(world, "tiles.rows");
    const float *axes[] = {column(world, "plants.x"), column(world, "plants.y"),
                           column(world, "plants.z")};
    Buffer buffer = {tile, calloc(rows[row] + 1, sizeof *buffer.positions)};
    if (!buffer.positions || renderer->count == MAX_TILES)
        exit(1);
    for (size_t i = 0; i < rows[row]; i++)
        for (size_t axis = 0; axis < 3; axis++)
            buffer.positions[i][axis] = axes[axis][first_row[row] + i];
    renderer->buffers[renderer->count++] = buffer;
    renderer->made++;
}

static void remove_buffer(Renderer *renderer, uint32_t tile) {
    Buffer *buffer = renderer->buffers;
    while (buffer->tile != tile)
        buffer++;
    free(buffer->positions);
    *buffer = renderer->buffers[--renderer->count];
    renderer->freed++;
}

static void on_tile(void *renderer, uint32_t tile, size_t row) {
    if (row == SWARD_TILE_LEFT)
        remove_buffer(renderer, tile);
    else
        add_buffer(renderer, tile, row);
}

static void update_buffers(Renderer *renderer) {
    check(sward_tiles_compare(renderer->world, renderer->known, renderer->count, on_tile, renderer,
                              &error));
    if (renderer->count > 0)
        memcpy(renderer->known, column(renderer->world, "tiles.id"),
               renderer->count * sizeof(uint32_t));
}

int main(void) {
    sward_world_desc desc = sward_world_defaults();
    desc.version = 2;
    desc.max = (sward_vec2){16000, 16000};
    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_medium";
    grass.density = 4;
    grass.tile = 32;
    sward_view_desc camera = sward_view_defaults();
    camera.position = (sward_vec3){8000, SWARD_ON_GROUND, 8000};
    camera.radius = 100;

    static Renderer renderer;
    sward_view_id view;
    check(sward_world_create(&desc, NULL, &renderer.world, &error));
    check(sward_plants_add(renderer.world, &grass, NULL, &error));
    check(sward_view_add(renderer.world, &camera, &view, &error));
    for (int frame = 0; frame < 600; frame++) {
        camera.position.x += 0.5;
        check(sward_view_update(renderer.world, view, &camera, &error));
        check(sward_world_step(renderer.world, &error));
        update_buffers(&renderer);
    }
    printf("%zu buffers made, %zu freed\n", renderer.made, renderer.freed);

    while (renderer.count > 0)
        remove_buffer(&renderer, renderer.buffers[0].tile);
    sward_world_destroy(renderer.world);
    return 0;
}
