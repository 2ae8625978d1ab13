/* Sizes the blades of a simplified plant. Keeping their total area is only a first guess: large
 * leaves overlap less than the clumps of small ones that they replace, and stick out of the crown.
 * So both meshes are drawn from several sides, each blade grows or shrinks by how much too little
 * or too much is covered around it, and this is repeated. */
#include "mesh/silhouette.h"
#include "mesh/simplify.h"

/* The fit ends early once the whole plant's coverage is right to within a fraction. */
#define MIN_FIT_ROUNDS 2
#define MAX_FIT_ROUNDS 6
#define FIT_TOLERANCE 0.015

#define MAX_STEP 1.6       /* the most that one round changes a blade's area by, as a factor */
#define MAX_CORRECTION 3   /* the most that all rounds do */
#define BLADE_MARGIN 0.012 /* how far around a blade to compare, as a fraction of the picture */

/* An attached blade that stands in for others grows wider up to this fraction of its length, and
 * only then longer, which would change the plant's outline. */
#define MAX_ASPECT 0.8

/* Counts of pixels in some region, summed over the views. */
typedef struct Coverage {
    double pixels;
    double wanted, covered; /* by the full mesh, and by the simplified one */
} Coverage;

typedef struct FittedBlade {
    int32_t part;
    double length, width; /* as generated */
    sward_vec3 origin;    /* likewise */
    double correction;    /* multiplies its `area_scale` */
    Coverage around;
} FittedBlade;

typedef struct BladeFit {
    Simplifier *simplifier;
    FittedBlade *blades;
    size_t count;
    Silhouette targets[SILHOUETTE_VIEWS], current;
    Coverage whole;
} BladeFit;

static void resize_blade(const Simplifier *simplifier, const FittedBlade *blade) {
    Part *part = &simplifier->skeleton->parts[blade->part];
    const PartMeasure *measure = &simplifier->measures[blade->part];
    double area_scale = measure->area_scale * blade->correction;
    double length_scale = square_root(area_scale);
    if (part->blade.is_in_crown) {
        /* It grows about its centroid. Its stalk keeps its length. */
        sward_vec3 base = vec3_mul_add(blade->origin, part->global.y, part->blade.stalk_length);
        part->global.origin =
            vec3_mul_add(blade->origin, vec3_sub(base, measure->centroid), length_scale - 1);
    } else {
        double aspect = mind(blade->width / (MAX_ASPECT * blade->length), 1);
        length_scale = maxd(square_root(mind(measure->area_scale, area_scale) * aspect), 1);
    }
    part->length = (float)(blade->length * length_scale);
    part->blade.width = (float)(blade->width * area_scale / length_scale);
}

/* Moves a leaf of a crown back inside the bounds of the full mesh. */
static void confine_blade(const Simplifier *simplifier, int32_t index) {
    const sward_mesh *mesh = &simplifier->tess->mesh->view, *full = simplifier->full;
    const sward_part *view = &mesh->parts[index];
    float shift[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double under = 0, over = 0;
        for (size_t i = view->first_index; i < view->first_index + view->index_count; i++) {
            float at = mesh->vertices[mesh->indices[i]].position[axis];
            under = maxd(under, full->min[axis] - at);
            over = maxd(over, at - full->max[axis]);
        }
        shift[axis] = (float)(under - over);
    }
    Affine *global = &simplifier->skeleton->parts[index].global;
    global->origin = vec3_add(global->origin, vec3_from_floats(shift));
}

/* Tessellates the plant with its blades at their present sizes. */
static bool rebuild(const BladeFit *fit) {
    const Simplifier *simplifier = fit->simplifier;
    for (size_t i = 0; i < fit->count; i++)
        resize_blade(simplifier, &fit->blades[i]);
    if (!sward_tessellate(simplifier->tess, simplifier->skeleton))
        return false;
    if (fit->count == 0 || !simplifier->skeleton->parts[fit->blades[0].part].blade.is_in_crown)
        return true;
    for (size_t i = 0; i < fit->count; i++)
        confine_blade(simplifier, fit->blades[i].part);
    return sward_tessellate(simplifier->tess, simplifier->skeleton);
}

static void add_coverage(Coverage *sum, const BladeFit *fit, const Silhouette *target,
                         PixelRect rect) {
    sum->pixels += (rect.x1 - rect.x0) * (rect.y1 - rect.y0);
    sum->wanted += silhouette_covered_pixels(target, rect);
    sum->covered += silhouette_covered_pixels(&fit->current, rect);
}

/* Returns false if out of memory. */
static bool draw(const BladeFit *fit, Silhouette *silhouette, const sward_mesh *mesh) {
    const Simplifier *simplifier = fit->simplifier;
    return sward_silhouette_draw(silhouette, mesh, simplifier->full, simplifier->arena.memory);
}

/* Returns false if out of memory. */
static bool compare_view(BladeFit *fit, const Silhouette *target) {
    const sward_mesh *mesh = &fit->simplifier->tess->mesh->view;
    fit->current.x = target->x;
    fit->current.y = target->y;
    if (!draw(fit, &fit->current, mesh))
        return false;
    add_coverage(&fit->whole, fit, target, (PixelRect){0, 0, SILHOUETTE_SIZE, SILHOUETTE_SIZE});
    for (FittedBlade *blade = fit->blades; blade < fit->blades + fit->count; blade++)
        if (mesh->parts[blade->part].index_count > 0)
            add_coverage(
                &blade->around, fit, target,
                sward_silhouette_bounds(target, mesh, &mesh->parts[blade->part], BLADE_MARGIN));
    return true;
}

/* Returns the area of leaves, per area of the picture, that covers so many pixels if they overlap
 * at random (the Beer-Lambert law). The constants keep it above 0 and finite. */
static double optical_depth(double covered, double pixels) {
    return -sward_log(1 - 0.95 * (covered + 1) / (pixels + 1));
}

/* Ends a round, and returns whether the whole plant already covered as much as it should. */
static bool correct_blades(BladeFit *fit) {
    /* This makes up for the regions that no blade is left in. */
    double shortfall = (fit->whole.wanted + 1) / (fit->whole.covered + 1);
    fit->whole = (Coverage){0, 0, 0};
    for (FittedBlade *blade = fit->blades; blade < fit->blades + fit->count; blade++) {
        double step = shortfall * optical_depth(blade->around.wanted, blade->around.pixels) /
                      optical_depth(blade->around.covered, blade->around.pixels);
        blade->correction = clamp(blade->correction * clamp(step, 1 / MAX_STEP, MAX_STEP),
                                  1.0 / MAX_CORRECTION, MAX_CORRECTION);
        blade->around = (Coverage){0, 0, 0};
    }
    return absd(shortfall - 1) < FIT_TOLERANCE;
}

static bool run_fit(BladeFit *fit) {
    const sward_mesh *full = fit->simplifier->full;
    for (size_t view = 0; view < SILHOUETTE_VIEWS; view++) {
        sward_silhouette_frame(&fit->targets[view], view, full);
        if (!draw(fit, &fit->targets[view], full))
            return false;
    }
    for (int round = 1; round <= MAX_FIT_ROUNDS; round++) {
        if (!rebuild(fit))
            return false;
        for (size_t view = 0; view < SILHOUETTE_VIEWS; view++)
            if (!compare_view(fit, &fit->targets[view]))
                return false;
        if (correct_blades(fit) && round >= MIN_FIT_ROUNDS)
            break;
    }
    return true;
}

bool sward_fit_blades(Simplifier *simplifier) {
    const Skeleton *skeleton = simplifier->skeleton;
    BladeFit *fit = sward_arena_allocate(&simplifier->arena, 1, sizeof *fit);
    FittedBlade *blades =
        sward_arena_allocate(&simplifier->arena, (size_t)skeleton->count, sizeof *blades);
    if (!fit || !blades)
        return false;
    fit->simplifier = simplifier;
    fit->blades = blades;
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Part *part = &skeleton->parts[i];
        if (is_blade(part->kind) && !part->detail.is_omitted)
            blades[fit->count++] = (FittedBlade){i, part->length, part->blade.width,
                                                 part->global.origin, .correction = 1};
    }
    return (fit->count == 0 || run_fit(fit)) && rebuild(fit);
}
