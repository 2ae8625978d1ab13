#include "mesh/rasteriser.h"

#include "mesh/scan_conversion.h"

enum {
    SAMPLES_PER_TEXEL = SUPERSAMPLING * SUPERSAMPLING
};

/* Texels of the same coverage are spread at random over this many ranks. */
#define TIE_RANKS 64

bool sward_framebuffer_create(Framebuffer *buffer, int32_t width, int32_t height, Arena *arena) {
    size_t count = (size_t)width * (size_t)height;
    *buffer =
        (Framebuffer){width, height, .depths = sward_arena_allocate(arena, count, sizeof(float))};
    buffer->colors = sward_arena_allocate(arena, count, sizeof(Rgba));
    if (!buffer->depths || !buffer->colors)
        return false;
    sward_framebuffer_clear(buffer);
    return true;
}

void sward_framebuffer_clear(Framebuffer *buffer) {
    for (int32_t i = 0; i < buffer->width * buffer->height; i++)
        buffer->depths[i] = UNCOVERED;
}

/* Draws one sample of a triangle. `b` and `c` are the weights of its second and third corners. */
ALWAYS_INLINE void draw_sample(Framebuffer *buffer, int64_t index, const RasterVertex corners[3],
                               double b, double c, const sward_section_texture *texture) {
#define BLEND(member) blend_corners(corners[0].member, corners[1].member, corners[2].member, b, c)
    float depth = (float)BLEND(depth);
    if (depth >= buffer->depths[index])
        return;
    Rgba texel = texture ? sample_texture(texture, BLEND(u), BLEND(v)) : (Rgba){255, 255, 255, 255};
    if (texel.alpha < ALPHA_CUTOFF)
        return;
    buffer->depths[index] = depth;
    buffer->colors[index] = (Rgba){(uint8_t)mind(texel.red * BLEND(color.red) + 0.5, 255),
                                   (uint8_t)mind(texel.green * BLEND(color.green) + 0.5, 255),
                                   (uint8_t)mind(texel.blue * BLEND(color.blue) + 0.5, 255), 255};
#undef BLEND
}

void sward_framebuffer_draw(Framebuffer *buffer, const RasterVertex corners[3],
                            const sward_section_texture *texture) {
    ScanTriangle triangle;
    for (size_t i = 0; i < 3; i++) {
        triangle.x[i] = sample_coordinate(corners[i].x, buffer->width);
        triangle.y[i] = sample_coordinate(corners[i].y, buffer->height);
    }
    SampleRun rows = scan_rows(&triangle, buffer->height);
    if (rows.first >= rows.end)
        return;
    WeightSlope b, c;
    scan_slopes(&triangle, &b, &c);
    for (int64_t row = rows.first; row < rows.end; row++) {
        SampleRun columns = scan_columns(&triangle, row, buffer->width);
        for (int64_t column = columns.first; column < columns.end; column++)
            draw_sample(buffer, row * buffer->width + column, corners,
                        scan_weight(&triangle, b, column, row),
                        scan_weight(&triangle, c, column, row), texture);
    }
}

/* Returns the mean colour of a texel's covered samples, with their number as its alpha. */
static Rgba filter_texel(const Framebuffer *buffer, int32_t x, int32_t y) {
    unsigned red = 0, green = 0, blue = 0, count = 0;
    for (int32_t i = 0; i < SAMPLES_PER_TEXEL; i++) {
        int32_t index = (y * SUPERSAMPLING + i / SUPERSAMPLING) * buffer->width +
                        x * SUPERSAMPLING + i % SUPERSAMPLING;
        if (buffer->depths[index] == UNCOVERED)
            continue;
        red += buffer->colors[index].red;
        green += buffer->colors[index].green;
        blue += buffer->colors[index].blue;
        count++;
    }
    return count == 0 ? (Rgba){0, 0, 0, 0}
                      : (Rgba){(uint8_t)(red / count), (uint8_t)(green / count),
                               (uint8_t)(blue / count), (uint8_t)count};
}

/* Orders texels by how many of their samples are covered. */
static size_t coverage_rank(size_t covered, int32_t x, int32_t y) {
    return covered * TIE_RANKS + random_key((uint64_t)x, (uint64_t)y) % TIE_RANKS;
}

void sward_framebuffer_resolve(const Framebuffer *buffer, Canvas canvas) {
    size_t histogram[(SAMPLES_PER_TEXEL + 1) * TIE_RANKS] = {0}, samples = 0;
    for (int32_t y = 0; y < canvas.height; y++)
        for (int32_t x = 0; x < canvas.width; x++) {
            Rgba texel = *canvas_texel(canvas, x, y) = filter_texel(buffer, x, y);
            if (texel.alpha > 0)
                histogram[coverage_rank(texel.alpha, x, y)]++;
            samples += texel.alpha;
        }

    /* The best covered texels pass, until they make up the samples' area. */
    size_t least_passing = COUNT_OF(histogram);
    for (size_t passed = 0; passed * SAMPLES_PER_TEXEL < samples;)
        passed += histogram[--least_passing];
    for (int32_t y = 0; y < canvas.height; y++)
        for (int32_t x = 0; x < canvas.width; x++) {
            Rgba *texel = canvas_texel(canvas, x, y);
            if (texel->alpha == 0)
                continue;
            double alpha = 255.0 * texel->alpha / SAMPLES_PER_TEXEL;
            texel->alpha = (uint8_t)(coverage_rank(texel->alpha, x, y) >= least_passing
                                         ? maxd(alpha, ALPHA_CUTOFF + 16)
                                         : mind(alpha, ALPHA_CUTOFF - 16));
        }
}
