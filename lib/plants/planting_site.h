/* What placing a patch needs to know of the world, and its random streams. */
#ifndef SWARD_PLANTS_PLANTING_SITE_H
#define SWARD_PLANTS_PLANTING_SITE_H

#include "collision/occluders.h"
#include "wind/wind.h"

/* The surroundings in which a patch is placed. */
typedef struct PlantingSite {
    const Land *land;
    const Shelters *shelters;
    const Occluders *occluders;
    const EntityList *geometries;     /* of the occluders that are hulls or meshes */
    const Geometry *built_geometries; /* one for each of those entities */
    double time;
    EntryTag tag; /* set for a patch that is not a `plants` entry, such as a forest; else 0 */
    uint32_t first_tree; /* as in Patch */
    Jobs *jobs;          /* for making the tiles that are in view, or NULL */
} PlantingSite;

/* The independent random streams that are derived from a patch's key. */
enum {
    STREAM_POSITION,
    STREAM_APPEARANCE,
    STREAM_CLUMPS,
    STREAM_FIRE,
    STREAM_MIX
};

#endif
