/* Explosions. Each has two phases: an instant shock that fills a sphere for `shock_time`, and then
 * a blast wave, which is a spherical shell that expands from that sphere. */
#ifndef SWARD_PLANTS_EXPLOSIONS_H
#define SWARD_PLANTS_EXPLOSIONS_H

#include "land/land.h"
#include "math/bvh.h"
#include "state/blast_fields.h"
#include "state/step_context.h"

/* Returns the radius of the blast wave's leading edge at `time`. The wave starts at the blast
 * radius when the instant shock ends; other times are extrapolated. */
double sward_blast_wavefront(const Entity *explosion, double time);

bool sward_explosion_ignites(const Entity *explosion);

/* Returns the time at which the shock has ended, and the wave's trailing edge has died out. */
double sward_explosion_end_time(const Entity *explosion);

/* Whether the explosion has no effect in the step that ends at `now`, or in any later one. */
bool sward_explosion_is_over(const Entity *explosion, Clock now);

/* The effect of one explosion in one step. Lengths are in metres, and times are in steps. */
typedef struct Shock {
    float x, y, z;
    float inner_radius, outer_radius; /* it affects only the shell between these */
    float strength;
    float radius;            /* of the instant shock */
    float instant_fraction;  /* the fraction of this step for which the instant shock acts */
    float wave_start;        /* when the wave starts, clamped to this step's [0, 1] */
    float wavefront;         /* the wave's leading radius at the start of the step */
    float inv_step_distance; /* 1 / the distance that the wave travels in a step */
    float wave_duration;     /* how long the wave takes to pass a point */
    float inv_wave_range;    /* 1 / (wave_radius - radius), or 0 if no wave acts in this step */
    uint32_t id;             /* the explosion's */
} Shock;

typedef struct Explosions {
    EntityList entities;
    ARRAY(Shock) shocks; /* this step's, indexed as in `bvh` */
    Bvh bvh;
} Explosions;

void sward_explosions_release(Explosions *explosions, Memory *memory);

/* Returns the effect of an explosion at `centre` in the step that ends at `now`. */
Shock sward_explosion_shock(const Entity *explosion, sward_vec3 centre, Clock now);

/* Computes this step's shocks, and emits an event for each explosion that starts. */
void sward_explosions_advance(Explosions *explosions, const Land *land, StepContext *step);

#endif
