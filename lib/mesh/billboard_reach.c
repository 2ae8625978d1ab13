/* A bisection finds the one reach that is right on average. A compass search then adjusts each
 * plane's, for a plant that covers more from one side than from another. Areas are in metres across
 * times rows of a survey. */
#include "mesh/billboard_reach.h"

#include "math/vec2.h"

/* A view faces each plane, and another lies midway to the next. */
#define VIEWS ((size_t)2 * BILLBOARD_PLANES)

#define BISECTION_STEPS 8
#define SEARCH_STEPS 12 /* its stride halves after every second one */

/* The search ends once the root mean square of the views' errors is within this fraction. */
#define TOLERANCE 0.04

#define COLUMN_WORDS (SURVEY_SIZE / 64)

typedef struct ReachFit {
    const BillboardPlane *planes;
    const Framebuffer *surveys;
    double *reaches;
    uint64_t shown[BILLBOARD_PLANES][SURVEY_SIZE]
                  [COLUMN_WORDS];         /* a bit for each sample, by column */
    double plant_areas[BILLBOARD_PLANES]; /* as seen facing each plane */
} ReachFit;

static double covered_area(const Framebuffer *survey, sward_range across) {
    size_t covered = 0;
    for (size_t i = 0; i < (size_t)SURVEY_SIZE * SURVEY_SIZE; i++)
        covered += survey->depths[i] != UNCOVERED;
    return (double)max_size(covered, 1) * (across.max - across.min) / SURVEY_SIZE;
}

static void set_reach(ReachFit *fit, size_t plane, double reach) {
    fit->reaches[plane] = reach;
    memset(fit->shown[plane], 0, sizeof fit->shown[plane]);
    const float *depths = fit->surveys[plane].depths;
    for (size_t y = 0; y < SURVEY_SIZE; y++)
        for (size_t x = 0; x < SURVEY_SIZE; x++)
            fit->shown[plane][x][y / 64] |= (uint64_t)(depths[y * SURVEY_SIZE + x] <= reach)
                                            << y % 64;
}

/* Returns the area that the planes cover, for a viewer whose right is `right`. */
static double billboard_area(const ReachFit *fit, sward_vec2 right) {
    sward_range spans[BILLBOARD_PLANES], view = {DBL_MAX, -DBL_MAX};
    for (size_t i = 0; i < BILLBOARD_PLANES; i++) {
        const BillboardPlane *plane = &fit->planes[i];
        double slant = vec2_dot(plane->right, right);
        double from = slant * plane->across.min, to = slant * plane->across.max;
        spans[i] = (sward_range){from, to};
        view = (sward_range){mind(view.min, mind(from, to)), maxd(view.max, maxd(from, to))};
    }
    size_t covered = 0;
    for (size_t x = 0; x < SURVEY_SIZE; x++) {
        uint64_t shown[COLUMN_WORDS] = {0};
        double offset = lerp(view.min, view.max, ((double)x + 0.5) / SURVEY_SIZE);
        for (size_t i = 0; i < BILLBOARD_PLANES; i++) {
            if (spans[i].min == spans[i].max) /* It is edge-on. */
                continue;
            double column = SURVEY_SIZE * fraction_of_range(spans[i], offset);
            for (size_t k = 0; column >= 0 && column < SURVEY_SIZE && k < COLUMN_WORDS; k++)
                shown[k] |= fit->shown[i][(size_t)column][k];
        }
        for (size_t k = 0; k < COLUMN_WORDS; k++)
            covered += (size_t)__builtin_popcountll(shown[k]);
    }
    return (double)covered * (view.max - view.min) / SURVEY_SIZE;
}

/* Sums over the views, of the fraction by which the billboard covers more than the plant. */
typedef struct Excess {
    double sum, sum_of_squares;
} Excess;

static Excess measure_excess(const ReachFit *fit) {
    Excess total = {0, 0};
    for (size_t view = 0; view < VIEWS; view++) {
        double wanted =
            (fit->plant_areas[view / 2] + fit->plant_areas[(view + 1) / 2 % BILLBOARD_PLANES]) / 2;
        double excess =
            billboard_area(fit, sward_direction_from_yaw(180.0 * (double)view / VIEWS)) / wanted -
            1;
        total = (Excess){total.sum + excess, total.sum_of_squares + excess * excess};
    }
    return total;
}

static void bisect_common_reach(ReachFit *fit, double radius) {
    sward_range reach = {0, radius};
    for (int step = 0; step < BISECTION_STEPS; step++) {
        double middle = (reach.min + reach.max) / 2;
        for (size_t plane = 0; plane < BILLBOARD_PLANES; plane++)
            set_reach(fit, plane, middle);
        *(measure_excess(fit).sum < 0 ? &reach.min : &reach.max) = middle;
    }
}

/* Moves a plane's reach by `stride`, either way, if that lowers `*error`. */
static void try_stride(ReachFit *fit, size_t plane, double stride, double *error) {
    double start = fit->reaches[plane];
    for (int sign = -1; sign <= 1; sign += 2) {
        set_reach(fit, plane, maxd(start + sign * stride, 0));
        double tried = measure_excess(fit).sum_of_squares;
        if (tried < *error) {
            *error = tried;
            return;
        }
    }
    set_reach(fit, plane, start);
}

void sward_choose_reaches(const BillboardPlane planes[BILLBOARD_PLANES],
                          const Framebuffer surveys[BILLBOARD_PLANES],
                          double reaches[BILLBOARD_PLANES]) {
    ReachFit fit = {planes, surveys, .reaches = reaches};
    double radius = 0;
    for (size_t i = 0; i < BILLBOARD_PLANES; i++) {
        fit.plant_areas[i] = covered_area(&surveys[i], planes[i].across);
        radius = maxd(radius, maxd(planes[i].across.max, -planes[i].across.min));
    }
    bisect_common_reach(&fit, radius);
    double error = measure_excess(&fit).sum_of_squares;
    for (int step = 0; step < SEARCH_STEPS && error > VIEWS * TOLERANCE * TOLERANCE; step++)
        for (size_t plane = 0; plane < BILLBOARD_PLANES; plane++)
            try_stride(&fit, plane, radius / (4 << step / 2), &error);
}
