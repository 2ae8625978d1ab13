/* Paints when the fire arrived, as coloured bands with labelled isochrones between them. Plants are
 * scattered points, so their times are first smoothed into a continuous field. */
#include "picture/picture.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

#define BAND_OPACITY 0.85
#define LINE_WIDTH 1.3    /* pixels */
#define LABEL_PADDING 3   /* pixels */
#define LABEL_GAP 8       /* pixels between labels */
#define MIN_COVER 2.0     /* for a pixel to count as burnt; see PixelSums */
#define MAX_BLOCK_SIDE 64 /* pixels */

static const Colour ink = {20, 16, 22}, paper = {250, 248, 240};

/* A time for each pixel of the map, or NaN where there has been no fire. */
typedef struct TimeField {
    int width, height;
    double *times;
} TimeField;

/* This is false for NaN. */
static bool has_burnt(double time) {
    return time < INFINITY;
}

static double time_at(const TimeField *field, int x, int y) {
    bool is_inside = x >= 0 && x < field->width && y >= 0 && y < field->height;
    return is_inside ? field->times[(size_t)y * (size_t)field->width + (size_t)x] : NAN;
}

/* Returns how many ignitions there are, on average, in the blocks of pixels that have any. */
static double ignitions_per_block(const Arrivals *arrivals, size_t side) {
    size_t width = (size_t)arrivals->grid.columns, cells = grid_cell_count(&arrivals->grid);
    size_t blocks_across = width / side + 1, ignitions = 0, blocks = 0;
    bool *is_seen = xcalloc(blocks_across * ((size_t)arrivals->grid.rows / side + 1), sizeof(bool));
    for (size_t cell = 0; cell < cells; cell++) {
        if (arrivals->times[cell] == INFINITY)
            continue;
        size_t block = cell / width / side * blocks_across + cell % width / side;
        ignitions++;
        blocks += !is_seen[block];
        is_seen[block] = true;
    }
    free(is_seen);
    return blocks > 0 ? (double)ignitions / (double)blocks : 0;
}

/* Returns a radius, in pixels, of about three times the spacing of the ignitions. */
static int smoothing_radius(const Arrivals *arrivals) {
    int side = 2;
    while (side < MAX_BLOCK_SIDE && ignitions_per_block(arrivals, (size_t)side) < 3.5)
        side += 1 + side / 4;
    return side * 3 / 2;
}

/* What the ignitions near a pixel add up to. `cover` uses the wide kernel (1 - d^2 / r^2)^2, which
 * closes the gaps between plants. The time uses that kernel's fourth power, so that a slow flank
 * does not delay the head. */
typedef struct PixelSums {
    double cover, weight, weighted_time;
} PixelSums;

static void splat_ignition(PixelSums *sums, const Canvas *canvas, Point centre, double radius,
                           double time) {
    PixelRect rect = canvas_clip_bounds(canvas, centre, centre, radius);
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++) {
            double dx = (x - centre.x) / radius, dy = (y - centre.y) / radius,
                   falloff = fmax(1 - dx * dx - dy * dy, 0), cover = falloff * falloff,
                   weight = cover * cover * cover * cover;
            PixelSums *pixel = &sums[(size_t)y * (size_t)canvas->width + (size_t)x];
            pixel->cover += cover;
            pixel->weight += weight;
            pixel->weighted_time += weight * time;
        }
}

static TimeField smooth_times(const Canvas *canvas, const Arrivals *arrivals) {
    size_t cells = grid_cell_count(&arrivals->grid), width = (size_t)canvas->width;
    PixelSums *sums = xcalloc(cells, sizeof *sums);
    double radius = smoothing_radius(arrivals);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t column = cell % width, row = cell / width;
        if (arrivals->times[cell] != INFINITY)
            splat_ignition(sums, canvas, (Point){(double)column, (double)row}, radius,
                           arrivals->times[cell]);
    }
    TimeField field = {canvas->width, canvas->clip_height, xcalloc(cells, sizeof(double))};
    for (size_t cell = 0; cell < cells; cell++)
        field.times[cell] =
            sums[cell].cover >= MIN_COVER ? sums[cell].weighted_time / sums[cell].weight : NAN;
    free(sums);
    return field;
}

/* Returns the distance in pixels to the isochrone that is nearest in time, or infinity if none is
 * drawn there. `*band` gets the band that starts at that isochrone. */
static double distance_to_isochrone(const TimeField *field, TimeScale scale, int x, int y,
                                    int *band) {
    double position = (time_at(field, x, y) - scale.start) / scale.interval;
    double gradient = hypot(time_at(field, x + 1, y) - time_at(field, x - 1, y),
                            time_at(field, x, y + 1) - time_at(field, x, y - 1)) /
                      (2 * scale.interval);
    *band = (int)round(position);
    /* Where the bands are thinner than the lines, only the colours are drawn. */
    bool has_line = *band > 0 && *band < scale.band_count && gradient > 1e-9 && gradient < 0.5;
    return has_line ? fabs(position - *band) / gradient : INFINITY;
}

/* Where an isochrone's label goes. */
typedef struct Anchor {
    Point point;
    double score; /* 0 if the isochrone has no point */
} Anchor;

/* Favours points with burnt ground all round, so that a label never hides a small fire, and points
 * far from the first ignition, since the bands are widest at the fire's head. */
static double anchor_score(const TimeField *field, Point origin, int x, int y) {
    int burnt_count = 0;
    for (int row = -2; row <= 2; row++)
        for (int column = -2; column <= 2; column++)
            if (abs(row) == 2 || abs(column) == 2)
                burnt_count +=
                    has_burnt(time_at(field, x + column * TEXT_HEIGHT, y + row * TEXT_HEIGHT));
    return burnt_count * burnt_count * hypot(x - origin.x, y - origin.y);
}

static void paint_bands(Canvas *canvas, const TimeField *field, TimeScale scale, Point origin,
                        Anchor anchors[MAX_TIME_BANDS]) {
    for (int y = 0; y < field->height; y++)
        for (int x = 0; x < field->width; x++) {
            double time = time_at(field, x, y);
            if (!has_burnt(time))
                continue;
            int band;
            double gap = distance_to_isochrone(field, scale, x, y, &band);
            PixelRect pixel = {x, y, x + 1, y + 1};
            canvas_fill(canvas, pixel, time_band_colour(scale, time_band(scale, time)),
                        BAND_OPACITY);
            canvas_fill(canvas, pixel, ink, LINE_WIDTH / 2 + 0.5 - gap);
            double score = gap < 0.5 ? anchor_score(field, origin, x, y) : 0;
            if (score > 0 && score > anchors[band].score)
                anchors[band] = (Anchor){{x, y}, score};
        }
}

static bool rects_overlap(PixelRect a, PixelRect b, int margin) {
    return a.left < b.right + margin && b.left < a.right + margin && a.top < b.bottom + margin &&
           b.top < a.bottom + margin;
}

/* Returns the box of a label just above a point, moved to lie within the map. */
static PixelRect label_box(const Canvas *canvas, Point point, const char *text) {
    double width = text_width(text) + 2 * LABEL_PADDING, height = TEXT_HEIGHT + 2 * LABEL_PADDING;
    Point corner = {fmax(fmin(point.x - width / 2, canvas->width - width), 0),
                    fmax(fmin(point.y - height - 2, canvas->clip_height - height), 0)};
    return canvas_clip_bounds(canvas, corner, (Point){corner.x + width - 1, corner.y + height - 1},
                              0);
}

/* A dot marks the line that each label names. Of two that would overlap, the later time is kept. */
static void paint_labels(Canvas *canvas, TimeScale scale, const Anchor anchors[MAX_TIME_BANDS]) {
    PixelRect boxes[MAX_TIME_BANDS];
    size_t count = 0;
    for (int band = scale.band_count - 1; band > 0; band--) {
        Label label = time_band_label(scale, band);
        PixelRect box = label_box(canvas, anchors[band].point, label.text);
        bool has_room = anchors[band].score > 0;
        for (size_t i = 0; i < count; i++)
            has_room &= !rects_overlap(box, boxes[i], LABEL_GAP);
        if (!has_room)
            continue;
        boxes[count++] = box;
        canvas_fill(canvas, box, paper, 0.85);
        canvas_line(canvas, anchors[band].point, anchors[band].point, (Pen){paper, 7, 1});
        canvas_text(canvas, (Point){box.left + LABEL_PADDING, box.top + LABEL_PADDING}, label.text,
                    ink);
    }
}

void paint_isochrones(Picture *picture, const Arrivals *arrivals) {
    const double *times = arrivals->times;
    size_t first = 0, width = (size_t)picture->canvas.width;
    double latest = 0;
    for (size_t cell = 0; cell < grid_cell_count(&arrivals->grid); cell++) {
        first = times[cell] < times[first] ? cell : first;
        latest = times[cell] == INFINITY ? latest : fmax(latest, times[cell]);
    }
    if (times[first] == INFINITY)
        return;
    picture->arrival_scale = time_scale_between(times[first], latest);
    TimeField field = smooth_times(&picture->canvas, arrivals);
    size_t column = first % width, row = first / width;
    Anchor anchors[MAX_TIME_BANDS] = {0};
    paint_bands(&picture->canvas, &field, picture->arrival_scale,
                (Point){(double)column, (double)row}, anchors);
    paint_labels(&picture->canvas, picture->arrival_scale, anchors);
    free(field.times);
}
