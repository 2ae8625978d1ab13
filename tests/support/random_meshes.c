#include "support/random_meshes.h"

#include "math/random.h"
#include "support/meshes.h"

static uint64_t draws;

double mesh_random_between(double low, double high) {
    return lerp(low, high, random_unit(7, draws++));
}

int32_t mesh_random_int(int low, int high) {
    return (int32_t)floor(mesh_random_between(low, high + 1));
}

/* A parameter that the plant type does not use is 0, and these functions leave it at 0. */
static void scale_randomly(double *value) {
    *value *= pow(4, mesh_random_between(-1, 1));
}

static void randomize_real(double *value, double low, double high) {
    *value = *value != 0 ? mesh_random_between(low, high) : 0;
}

static void randomize_count(int32_t *count, int low, int high) {
    *count = *count != 0 ? mesh_random_int(low, high) : 0;
}

static void randomize_transform(sward_transform *transform) {
    if (transform->scale.x == 0 || mesh_random_between(0, 1) < 0.4)
        return;
    double *scale = &transform->scale.x, *rotation = &transform->rotation.x;
    for (size_t axis = 0; axis < 3; axis++) {
        scale_randomly(&scale[axis]);
        scale[axis] *= mesh_random_between(0, 1) < 0.3 ? -1 : 1;
        rotation[axis] = mesh_random_between(-180, 180);
    }
    transform->position.y = mesh_random_between(-0.02, 0.02);
}

sward_mesh_desc random_mesh_desc(size_t number) {
    static const char *const presets[] = {"flower", "vine", "bamboo", "grass", "tree", "conifer"};
    sward_mesh_desc desc = preset_without_variation(presets[number % COUNT_OF(presets)]);
    desc.seed = number;
    desc.variation = mesh_random_between(0, 1);
    desc.segments = mesh_random_int(1, 20);
    desc.sides = mesh_random_int(3, 12);
    desc.taper = fmin(mesh_random_between(0, 1.2), 1);
    desc.leaf_shape = (sward_leaf_shape)mesh_random_int(0, 5);
    desc.leaf_angle = mesh_random_between(0, 180);
    desc.leaf_curl = mesh_random_between(-180, 180);
    desc.leaf_fold = mesh_random_between(-80, 80);
    double *sizes[] = {&desc.segment_length, &desc.stem_radius,  &desc.leaf_length,
                       &desc.leaf_width,     &desc.leaf_stalk,   &desc.petal_length,
                       &desc.petal_width,    &desc.head_radius,  &desc.head_height,
                       &desc.spread,         &desc.branch_length};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        scale_randomly(sizes[i]);
    randomize_real(&desc.curve, -360, 360);
    randomize_real(&desc.bare, 0, 0.99);
    randomize_real(&desc.petal_tilt, -90, 90);
    randomize_real(&desc.petal_curl, -180, 180);
    randomize_real(&desc.curve_step, 0, 45);
    randomize_real(&desc.curve_max, 0, 180);
    randomize_real(&desc.branch_angle, 0, 150);
    randomize_real(&desc.branch_rise, -180, 180);
    randomize_count(&desc.leaves, 0, 6);
    randomize_count(&desc.petals, 0, 60);
    randomize_count(&desc.blades, 1, 60);
    randomize_count(&desc.stalks, 0, 5);
    randomize_count(&desc.levels, 0, 3);
    randomize_count(&desc.branches, 1, 6);
    randomize_count(&desc.twigs, 1, 3);
    randomize_transform(&desc.stem.transform);
    randomize_transform(&desc.leaf.transform);
    randomize_transform(&desc.petal.transform);
    randomize_transform(&desc.head.transform);
    return desc;
}
