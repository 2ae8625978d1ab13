/* An occluder in a save, for the records that outlive its body. */
#include "collision/occluders.h"
#include "state/serializer.h"

static bool is_rotation(const Mat3 *axes) {
    for (size_t i = 0; i < 3; i++)
        if (absf(dot(axes->col[i], axes->col[i]) - 1) > 0.01f ||
            absf(dot(axes->col[i], axes->col[(i + 1) % 3])) > 0.01f)
            return false;
    return true;
}

static bool has_valid_size(const Shape *shape) {
    Vec3f half = shape->half_extents;
    if (is_round(shape))
        return shape->radius > 0 && half.x == 0 && half.z == 0 &&
               (shape->type == SHAPE_SPHERE ? half.y == 0 : half.y > 0);
    return shape->radius == 0 && half.x > 0 && half.y > 0 && half.z > 0;
}

void sward_serialize_occluder(Serializer *serializer, Occluder *occluder) {
    Shape *shape = &occluder->shape;
    size_t type = shape->type;
    sward_serialize_size(serializer, &type, SHAPE_TYPE_COUNT - 1);
    if (serializer_is_loading(serializer))
        shape->type = (ShapeType)type;
    SERIALIZE_DOUBLES(serializer, occluder->position, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, occluder->bounds, 2 * WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, shape->axes, 2);
    serializer_require(serializer, is_rotation(&shape->axes));
    if (shape_has_block(shape))
        return;
    SERIALIZE_FLOATS(serializer, shape->half_extents, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, shape->radius, WORLD_BOUND);
    serializer_require(serializer, has_valid_size(shape));
}
