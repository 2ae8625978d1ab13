/* The SIMD kernels for leaves, on every back end. */
#include "mesh/blade_batch.h"
#include "mesh/leaf_frames.h"
#include "support/worlds.h"

#define EACH_BACK_END(simd)                                                    \
    for (sward_simd simd = SWARD_SIMD_SCALAR; sward_simd_name(simd); (simd)++) \
        if (sward_simd_available(simd))

static uint64_t draws;

static double draw(double limit) {
    return limit * (2 * random_unit(3, draws++) - 1);
}

/* Half of the angles are where the sine changes from one quadrant's formula to the next. */
static double draw_angle(void) {
    return draw(1) < 0 ? draw(4000) : 45 * (double)round_to_int(draw(20));
}

static sward_vec3 draw_vector(void) {
    return (sward_vec3){draw(1), draw(1), draw(1)};
}

static LeafAim draw_aim(void) {
    LeafAim aim = {draw_vector(), draw_angle(), draw_angle(), draw_vector(), draw_angle()};
    aim.up = draw(1) < -0.8 ? sward_branch_frame(aim.azimuth, aim.angle).y : aim.up;
    return aim;
}

TEST(a_group_of_leaves_has_the_frames_that_each_would_have_alone) {
    EACH_BACK_END(simd) {
        for (size_t trial = 0; trial < 160; trial++) {
            LeafGroup group = {.count = 1 + trial % MAX_GROUP_LEAVES};
            for (size_t i = 0; i < group.count; i++)
                group.aims[i] = draw_aim();
            SIMD_PICK(simd, sward_leaf_frames)(&group);
            for (size_t i = 0; i < group.count; i++) {
                LeafAim aim = group.aims[i];
                Affine upward =
                    sward_affine_roll_toward(sward_branch_frame(aim.azimuth, aim.angle), aim.up);
                Affine alone =
                    affine_with_origin(sward_affine_roll(upward, aim.roll), aim.position);
                assert_memory_equal(&group.frames[i], &alone, sizeof alone);
            }
        }
    }
}

/* Many of these are mirrored, too thin, or so twisted that clean-up splits their vertices. */
static void grow_odd_leaves(Skeleton *skeleton) {
    while (skeleton->count < skeleton->capacity) {
        Affine frame = {draw_vector(), draw_vector(), draw_vector(), draw_vector()};
        Part *leaf = sward_grow_part(skeleton, PART_LEAF, NO_PART, frame, 1 + draw(0.5));
        leaf->blade = (Blade){draw(1) < -0.7 ? 1e-5f : 0.5f, .yaw = (float)draw(40),
                              (float)draw(200), (float)draw(200), (float)draw(80)};
        leaf->detail = (PartDetail){draw(1) < -0.8, .lod = (uint8_t)(2 + draw(2))};
    }
}

static Mesh *tessellate_with(Skeleton *skeleton, sward_simd simd) {
    Tessellator tess = {sward_mesh_new(NULL), .desc = skeleton->desc};
    skeleton->simd = simd;
    assert_true(sward_tessellate(&tess, skeleton));
    return tess.mesh;
}

TEST(blades_have_the_same_bytes_on_every_back_end_and_need_no_more_cleaning) {
    static Part parts[301];
    sward_mesh_desc desc = sward_mesh_defaults();
    Skeleton skeleton = {&desc, parts, .capacity = COUNT_OF(parts)};
    grow_odd_leaves(&skeleton);
    Mesh *scalar = tessellate_with(&skeleton, SWARD_SIMD_SCALAR);
    size_t vertices = scalar->vertices.count, indices = scalar->indices.count;
    EACH_BACK_END(simd) {
        Mesh *mesh = tessellate_with(&skeleton, simd);
        assert_true(sward_mesh_clean_triangles(mesh, 0, 2 * MIN_FEATURE_FRACTION));
        assert_int_equal(mesh->vertices.count, vertices);
        assert_int_equal(mesh->indices.count, indices);
        assert_memory_equal(mesh->vertices.items, scalar->vertices.items,
                            vertices * sizeof(sward_vertex));
        assert_memory_equal(mesh->indices.items, scalar->indices.items, indices * sizeof(uint32_t));
        sward_mesh_destroy(&mesh->view);
    }
    sward_mesh_destroy(&scalar->view);
}
