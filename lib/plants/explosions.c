#include "plants/explosions.h"

#include "base/number.h"

#define RADIUS_OF_A_KILOGRAM 3
#define WAVE_RADII 4
#define WAVE_WIDTH_IN_RADII 0.5

Blast sward_blast(const sward_explosion_desc *desc) {
    double radius = desc->radius != SWARD_AUTO ? desc->radius
                                               : RADIUS_OF_A_KILOGRAM * sward_cube_root(desc->size);
    return (Blast){
        radius, desc->wave_radius != SWARD_AUTO ? desc->wave_radius : WAVE_RADII * radius,
        desc->wave_width != SWARD_AUTO ? desc->wave_width : WAVE_WIDTH_IN_RADII * radius};
}

static sward_status check_explosion(const void *explosion, sward_error *error) {
    Blast blast = sward_blast(explosion);
    if (blast.wave_radius > 0 && blast.wave_radius < blast.radius)
        return REFUSE(error, "wave_radius",
                      "%s is inside the radius, %s, where the ring sets out; make it larger, or 0 "
                      "for no ring",
                      NUMBER(blast.wave_radius), NUMBER(sward_widen((float)blast.radius)));
    return SWARD_OK;
}

#define DESC sward_explosion_desc
static const Field explosion_fields[] = {
    NAME_FIELD,      {FIELD(time, REAL), TIMES, .help = "When it goes off."},
    POSITION_FIELDS, BLAST_FIELDS,
    REPEAT_FIELD,
};
const FieldTable sward_explosion_fields = {FIELD_TABLE("explosions", explosion_fields),
                                           .check = check_explosion};
#undef DESC

void sward_explosions_release(Explosions *explosions, Memory *memory) {
    sward_roster_release(&explosions->roster, memory);
    sward_release(memory, explosions->shocks.items);
    sward_box_tree_release(&explosions->tree, memory);
}

double sward_blast_front(const Thing *explosion, double time) {
    const sward_explosion_desc *desc = thing_desc(explosion);
    return sward_blast(desc).radius +
           desc->wave_speed * (time - explosion->start - desc->shock_time);
}

static bool has_ring(Blast blast) {
    return blast.wave_radius > blast.radius;
}

/* Whether it has nothing to do in the step that leads to `now`, or later. */
static bool is_spent(const Thing *explosion, Clock now) {
    const sward_explosion_desc *desc = thing_desc(explosion);
    if (step_share(now, explosion->start + desc->shock_time) > 0)
        return false;
    Blast blast = sward_blast(desc);
    double front = sward_blast_front(explosion, clock_time(clock_before(now)));
    return !has_ring(blast) || front - blast.wave_width >= blast.wave_radius;
}

static Shock shock_of(const Thing *explosion, sward_vec3 centre, Clock now) {
    const sward_explosion_desc *desc = thing_desc(explosion);
    Blast blast = sward_blast(desc);
    double began = clamp(step_share(now, explosion->start), 0, 1);
    double ended = clamp(step_share(now, explosion->start + desc->shock_time), 0, 1);
    double front = sward_blast_front(explosion, clock_time(clock_before(now)));
    double travel = desc->wave_speed / now.rate;
    bool rings = has_ring(blast) && ended < 1;
    return (Shock){.x = to_float(centre.x),
                   .y = to_float(centre.y),
                   .z = to_float(centre.z),
                   .inner = ended > began ? 0 : to_float(greater(front - blast.wave_width, 0)),
                   .outer =
                       (float)(rings ? lesser(front + travel, blast.wave_radius) : blast.radius),
                   .strength = to_float(desc->strength),
                   .radius = (float)blast.radius,
                   .instant_duty = to_float(ended - began),
                   .ring_from = to_float(ended),
                   .front = to_float(front),
                   .per_travel = (float)(1 / travel),
                   .ring_duration = (float)(blast.wave_width / travel),
                   .per_ring_length =
                       rings ? (float)(1 / greater(blast.wave_radius - blast.radius, 1e-6)) : 0};
}

void sward_explosions_advance(Explosions *explosions, const Land *land, Step *step) {
    sward_roster_retire(&explosions->roster, step->memory, is_spent, step->clock);
    explosions->shocks.count = 0;
    box_tree_clear(&explosions->tree);
    for (size_t i = 0; i < explosions->roster.things.count; i++) {
        const Thing *explosion = &explosions->roster.things.items[i];
        if (!thing_acts(explosion, step->clock))
            continue;
        const sward_explosion_desc *desc = thing_desc(explosion);
        sward_vec3 centre = land_locate(land, explosion, explosion->start);
        if (thing_starts(explosion, step->clock))
            step_event(step, &(Event){SWARD_EVENT_EXPLOSION,
                                      {SWARD_LIST_EXPLOSIONS, explosion->id},
                                      .time = explosion->start,
                                      .at = centre,
                                      .strength = desc->size});

        Shock shock = shock_of(explosion, centre, step->clock);
        if (step_needs(step, sward_box_tree_reserve(&explosions->tree, step->memory,
                                                    explosions->shocks.count + 1) &&
                                 PUSH(step->memory, &explosions->shocks, shock)))
            box_tree_add(&explosions->tree,
                         box_around(shock.x, shock.y, shock.z, shock.outer, shock.outer));
    }
    sward_box_tree_build(&explosions->tree);
}
