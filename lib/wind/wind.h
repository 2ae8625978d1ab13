/* The wind field: the global wind plus the local wind of the zones, attenuated by shelters and
 * forests. */
#ifndef SWARD_WIND_WIND_H
#define SWARD_WIND_WIND_H

#include "wind/global_wind.h"
#include "wind/shelters.h"
#include "wind/zones.h"

typedef struct Wind {
    GlobalWind global;
    Zones zones;
    Shelters shelters;
    /* Hashes of the active shelters, as last evaluated and as the latest step had them. Only steps
     * compare them, so it changes no result whether the wind is refreshed between two edits. */
    uint64_t shelters_hash, stepped_shelters_hash;
    bool dirty; /* the zones and shelters must be evaluated again after an edit */
} Wind;

typedef struct WindVelocity {
    float x, y, z; /* m/s */
} WindVelocity;

/* Returns false if out of memory. */
bool sward_wind_setup(Wind *wind, Memory *memory, uint64_t seed);
void sward_wind_release(Wind *wind, Memory *memory);

/* Chooses the model of the shelters' wakes; see `full_wakes` in sward_world_desc. */
void sward_wind_set_full_wakes(Wind *wind, bool full_wakes);

void sward_wind_serialize(Wind *wind, Serializer *serializer, const Land *land, Clock now);
uint64_t sward_wind_hash(Wind *wind);

/* Evaluates the global wind, the zones and the shelters for the new frame `now`. */
void sward_wind_advance(Wind *wind, const Land *land, Clock now);

/* Evaluates the zones and the shelters again if `dirty` is set, without advancing time. */
void sward_wind_refresh(Wind *wind, const Land *land, Clock now);

/* Returns the wind velocity at a world position, by the same formulas as the sway kernel. The
 * wind must have been advanced or refreshed since it was last edited. */
WindVelocity sward_wind_sample(const Wind *wind, const Land *land, sward_vec3 point);

/* The same at `height` metres above a root, which is where the height profile starts. */
WindVelocity sward_wind_sample_above(const Wind *wind, const Land *land, sward_vec3 root,
                                     float height);

/* The same without the height profile: the wind at 10 m, as sheltered as the point itself is. */
WindVelocity sward_wind_sample_nominal(const Wind *wind, const Land *land, sward_vec3 point);

#endif
