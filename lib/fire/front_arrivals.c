/* What becomes of an ignition that is due: a new wind times it again, something cancels it, or it
 * arrives. */
#include "fire/front_spread.h"
#include "fire/plant_burning.h"
#include "fire/time_scan.h"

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
    DueIgnition *due = sward_front_dequeue(front, spread->environment->plants);
    if (!due)
        return;
    double time = due->time, rained_at = rain_time(spread, due);
    if (rained_at > time && can_arrive(spread, due)) {
        sward_plant_fire_arrive(spread, due);
    } else {
        sward_front_cancel(spread->wildfire, spread->environment->plants, due,
                           mind(rained_at, time));
        sward_burning_plants_wake(spread, time);
    }
}

/* Scales the time that an ignition has left to the front's speed in the present wind. Returns false
 * if the front has stopped. */
static bool retime(const SpreadContext *spread, DueIgnition *due) {
    FrontMotion *motion = &due->motion;
    Wavelet wavelet = sward_plant_wavelet(spread, due->source)->wavelet;
    if (wavelet.head_speed == 0 || wavelet_equal(wavelet, motion->wavelet))
        return wavelet.head_speed > 0;
    Refraction refraction =
        wavelet_refract(motion->wavelet, wavelet, (sward_vec2){motion->ray_x, motion->ray_z});
    double run_left = maxd(due->time - spread->start_time, 0) * motion->wavelet.head_speed;
    double time = spread->start_time + run_left * refraction.run_ratio / wavelet.head_speed;
    if (time > MAX_TIME)
        return false;
    const Plants *plants = spread->environment->plants;
    sward_front_begin_put(spread->wildfire, plants, spread->step->memory, due, due->target);
    due->time = time;
    motion->wavelet = wavelet;
    motion->ray_x = to_float(refraction.ray.x);
    motion->ray_z = to_float(refraction.ray.z);
    motion->delay = to_float(motion->delay * refraction.share);
    sward_front_end_put(spread->wildfire, plants, due);
    return true;
}

/* Gusts come and go within a hop, so they alone bring no review forward. */
static bool needs_review(const Front *front, const Wind *wind, int64_t second) {
    const WindState *global = &wind->global.state;
    sward_vec2 mean = {global->direction_x * global->speed, global->direction_z * global->speed};
    return second % REVIEW_INTERVAL == 0 || wind->zones.active.count > 0 ||
           vec2_distance(mean, (sward_vec2){front->wind_x, front->wind_z}) >
               WIND_TOLERANCE * global->speed;
}

static void enqueue_arrivals(const SpreadContext *spread) {
    Front *front = &spread->wildfire->front;
    StepContext *step = spread->step;
    agenda_open(&front->arrivals);
    for (size_t first = 0; first < front->due.count; first += SCAN_BATCH) {
        uint32_t found[SCAN_BATCH];
        size_t count = SIMD_PICK(step->jobs->simd, sward_scan_times)(
            front->times.items, first, front->due.count, (float)spread->cutoff_time, found);
        for (size_t i = 0; i < count; i++)
            step_check_alloc(step, front_enqueue(front, spread->environment->plants, step->memory,
                                                 &front->due.items[found[i]], spread->cutoff_time));
    }
    step_check_alloc(step, sward_agenda_sort(&front->arrivals, step->memory, spread->start_time,
                                             spread->end_time));
}

/* Every rate has a frame at each whole second, so the reviews come at the same times at any rate.
 */
void sward_front_begin_step(const SpreadContext *spread) {
    const FireEnvironment *environment = spread->environment;
    Front *front = &spread->wildfire->front;
    Clock start = previous_frame(spread->step->clock);
    front->memo.species = NULL;
    if (start.frame % start.rate == 0 &&
        needs_review(front, environment->wind, start.frame / start.rate)) {
        front_note_wind(front, &environment->wind->global.state);
        for (size_t i = front->due.count; i-- > 0;) {
            DueIgnition *due = &front->due.items[i];
            if (!can_arrive(spread, due) || !retime(spread, due))
                sward_front_cancel(spread->wildfire, environment->plants, due, spread->start_time);
        }
    }
    enqueue_arrivals(spread);
}

/* A step that has run out of memory may have missed some arrivals. No save can hold an ignition
 * that is overdue, so those are cancelled. */
static void cancel_overdue(const SpreadContext *spread) {
    Front *front = &spread->wildfire->front;
    for (size_t i = front->due.count; i-- > 0;)
        if (front->due.items[i].time < spread->cutoff_time)
            sward_front_cancel(spread->wildfire, spread->environment->plants, &front->due.items[i],
                               spread->end_time);
}

void sward_front_finish_step(const SpreadContext *spread) {
    Wildfire *wildfire = spread->wildfire;
    if (spread->step->out_of_memory)
        cancel_overdue(spread);
    for (size_t i = wildfire->front.due.count; wildfire->rains.active.count > 0 && i-- > 0;) {
        DueIgnition *due = &wildfire->front.due.items[i];
        double time = rain_time(spread, due);
        if (time != SWARD_NEVER)
            sward_front_cancel(wildfire, spread->environment->plants, due, time);
    }
}
