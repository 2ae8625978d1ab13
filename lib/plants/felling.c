#include "plants/felling.h"

#include "plants/regrowth.h"
#include "plants/trunk_changes.h"

/* A point nearer to a root than this, in metres, gives no direction. */
#define MIN_PUSH_DISTANCE 1e-6

/* The counter of a plant's random number for its direction of fall. */
#define FALL_DIRECTION_DRAW 3

sward_vec2 sward_fall_at_random(const Plants *plants, PlantRef plant) {
    return sward_direction_from_yaw(360 *
                                    random_unit(plant_key(plants, plant), FALL_DIRECTION_DRAW));
}

sward_vec2 sward_fall_away_from(const Plants *plants, PlantRef plant, sward_vec2 point) {
    sward_vec2 root = vec3_xz(plant_root(plants, plant.row));
    double distance = vec2_distance(root, point);
    return distance < MIN_PUSH_DISTANCE
               ? sward_fall_at_random(plants, plant)
               : (sward_vec2){(root.x - point.x) / distance, (root.z - point.z) / distance};
}

void sward_plant_on_felled(Plants *plants, PlantRef plant, const Felling *felling,
                           StepContext *step) {
    ASSERT(plants->rows.state[plant.row] == felling->state);
    Event event =
        plant_event(plants, felling->state == SWARD_CUT ? SWARD_EVENT_CUT : SWARD_EVENT_BREAK,
                    plant.row, felling->time);
    event.other = felling->cause;
    step_emit(step, &event);
    step_check_alloc(step, sward_plant_schedule_regrowth(plants, step->memory, plant,
                                                         felling->state, felling->time));
}

void sward_plant_fell(Plants *plants, PlantRef plant, const Felling *felling, StepContext *step) {
    ASSERT(plant_can_be_felled(plants, plant.row, felling->state));
    if (plant_is_standing(plants, plant.row))
        note_trunk_change(plants, plant, TRUNK_FELLED, felling->direction, step);
    else
        step_check_alloc(step, sward_plant_cancel_regrowth(plants, step->memory, plant));
    sward_plant_set_state(plants, plant, felling->state);
    if (felling->state == SWARD_BROKEN) {
        plants->rows.velocity_x[plant.row] = to_float(felling->direction.x);
        plants->rows.velocity_z[plant.row] = to_float(felling->direction.z);
    }
    sward_plant_on_felled(plants, plant, felling, step);
}
