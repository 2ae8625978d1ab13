/* The public calls that link a fallen plant and its body. */
#include "plants/tiles/stand_in.h"
#include "platform/float_env.h"
#include "world/fallen_bodies.h"

#include <sward/trunks.h>

bool sward_plant_body(const sward_world *world, uint32_t plant_id, sward_body_id *body) {
    DEFAULT_FLOAT_ENV;
    StandIn stand_in;
    FoundPlant plant;
    if (!sward_plant_read(&world->plants, plant_id, &stand_in, &plant) ||
        !plant_has_fallen_as_body(plant.plants, plant.ref.row))
        return false;
    uint32_t id = plant.plants->rows.fallen_body[plant.ref.row] - 1;
    size_t row;
    if (sward_entities_find(&world->bodies.entities, id, &row, NULL) != SWARD_OK)
        return false;
    if (body)
        body->value = id;
    return true;
}

bool sward_body_plant(const sward_world *world, sward_body_id body, uint32_t *plant_id) {
    size_t row;
    uint32_t id;
    if (sward_entities_find(&world->bodies.entities, body.value, &row, NULL) != SWARD_OK ||
        !sward_find_fallen_plant(world, row, &id))
        return false;
    if (plant_id)
        *plant_id = id;
    return true;
}
