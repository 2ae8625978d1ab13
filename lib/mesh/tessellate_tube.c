/* Tessellates stems and heads as generalised cylinders: rings of vertices around a spine, which
 * for a stem is a cubic Hermite curve. Each segment starts from the last ring of the previous
 * one and shares its tangent there, so a limb is one smooth surface. */
#include "mesh/tessellator.h"

#define MAX_RINGS 9

/* One ring of a tube's profile. A profile ends at a `lod_mask` of 0. */
typedef struct ProfileRing {
    double t, radius_scale; /* fractions of the length and of the tapered radius */
    double brightness;
    unsigned lod_mask;
} ProfileRing;

/* clang-format off */
static const ProfileRing profiles[][MAX_RINGS] = {
    [PROFILE_CURVED] = {{0, 1, 1, ALL_LODS}, {0.5, 1, 1, LOD0}, {1, 1, 1, ALL_LODS}},
    [PROFILE_STRAIGHT] = {{0, 1, 1, ALL_LODS}, {1, 1, 1, ALL_LODS}},
    [PROFILE_FLARED] = {{0, 1.6, 0.6, ALL_LODS}, {0.14, 1.3, 0.8, LOD0},
                        {0.42, 1.08, 0.95, LOD0 | LOD1}, {1, 1, 1, ALL_LODS}},
    [PROFILE_JOINTED] = {{0, 1.14, 0.3, LOD0 | LOD1}, {0, 1, 0.8, LOD2},
                       {0.035, 1.03, 1, LOD0 | LOD1},
                       {0.3, 0.96, 0.85, LOD0}, {0.9, 0.98, 0.7, LOD0 | LOD1},
                       {0.965, 1.05, 1, LOD0}, {1, 1.14, 0.3, LOD0 | LOD1}, {1, 1, 0.8, LOD2}},
    [PROFILE_DOME] = {{-1.3, 0, 0.4, ALL_LODS}, {-0.9, 0.35, 0.4, LOD0}, {-0.45, 0.85, 0.45, LOD0},
                      {0.15, 1, 0.7, ALL_LODS}, {0.55, 0.86, 0.9, LOD0},
                      {0.86, 0.5, 1, LOD0 | LOD1}, {1, 0, 0.8, ALL_LODS}},
    [PROFILE_SPIKE] = {{-0.08, 0, 0.6, ALL_LODS}, {0.06, 0.75, 0.7, LOD0}, {0.3, 1, 0.85, ALL_LODS},
                       {0.7, 0.75, 1, LOD0}, {1, 0, 1, ALL_LODS}},
};
/* clang-format on */

/* Fills `rings` with the rings that the part's LOD uses, and returns how many there are. */
static size_t select_lod_rings(const Part *part, const ProfileRing **rings) {
    size_t count = 0;
    for (const ProfileRing *ring = profiles[part->tube.profile]; ring->lod_mask; ring++)
        if (ring->lod_mask & lod_bit(part))
            rings[count++] = ring;
    return count;
}

static double ring_radius(const Part *part, const ProfileRing *ring) {
    if (part->detail.is_pointed && ring->t == 1)
        return 0;
    return lerp(part->tube.start_radius, part->tube.end_radius, ring->t) * ring->radius_scale;
}

static bool has_root_cap(const Part *part) {
    return part->parent == NO_PART && part->detail.lod < SKETCH_LOD;
}

static bool has_tip_cap(const Part *part) {
    return part->tube.is_last && part->tube.end_radius > 0 && part->detail.lod < SKETCH_LOD;
}

size_t sward_tube_triangle_count(const Part *part) {
    const ProfileRing *rings[MAX_RINGS];
    size_t count = select_lod_rings(part, rings) - part->detail.skips_last_ring;
    size_t per_side = (size_t)has_root_cap(part) + has_tip_cap(part);
    for (size_t i = 1; i < count; i++)
        per_side +=
            (size_t)(ring_radius(part, rings[i - 1]) > 0) + (ring_radius(part, rings[i]) > 0);
    return per_side * part->detail.sides;
}

GeometrySize sward_tube_max_size(const Part *part) {
    const ProfileRing *rings[MAX_RINGS];
    const Tube *tube = &part->tube;
    size_t sides = part->detail.sides, count = select_lod_rings(part, rings);
    size_t caps = (size_t)tube->is_last + (part->parent == NO_PART);
    /* Vertices, then indices. A ring has sides + 1 vertices, and two triangles per side join it to
     * the next. A cap adds a centre and a triangle per side, and the root's cap has its own ring
     * too. */
    return (GeometrySize){
        (count - tube->continues_parent + (part->parent == NO_PART)) * (sides + 1) + caps,
        (2 * (count - 1) + caps) * sides * 3};
}

typedef struct SpinePoint {
    sward_vec3 position, tangent;
} SpinePoint;

/* Evaluates the spine at a fraction `t` of the part's length, in local space. The tangent at
 * each joint is the average of the two segments' directions. */
static SpinePoint evaluate_spine(const Part *part, double t) {
    if (part->kind != PART_STEM)
        return (SpinePoint){vec3_scale(VEC3_UP, t * part->length), VEC3_UP};
    sward_vec3 previous_axis =
        part->tube.continues_parent ? affine_inverse_rotate(&part->local, VEC3_UP) : VEC3_UP;
    sward_vec3 next_axis = part->tube.is_last ? VEC3_UP : part[1].local.y;
    /* The offsets are how far the end tangents depart from +Y. The curve is the straight axis plus
     * each offset times its Hermite basis function. */
    sward_vec3 start_offset = vec3_scale(vec3_sub(previous_axis, VEC3_UP), 0.5),
               end_offset = vec3_scale(vec3_sub(next_axis, VEC3_UP), 0.5);
    sward_vec3 position =
        vec3_mul_add(vec3_mul_add(vec3_scale(VEC3_UP, t), start_offset, t * (1 - t) * (1 - t)),
                     end_offset, t * t * (t - 1));
    sward_vec3 tangent = vec3_mul_add(vec3_mul_add(VEC3_UP, start_offset, (1 - t) * (1 - 3 * t)),
                                      end_offset, t * (3 * t - 2));
    return (SpinePoint){vec3_scale(position, part->length), vec3_normalize(tangent)};
}

typedef struct CrossSection {
    SpinePoint spine;
    double radius;
    double normal_radial, normal_axial; /* normal components, not normalised */
    double v;                           /* the texture coordinate along the tube */
    double brightness, green_shift;     /* as in LocalVertex */
} CrossSection;

/* Returns the depth of the bark's furrow at a vertex, from 0 to 1. Furrows run along alternate
 * sides of the tube, and their depth varies at random. `side` counts around the tube, and the depth
 * changes three times per unit of the texture coordinate `v`. */
static double furrow_depth(uint32_t side, double v) {
    double lengthwise_noise = random_unit(side, (uint64_t)(v * 3));
    return 0.45 * (side % 2) + 0.25 * random_unit(0, side) + 0.3 * lengthwise_noise;
}

/* Emits a ring, with its first vertex repeated for the texture seam. A radius of 0 gives a
 * single vertex. */
static VertexRow add_ring(Tessellator *tess, CrossSection section, uint32_t sides) {
    VertexRow row = {next_vertex_index(tess), section.radius > 0 ? sides + 1 : 1};
    sward_vec3 tangent = section.spine.tangent;
    if (row.count == 1) {
        emit_vertex(tess, (LocalVertex){section.spine.position,
                                        vec3_scale(tangent, section.normal_axial < 0 ? -1 : 1), 0.5,
                                        section.v, section.brightness, section.green_shift});
        return row;
    }

    /* The ring's axes are +X and +Z, rotated by the shortest arc from +Y to the tangent. */
    sward_vec3 x =
        vec3_mul_add(AFFINE_IDENTITY.x, vec3_add(tangent, VEC3_UP), -tangent.x / (1 + tangent.y));
    sward_vec3 z = vec3_cross(x, tangent);
    SinCos step = sward_sin_cos(360.0 / sides), angle = {0, 1};
    for (uint32_t i = 0; i < sides; i++) {
        sward_vec3 radial = vec3_mul_add(vec3_scale(x, angle.cos), z, angle.sin);
        double furrow = tess->part->tube.has_bark && sides > 3 ? furrow_depth(i, section.v) : 0;
        emit_vertex(tess,
                    (LocalVertex){vec3_mul_add(section.spine.position, radial,
                                               section.radius * (1 - 0.16 * furrow)),
                                  vec3_mul_add(vec3_scale(radial, section.normal_radial), tangent,
                                               section.normal_axial),
                                  (double)i / sides, section.v,
                                  section.brightness * (1 - 0.6 * furrow), section.green_shift});
        angle = (SinCos){angle.sin * step.cos + angle.cos * step.sin,
                         angle.cos * step.cos - angle.sin * step.sin};
    }
    sward_vertex *seam = &tess->mesh->vertices.items[tess->mesh->vertices.count++];
    *seam = tess->mesh->vertices.items[row.first];
    seam->uv[0] = 1;
    return row;
}

static void join_rings(Tessellator *tess, VertexRow from, VertexRow to, uint32_t sides) {
    for (uint32_t i = 0; i < sides; i++) {
        emit_triangle(tess, row_vertex(from, i), row_vertex(to, i), row_vertex(from, i + 1));
        emit_triangle(tess, row_vertex(from, i + 1), row_vertex(to, i), row_vertex(to, i + 1));
    }
}

/* Returns the cross-section at ring i, with its normal taken from the slope between the
 * neighbouring rings. A stem's v coordinate advances by 1 per circumference, so that its texture is
 * not stretched. The underside of a flower's head is made green. */
static CrossSection cross_section_at(const Tessellator *tess, const ProfileRing **rings,
                                     size_t count, size_t i) {
    const Part *part = tess->part;
    const Tube *tube = &part->tube;
    const ProfileRing *ring = rings[i];
    const ProfileRing *previous = rings[i - (i > 0)], *next = rings[i + (i + 1 < count)];
    CrossSection section = {evaluate_spine(part, ring->t),
                            ring_radius(part, ring),
                            (next->t - previous->t) * part->length,
                            ring_radius(part, previous) - ring_radius(part, next),
                            (double)i / (double)(count - 1),
                            ring->brightness,
                            tube->profile == PROFILE_DOME && ring->t < 0 ? 0.8 : 0};
    if (part->kind != PART_STEM)
        return section;
    /* The texture of a jointed stem shows one segment. */
    section.v = tess->previous_v + (tess->is_textured && tube->profile == PROFILE_JOINTED
                                        ? ring->t
                                        : ring->t * part->length / (2 * PI * tube->start_radius));
    /* The next segment shares the last ring, so its normal follows only the overall taper. */
    if (i == count - 1) {
        section.normal_radial = part->length;
        section.normal_axial = tube->start_radius - tube->end_radius;
    }
    return section;
}

/* Closes the base of a stem with a flat cap, which is visible once the plant has fallen. */
static void cap_root(Tessellator *tess, CrossSection section, uint32_t sides) {
    section.normal_radial = 0;
    section.normal_axial = -1;
    VertexRow rim = add_ring(tess, section, sides);
    section.radius = 0;
    join_rings(tess, add_ring(tess, section, sides), rim, sides);
}

void sward_tessellate_tube(Tessellator *tess) {
    const Part *part = tess->part;
    const Tube *tube = &part->tube;
    const ProfileRing *rings[MAX_RINGS];
    size_t count = select_lod_rings(part, rings);
    uint32_t sides = part->detail.sides;
    prepare_to_emit(tess);
    tess->previous_v = tube->continues_parent ? tess->previous_v : 0;

    CrossSection section = {.radius = 0};
    for (size_t i = tube->continues_parent; i < count; i++) {
        section = cross_section_at(tess, rings, count, i);
        if (i == count - 1 && part->detail.skips_last_ring)
            break;
        if (i == 0 && has_root_cap(part))
            cap_root(tess, section, sides);
        VertexRow ring = add_ring(tess, section, sides);
        if (i > 0)
            join_rings(tess, tess->previous_ring, ring, sides);
        tess->previous_ring = ring;
    }
    tess->previous_v = section.v;

    /* Close the tip of the limb with a short cone. */
    if (has_tip_cap(part)) {
        section.spine.position =
            vec3_mul_add(section.spine.position, section.spine.tangent, section.radius);
        section.radius = section.normal_axial = 0;
        section.v += 1 / (2 * PI);
        join_rings(tess, tess->previous_ring, add_ring(tess, section, sides), sides);
    }
}
