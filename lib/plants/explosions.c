/* The shock that an explosion makes in each step. */
#include "plants/explosions.h"

void sward_explosions_release(Explosions *explosions, Memory *memory) {
    sward_entities_release(&explosions->entities, memory);
    sward_release(memory, explosions->shocks.items);
    sward_bvh_release(&explosions->bvh, memory);
}

double sward_blast_wavefront(const Entity *explosion, double time) {
    const sward_explosion_desc *desc = entity_desc(explosion);
    BlastDimensions blast = sward_blast_dimensions(desc);
    return blast.radius + desc->wave_speed * (time - explosion->start - blast.shock_time);
}

static bool has_wave(BlastDimensions blast) {
    return blast.wave_radius > blast.radius;
}

bool sward_explosion_ignites(const Entity *explosion) {
    return ((const sward_explosion_desc *)entity_desc(explosion))->ignite;
}

double sward_explosion_end_time(const Entity *explosion) {
    const sward_explosion_desc *desc = entity_desc(explosion);
    BlastDimensions blast = sward_blast_dimensions(desc);
    double travel = has_wave(blast) ? blast.wave_radius + blast.wave_width - blast.radius : 0;
    return explosion->start + blast.shock_time + travel / desc->wave_speed;
}

bool sward_explosion_is_over(const Entity *explosion, Clock now) {
    BlastDimensions blast = sward_blast_dimensions(entity_desc(explosion));
    if (step_fraction(now, explosion->start + blast.shock_time) > 0)
        return false;
    double wavefront = sward_blast_wavefront(explosion, clock_time(previous_frame(now)));
    return !has_wave(blast) || wavefront - blast.wave_width >= blast.wave_radius;
}

Shock sward_explosion_shock(const Entity *explosion, sward_vec3 centre, Clock now) {
    const sward_explosion_desc *desc = entity_desc(explosion);
    BlastDimensions blast = sward_blast_dimensions(desc);
    double t_start = clamp(step_fraction(now, explosion->start), 0, 1);
    double t_end = clamp(step_fraction(now, explosion->start + blast.shock_time), 0, 1);
    double wavefront = sward_blast_wavefront(explosion, clock_time(previous_frame(now)));
    double step_distance = desc->wave_speed / now.rate;
    bool is_wave_active = has_wave(blast) && t_end < 1;
    return (Shock){
        .x = to_float(centre.x),
        .y = to_float(centre.y),
        .z = to_float(centre.z),
        .inner_radius = t_end > t_start ? 0 : to_float(maxd(wavefront - blast.wave_width, 0)),
        .outer_radius = (float)(is_wave_active ? mind(wavefront + step_distance, blast.wave_radius)
                                               : blast.radius),
        .strength = to_float(desc->strength),
        .radius = (float)blast.radius,
        .instant_fraction = to_float(t_end - t_start),
        .wave_start = to_float(t_end),
        .wavefront = to_float(wavefront),
        .inv_step_distance = (float)(1 / step_distance),
        .wave_duration = (float)(blast.wave_width / step_distance),
        .inv_wave_range =
            is_wave_active ? (float)(1 / maxd(blast.wave_radius - blast.radius, 1e-6)) : 0,
        .id = explosion->id};
}

/* The body or projectile that caused it is gone by now, so its user value is the explosion's. */
static void report_explosion(Entity *explosion, sward_vec3 centre, StepContext *step) {
    const sward_explosion_desc *desc = entity_desc(explosion);
    step_emit(step,
              &(Event){SWARD_EVENT_EXPLOSION,
                       {SWARD_LIST_EXPLOSIONS, explosion->id},
                       explosion->cause,
                       explosion->start,
                       centre,
                       desc->size,
                       .other_user = explosion->cause.list != SWARD_LIST_NONE ? desc->user : 0});
    explosion->cause = (EntityRef){SWARD_LIST_NONE, 0};
}

void sward_explosions_advance(Explosions *explosions, const Land *land, StepContext *step) {
    explosions->shocks.count = 0;
    bvh_clear(&explosions->bvh);
    EACH_ACTIVE (explosion, &explosions->entities) {
        if (!entity_active_in_step(explosion, step->clock))
            continue;
        sward_vec3 centre = land_entity_position(land, explosion, explosion->start);
        if (entity_starts_in_step(explosion, step->clock))
            report_explosion(explosion, centre, step);

        Shock shock = sward_explosion_shock(explosion, centre, step->clock);
        if (step_check_alloc(step, sward_bvh_reserve(&explosions->bvh, step->memory,
                                                     explosions->shocks.count + 1) &&
                                       PUSH(step->memory, &explosions->shocks, shock)))
            bvh_add(&explosions->bvh,
                    aabb_around(shock.x, shock.y, shock.z, shock.outer_radius, shock.outer_radius));
    }
    sward_bvh_build(&explosions->bvh);
}
