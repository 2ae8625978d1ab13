/* What becomes of an ignition that is due: a new wind times it again, something cancels it, or it
 * arrives. */
#include "fire/front_spread.h"
#include "fire/plant_burning.h"

/* The due ignitions are reviewed when the mean wind has changed by this share of its speed, and in
 * any case after this many seconds. */
#define WIND_TOLERANCE 0.1
#define REVIEW_INTERVAL 8

/* Whether the target is still fuel, the fire has budget left, and no wall has come between. */
static bool can_arrive(const SpreadContext *spread, const DueIgnition *due) {
    const Plants *plants = spread->environment->plants;
    return plants->rows.state[due->target.row] != SWARD_CUT &&
           sward_chunk_has_fuel(plants, plant_chunk(plants, due->target)) &&
           !incident_is_spent(&spread->wildfire->incidents.items[due->origin.incident]) &&
           !is_walled_off(spread->environment, due->source, due->target);
}

/* Returns when in this step rain first falls on either end of an ignition, or SWARD_NEVER. */
static double rain_time(const SpreadContext *spread, const DueIgnition *due) {
    const Rains *rains = &spread->wildfire->rains;
    const uint32_t rows[] = {due->source.row, due->target.row};
    double since = maxd(due->start_time, spread->start_time), time = SWARD_NEVER;
    for (size_t i = 0; rains->active.count > 0 && i < COUNT_OF(rows); i++) {
        const Shower *shower =
            sward_rain_first_shower(rains, spread->environment->plants,
                                    spread->environment->barriers.occluders, rows[i], since);
        if (shower)
            time = mind(time, maxd(shower->start, since));
    }
    return time;
}

void sward_front_arrive_next(SpreadContext *spread) {
    Front *front = &spread->wildfire->front;
    TimedEvent arrival = sward_event_queue_pop(&front->arrivals);
    DueIgnition *due = front_find(front, arrival.index);
    if (!due || due->time != arrival.time)
        return;
    double rained_at = rain_time(spread, due);
    if (rained_at > due->time && can_arrive(spread, due)) {
        sward_plant_fire_arrive(spread, *due);
    } else {
        sward_front_cancel(spread->wildfire, spread->environment->plants, due,
                           mind(rained_at, arrival.time));
        sward_burning_plants_wake(spread, arrival.time);
    }
}

/* Scales the time that an ignition has left to the front's speed in the present wind. Returns false
 * if the front has stopped. */
static bool retime(const SpreadContext *spread, DueIgnition *old) {
    const FrontMotion *motion = &old->motion;
    Wavelet wavelet = sward_plant_wavelet(spread, old->source);
    if (wavelet.head_speed == 0 || wavelet_equal(wavelet, motion->wavelet))
        return wavelet.head_speed > 0;
    Refraction refraction =
        wavelet_refract(motion->wavelet, wavelet, (sward_vec2){motion->ray_x, motion->ray_z});
    double run_left = maxd(old->time - spread->start_time, 0) * motion->wavelet.head_speed;
    DueIgnition due = *old;
    due.time = spread->start_time + run_left * refraction.run_ratio / wavelet.head_speed;
    due.motion = (FrontMotion){wavelet,
                               to_float(refraction.ray.x),
                               to_float(refraction.ray.z),
                               to_float(motion->delay * refraction.share),
                               motion->drift,
                               motion->slowness};
    return due.time <= MAX_TIME && sward_front_put(spread->wildfire, spread->environment->plants,
                                                   spread->step->memory, old, &due);
}

/* Gusts come and go within a hop, so they alone bring no review forward. */
static bool needs_review(const Front *front, const Wind *wind, int64_t second) {
    const WindState *global = &wind->global.state;
    sward_vec2 mean = {global->direction_x * global->speed, global->direction_z * global->speed};
    return second % REVIEW_INTERVAL == 0 || wind->zones.active.count > 0 ||
           vec2_distance(mean, (sward_vec2){front->wind_x, front->wind_z}) >
               WIND_TOLERANCE * global->speed;
}

/* Every rate has a frame at each whole second, so the reviews come at the same times at any rate.
 */
void sward_front_begin_step(const SpreadContext *spread) {
    const FireEnvironment *environment = spread->environment;
    Front *front = &spread->wildfire->front;
    Clock start = previous_frame(spread->step->clock);
    front->memo.species = NULL;
    if (start.frame % start.rate != 0)
        return;
    if (needs_review(front, environment->wind, start.frame / start.rate)) {
        front_note_wind(front, &environment->wind->global.state);
        for (size_t i = front->due.count; i-- > 0;) {
            DueIgnition *due = &front->due.items[i];
            if (!can_arrive(spread, due) || !retime(spread, due))
                sward_front_cancel(spread->wildfire, environment->plants, due, spread->start_time);
        }
    }
    front->arrivals.count = 0;
    for (size_t i = 0; i < front->due.count; i++)
        step_check_alloc(spread->step,
                         sward_front_enqueue(front, environment->plants, spread->step->memory,
                                             &front->due.items[i], start));
}

/* A step that has run out of memory may have left ignitions out of the queue. No save can hold one
 * that is overdue, so each is now either queued or cancelled. */
static void repair_arrivals(const SpreadContext *spread) {
    Front *front = &spread->wildfire->front;
    const Plants *plants = spread->environment->plants;
    front->arrivals.count = 0;
    for (size_t i = front->due.count; i-- > 0;) {
        DueIgnition *due = &front->due.items[i];
        if (due->time < spread->cutoff_time ||
            !sward_front_enqueue(front, plants, spread->step->memory, due, spread->step->clock))
            sward_front_cancel(spread->wildfire, plants, due, spread->end_time);
    }
}

void sward_front_finish_step(const SpreadContext *spread) {
    Wildfire *wildfire = spread->wildfire;
    if (spread->step->out_of_memory)
        repair_arrivals(spread);
    for (size_t i = wildfire->front.due.count; wildfire->rains.active.count > 0 && i-- > 0;) {
        DueIgnition *due = &wildfire->front.due.items[i];
        double time = rain_time(spread, due);
        if (time != SWARD_NEVER)
            sward_front_cancel(wildfire, spread->environment->plants, due, time);
    }
}
