/* Fire over the plants. Attempts have exact times and are resolved in their order, so a step only
 * decides how many are done at once. */
#ifndef SWARD_FIRE_WILDFIRE_H
#define SWARD_FIRE_WILDFIRE_H

#include "fire/flames.h"
#include "fire/rain.h"

#define FIRE_MODEL 1

/* An open flame or a blast, with all that has caught from it. */
typedef struct Blaze {
    Subject source;
    int64_t budget, lit;
    uint32_t new_slot; /* while the list is tidied */
} Blaze;

/* Where a plant's fire came from. */
typedef struct Lineage {
    uint32_t blaze;
    float x, z; /* where the flame was when it lit the first of the line */
} Lineage;

typedef struct Burning {
    PlantAt plant;
    double lit_at, out_at;
    double per_burn_time;
    double next_attempt; /* falls behind while it is starved */
    double wakes_at;     /* for that attempt, or to go out */
    uint64_t starved_in; /* the fuel's epoch in which nothing was left within any reach of it */
    Lineage lineage;
    int32_t doused_by; /* the id of the rain that puts it out, or -1 */
    bool is_out;
} Burning;

typedef struct Catch {
    PlantAt plant;
    float distance_squared;
} Catch;

typedef struct Wildfire {
    Roster fires;
    Rains rains;
    Fuel fuel;
    ARRAY(Blaze) blazes;
    ARRAY(Burning) burning; /* those that have gone out stay until the next step */
    size_t alight;
    uint64_t tended_in; /* the fuel's epoch as the latest step began */

    Agenda agenda;         /* of one step */
    ARRAY(Catch) catching; /* of one attempt */

    uint64_t ignited;
    double reach_squared;
    double last_out;
} Wildfire;

/* What fire reads and acts on. */
typedef struct FireScene {
    Plants *plants;
    const Wind *wind;
    const Land *land;
    const Roster *explosions;
    bool shots_may_ignite; /* only for the outlook */
} FireScene;

void sward_wildfire_open(Wildfire *wildfire, uint64_t seed);
void sward_wildfire_release(Wildfire *wildfire, Memory *memory);

void sward_wildfire_keep(Wildfire *wildfire, Tape *tape, const FireScene *scene, Clock now);

/* Call before those rows and chunks of the plants are taken out. */
void sward_wildfire_forget(Wildfire *wildfire, Stretch rows, Stretch chunks, double time);

/* Drops the blazes that nothing refers to any more, once they are many. */
void sward_wildfire_tidy(Wildfire *wildfire, const Roster *explosions);

/* Rain, fire and regrowth for one step. */
void sward_wildfire_step(Wildfire *wildfire, const FireScene *scene, Step *step);

bool sward_wildfire_touches(const Wildfire *wildfire, const FireScene *scene, Clock now,
                            sward_vec3 point, double radius);

sward_fire_outlook sward_wildfire_outlook(const Wildfire *wildfire, const FireScene *scene,
                                          Clock now);

/* Says why the scene's fires will not go far, if they will not. False if there is no memory. */
bool sward_wildfire_warn(Wildfire *wildfire, const FireScene *scene, Memory *memory, Clock now,
                         void (*warn)(void *context, const char *warning), void *context);

#endif
