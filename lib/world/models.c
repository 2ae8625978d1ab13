#include "world/models.h"

#include "base/hash.h"
#include "world/entity_type.h"

#include <sward/build.h>

/* The actors model covers projectiles too, but no revision has changed them. */
const Model sward_models[MODEL_COUNT] = {
    {"wind", .revision = WIND_MODEL},
    {"plants", .revision = PLANTS_MODEL},
    {"fire", .revision = FIRE_MODEL},
    {"land", .revision = LAND_MODEL},
    {"actors", ACTORS_MODEL, &sward_walker_entity_type},
    {"bodies", BODIES_MODEL, &sward_body_entity_type},
};

bool sward_model_at(size_t index, sward_model *model) {
    if (index < MODEL_COUNT)
        *model = (sward_model){sward_models[index].name, sward_models[index].revision};
    return index < MODEL_COUNT;
}

uint64_t sward_fingerprint(void) {
    uint64_t hash = hash_text(0, sward_version());
    for (size_t i = 0; i < MODEL_COUNT; i++)
        hash = hash_number(hash_text(hash, sward_models[i].name), sward_models[i].revision);
    return hash;
}

/* A spawned entity, such as the body of a solid shelter, has no tag and does not count. */
static bool has_added_entity(const EntityList *entities) {
    EACH_ENTITY (entity, entities)
        if (entity->tag != 0)
            return true;
    return false;
}

ModelSet sward_models_in_use(const sward_world *world, ModelSet models) {
    ModelSet used = 0;
    EACH_BIT (i, models)
        if (!sward_models[i].subject ||
            has_added_entity(entities_of(world, sward_models[i].subject)))
            used |= (ModelSet)1 << i;
    return used;
}

const char *sward_model_name(ModelSet models) {
    const char *name = NULL;
    EACH_BIT (i, models)
        name = sward_models[i].name;
    return name;
}
