/* The public calls on the force weights, and the one that describes an explosion. */
#include "platform/float_env.h"
#include "world/world.h"

sward_status sward_force_weights_set(sward_world *world, const sward_force_weights_desc *desc,
                                     sward_error *error) {
    DEFAULT_FLOAT_ENV;
    return sward_log_call(world, sward_forces_set_weights(&world->forces, desc, error),
                          &(Call){VERB_UPDATE, &sward_force_weights_fields, .desc = desc});
}

sward_status sward_force_weights_get(const sward_world *world, sward_force_weights_desc *desc,
                                     sward_error *error) {
    return sward_desc_export(&sward_force_weights_fields, &world->forces.weights, desc, error);
}

static const FieldTable explosion_info_table = {"info", .size = sizeof(sward_explosion_info)};

void sward_explosion_info_init(sward_explosion_info *info, size_t struct_size) {
    sward_desc_init(&explosion_info_table, info, struct_size);
}

sward_status sward_explosion_info_get(const sward_world *world, sward_explosion_id id,
                                      sward_explosion_info *info, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const EntityList *explosions = &world->forces.explosions.entities;
    size_t index;
    TRY(sward_entities_find(explosions, id.value, &index, error));
    const Entity *explosion = &explosions->items[index];
    BlastDimensions blast = sward_blast_dimensions(entity_desc(explosion));
    sward_explosion_info found = {
        .centre = land_entity_position(&world->land, explosion, explosion->start),
        .start = explosion->start,
        .end = sward_explosion_end_time(explosion),
        .radius = blast.radius,
        .shock_time = blast.shock_time,
        .wave_radius = blast.wave_radius,
        .wave_width = blast.wave_width,
        .user = entity_user(explosion)};
    return sward_desc_export(&explosion_info_table, &found, info, error);
}
