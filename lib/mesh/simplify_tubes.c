/* Chooses the detail of stems and heads from one tolerance, which acts as the size of a pixel: what
 * is smaller is left out. A bisection finds the least tolerance that meets a budget. */
#include "mesh/simplify.h"

/* A limb is omitted if its `limb_size` is under this many tolerances. */
#define MIN_LIMB_SIZE 2.5

/* The search runs over tolerances of e^-x to e^x times the plant's height. */
#define TOLERANCE_LOG_RANGE 24
#define SEARCH_STEPS 18

#define MAX_THICKENING 3

/* Returns how much a part's transform scales its radius. */
static double radial_scale(const Part *part) {
    return (vec3_length(part->global.x) + vec3_length(part->global.z)) / 2;
}

static sward_vec3 tip_of(const Part *part) {
    return vec3_mul_add(part->global.origin, part->global.y, part->length);
}

/* A flared base is half as wide again as the taper alone would make it. */
static double base_radius(const Part *part) {
    return part->tube.start_radius * (part->tube.profile == PROFILE_FLARED ? 1.5 : 1);
}

/* Ranks the joints between the segments `first` to `last` of a limb, by the algorithm of Douglas
 * and Peucker. No joint outranks `limit`, which is that of the joint that splits off this run. It
 * splits only in the middle half of a run, so that the recursion stays shallow. */
static void rank_joints(Simplifier *simplifier, int32_t first, int32_t last, double limit) {
    if (first >= last)
        return;
    const Part *parts = simplifier->skeleton->parts;
    sward_vec3 from = parts[first].global.origin, chord = vec3_sub(tip_of(&parts[last]), from);
    int32_t margin = (last - first) / 4, split = first + margin;
    double worst = 0, split_error = 0;
    for (int32_t i = first; i < last; i++) {
        double t = (i - first + 1.0) / (last - first + 1);
        double radius = lerp(base_radius(&parts[first]), parts[last].tube.end_radius, t);
        double error = vec3_length(vec3_sub(tip_of(&parts[i]), vec3_mul_add(from, chord, t))) +
                       absd(radius - parts[i].tube.end_radius) * radial_scale(&parts[i]);
        worst = maxd(worst, error);
        if (i >= first + margin && i < last - margin && error > split_error) {
            split_error = error;
            split = i;
        }
    }
    /* The factor keeps a joint just below the one above it, so that they come one at a time. */
    double rank = simplifier->measures[split].joint_error = mind(worst, 0.95 * limit);
    rank_joints(simplifier, first, split, rank);
    rank_joints(simplifier, split + 1, last, rank);
}

/* Returns whether a tube belongs to the same limb as its parent. */
static bool extends_limb(const Part *part) {
    return part->kind == PART_HEAD || part->tube.continues_parent;
}

void sward_measure_tubes(Simplifier *simplifier) {
    const Skeleton *skeleton = simplifier->skeleton;
    PartMeasure *measures = simplifier->measures;
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Part *part = &skeleton->parts[i];
        if (is_blade(part->kind))
            continue;
        int32_t limb = measures[i].limb = extends_limb(part) ? measures[part->parent].limb : i;
        measures[i].radius = part->tube.continues_parent
                                 ? measures[limb].radius
                                 : part->tube.start_radius * radial_scale(part);
        measures[limb].limb_size += measures[i].area; /* its root is taken below */
        if (part->tube.is_last)
            rank_joints(simplifier, limb, i, DBL_MAX);
    }
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Part *part = &skeleton->parts[i];
        if (is_blade(part->kind))
            continue;
        double own = extends_limb(part) ? DBL_MAX : square_root(measures[i].limb_size);
        measures[i].limb_size =
            part->parent == NO_PART ? own : mind(own, measures[part->parent].limb_size);
    }
}

/* Returns whether a limb tapers so far that it may as well end in a point. */
static bool is_nearly_pointed(const Part *last, const Part *first) {
    return last->tube.is_last && last->tube.end_radius < 0.25f * first->tube.start_radius;
}

static bool has_next_segment(const Part *part) {
    return part->kind == PART_STEM && !part->tube.is_last;
}

static PartDetail tube_detail(const Simplifier *simplifier, int32_t index, double tolerance) {
    const Part *parts = simplifier->skeleton->parts, *part = &parts[index];
    const PartMeasure *measure = &simplifier->measures[index];
    /* Each limb has a tolerance of its own, so that equal limbs do not all change at once. */
    tolerance *= 1 + 0.1 * random_unit(0, (uint64_t)measure->limb);
    /* The first limb is the main stem, which always stays. */
    if (measure->limb > 0 && measure->limb_size < MIN_LIMB_SIZE * tolerance)
        return (PartDetail){.is_omitted = true};

    /* A polygon of n sides lies up to radius * (pi / n)^2 / 2 inside its circle. */
    double coarseness = tolerance / measure->radius;
    double sides = clamp(PI * square_root(2 / coarseness), 3, part->tube.sides);
    coarseness *= 1 + 0.1 * random_unit(1, (uint64_t)index);
    int lod = (coarseness > 0.05) + (coarseness > 0.2) + (coarseness > 1);
    return (PartDetail){false, (uint8_t)lod, (uint16_t)sides,
                        lod >= MAX_LOD && has_next_segment(part) &&
                            measure->joint_error < tolerance,
                        lod == SKETCH_LOD && is_nearly_pointed(part, &parts[measure->limb])};
}

size_t sward_strip_tubes(Skeleton *skeleton) {
    size_t triangles = 0;
    for (Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++) {
        if (is_blade(part->kind))
            continue;
        bool is_on_main_stem =
            part == skeleton->parts ||
            (extends_limb(part) && !skeleton->parts[part->parent].detail.is_omitted);
        part->detail = (PartDetail){!is_on_main_stem, SKETCH_LOD, 3, has_next_segment(part),
                                    is_nearly_pointed(part, skeleton->parts)};
        triangles += is_on_main_stem ? sward_tube_triangle_count(part) : 0;
    }
    return triangles;
}

/* Sets the tubes' details for a tolerance of e^log_tolerance times the plant's height, and returns
 * their count of triangles. */
static size_t apply_tolerance(Simplifier *simplifier, double log_tolerance) {
    double tolerance = simplifier->full->height * sward_exp(log_tolerance);
    size_t triangles = 0;
    for (int32_t i = 0; i < simplifier->skeleton->count; i++) {
        Part *part = &simplifier->skeleton->parts[i];
        if (is_blade(part->kind))
            continue;
        part->detail = tube_detail(simplifier, i, tolerance);
        triangles += sward_part_triangle_count(simplifier->tess, part);
    }
    return triangles;
}

size_t sward_fit_tubes_to_budget(Simplifier *simplifier, size_t budget) {
    double too_fine = -TOLERANCE_LOG_RANGE, fits = TOLERANCE_LOG_RANGE;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double middle = (too_fine + fits) / 2;
        *(apply_tolerance(simplifier, middle) <= budget ? &fits : &too_fine) = middle;
    }
    return apply_tolerance(simplifier, fits);
}

bool sward_add_tube_sides(Skeleton *skeleton, size_t *spare) {
    size_t cost = 0;
    for (const Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++)
        if (!is_blade(part->kind) && !part->detail.is_omitted)
            cost += sward_tube_triangle_count(part) / part->detail.sides;
    if (cost == 0 || cost > *spare)
        return false;
    for (Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++)
        if (!is_blade(part->kind))
            part->detail.sides++;
    *spare -= cost;
    return true;
}

/* Returns a regular polygon's width, averaged over all directions, relative to its circle's. */
static double polygon_width(int32_t sides) {
    return sides * sward_sin_cos(180.0 / sides).sin / PI;
}

void sward_thicken_tubes(Simplifier *simplifier) {
    const Skeleton *skeleton = simplifier->skeleton;
    /* A tree's trunk cannot stand in for its twigs, but one stalk of grass can for another. */
    bool is_tree = skeleton->desc->type == SWARD_MESH_TREE;
    double plant_area = 0, limb_area = 0, kept_area = 0;
    for (int32_t i = 0; i < skeleton->count; i++) {
        const PartMeasure *measure = &simplifier->measures[i];
        plant_area += measure->area;
        if (is_blade(skeleton->parts[i].kind) || (is_tree && measure->limb == 0))
            continue;
        limb_area += measure->area;
        kept_area += skeleton->parts[i].detail.is_omitted ? 0 : measure->area;
    }
    /* The branches of a bare tree must make up for all of its lost twigs. In a crown, the leaves do
     * most of it. */
    double limb_scale = 1;
    if (kept_area > 0)
        limb_scale =
            mind(sward_power(limb_area / kept_area, is_tree ? limb_area / plant_area : 0.5),
                 MAX_THICKENING);

    for (int32_t i = 0; i < skeleton->count; i++) {
        Part *part = &skeleton->parts[i];
        if (is_blade(part->kind) || part->detail.is_omitted)
            continue;
        float scale = (float)((is_tree && simplifier->measures[i].limb == 0 ? 1 : limb_scale) *
                              polygon_width(part->tube.sides) / polygon_width(part->detail.sides));
        part->tube.start_radius *= scale;
        part->tube.end_radius *= scale;
    }
}

/* Records how far the skipped joints lie from the straight span that starts at segment `first`. */
static void measure_span(Simplifier *simplifier, int32_t first) {
    const Part *parts = simplifier->skeleton->parts;
    int32_t last = first;
    while (parts[last].detail.skips_last_ring)
        last++;
    sward_vec3 from = parts[first].global.origin, chord = vec3_sub(tip_of(&parts[last]), from);
    for (int32_t i = first; i < last; i++) {
        sward_vec3 on_span = vec3_mul_add(from, chord, (i - first + 1.0) / (last - first + 1));
        simplifier->measures[i].tip_shift = simplifier->measures[i + 1].base_shift =
            vec3_sub(on_span, tip_of(&parts[i]));
    }
}

void sward_follow_straightened_tubes(Simplifier *simplifier) {
    Part *parts = simplifier->skeleton->parts;
    for (int32_t i = 0; i < simplifier->skeleton->count; i++)
        if (parts[i].detail.skips_last_ring && (i == 0 || !parts[i - 1].detail.skips_last_ring))
            measure_span(simplifier, i);

    /* The leaves of a crown stay where they are, since they make the outline. Of a branch, only the
     * first segment moves. */
    for (int32_t i = 0; i < simplifier->skeleton->count; i++) {
        Part *part = &parts[i];
        if (part->parent == NO_PART ||
            (is_blade(part->kind) ? part->blade.is_in_crown : extends_limb(part)))
            continue;
        const PartMeasure *parent = &simplifier->measures[part->parent];
        double t = clamp(part->local.origin.y / parts[part->parent].length, 0, 1);
        sward_vec3 shift =
            vec3_mul_add(vec3_scale(parent->base_shift, 1 - t), parent->tip_shift, t);
        part->global.origin = vec3_add(part->global.origin, shift);
    }
}
