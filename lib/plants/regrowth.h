/* Regrowth: burnt, broken and cut plants return to their initial state after their species'
 * `regrow_time`. */
#ifndef SWARD_PLANTS_REGROWTH_H
#define SWARD_PLANTS_REGROWTH_H

#include "plants/plants.h"

/* Schedules regrowth for a plant that was felled or burnt out at `time`, if its species regrows.
 * `cause` is SWARD_BROKEN, SWARD_CUT or SWARD_BURNT. Returns false if out of memory. */
bool sward_plant_schedule_regrowth(Plants *plants, Memory *memory, PlantRef plant, uint32_t cause,
                                   double time);

/* Cancels any regrowth that is scheduled for a plant. Returns false if out of memory, which cannot
 * happen once the `generation` column is enabled. */
bool sward_plant_cancel_regrowth(Plants *plants, Memory *memory, PlantRef plant);

/* Makes a plant that is not burning new again. Returns true if it became fuel again. */
bool sward_plant_regrow(Plants *plants, PlantRef plant, double time, EntityRef cause,
                        StepContext *step);

/* What the earliest entry of the queue did. */
typedef struct Regrown {
    PlantRef plant;
    bool is_found; /* false only if its tile could not wake */
    bool is_fuel_again;
} Regrown;

/* Pops the earliest regrowth and applies it, after waking its tile. */
Regrown sward_plants_regrow_next(Plants *plants, StepContext *step);

/* Drops a patch's regrowth, and renumbers the rest for the removal of its rows. */
void sward_regrowth_on_patch_removed(Plants *plants, const Patch *patch);

uint64_t sward_regrowth_hash(Plants *plants);
void sward_regrowth_serialize(Plants *plants, Serializer *serializer);

#endif
