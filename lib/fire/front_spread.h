/* How the front moves from plant to plant, in species with a `spread_speed`. */
#ifndef SWARD_FIRE_FRONT_SPREAD_H
#define SWARD_FIRE_FRONT_SPREAD_H

#include "fire/spread.h"

/* Returns the wavelet of a plant's species in the wind that the plant has now. It lasts until the
 * next call. */
const WaveletMemo *sward_plant_wavelet(const SpreadContext *spread, PlantRef plant);

static inline bool is_walled_off(const FireEnvironment *environment, PlantRef source,
                                 PlantRef target) {
    const Plants *plants = environment->plants;
    return has_occluders(environment->barriers.occluders) &&
           !sward_flame_reaches(
               environment->barriers,
               plant_flame_upright(plants, plant_chunk(plants, source), source.row),
               plant_stem(plants, plant_chunk(plants, target), target.row), NO_BODIES);
}

/* What a burning plant has left in its reach. */
typedef struct FuelLeft {
    bool for_front; /* a plant with a `spread_speed` for which no ignition is due */
    bool for_rolls; /* a plant without one */
} FuelLeft;

/* Sends the front on from a burning plant at `time`. `motion` is how it came there, or NULL if it
 * starts there. After its ignition, a plant sends it only to those for which none is due. */
FuelLeft sward_front_spread(const SpreadContext *spread, const BurningPlant *burning, double time,
                            const FrontMotion *motion);

/* Returns the time of the next arrival, or SWARD_NEVER if there is none in this step. */
static inline double next_arrival_time(const SpreadContext *spread) {
    const TimedEvent *arrival = agenda_first(&spread->wildfire->front.arrivals);
    return arrival ? arrival->time : SWARD_NEVER;
}

/* Handles that arrival: ignites its plant, or cancels the ignition. */
void sward_front_arrive_next(SpreadContext *spread);

/* Queues the step's arrivals. Once a second it first times them again, if the wind has changed. */
void sward_front_begin_step(const SpreadContext *spread);

/* Cancels the ignitions that rain has fallen on in this step. */
void sward_front_finish_step(const SpreadContext *spread);

#endif
