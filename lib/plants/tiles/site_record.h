/* A record of a planting site as it was when a tiled entry was added. It has the same types as the
 * live site, with only the parts that the filters read, so the same filters work on it.
 *
 * It borrows the world's terrain and water, which never change. All else belongs to an arena, which
 * shares the larger immutable blocks with the world. */
#ifndef SWARD_PLANTS_TILES_SITE_RECORD_H
#define SWARD_PLANTS_TILES_SITE_RECORD_H

#include "plants/planting_site.h"

#include <sward/geometry.h>
#include <sward/plants.h>

typedef struct RecordedGeometry {
    Geometry built;
    sward_geometry_desc source; /* only its points and triangles */
    uint64_t hash;              /* of those */
} RecordedGeometry;

typedef struct SiteRecord {
    PlantingSite site; /* points to the members below */
    Arena *arena;
    Land land;
    Shelters shelters;
    Occluders occluders;
    ARRAY(RecordedGeometry) geometries; /* that the occluders use */
} SiteRecord;

/* The columns of the crossings that place a deck. */
#define DECK_COLUMNS(crossings)                                                                   \
    {                                                                                             \
        &(crossings)->ax, &(crossings)->ay, &(crossings)->az, &(crossings)->bx, &(crossings)->by, \
            &(crossings)->bz, &(crossings)->width                                                 \
    }

/* Starts a zeroed record with only the terrain and the water. It must not move afterwards. */
void sward_site_record_init(SiteRecord *record, Arena *arena, const Land *land);

/* These return false if out of memory. The first records the masks and forests that a description's
 * areas refer to, and the second the crossings and solids that reach into `bounds`. */
bool sward_site_record_areas(SiteRecord *record, const Land *land, const sward_plants_desc *desc);
bool sward_site_record_obstacles(SiteRecord *record, const PlantingSite *site, Rect bounds);

/* Builds the BVHs and hashes once all has been recorded or read. Returns false if out of memory. */
bool sward_site_record_index(SiteRecord *record);

/* Returns the index in `geometries` of a shape's hull or mesh, or their count if it is not there.
 */
size_t sward_site_record_find_geometry(const SiteRecord *record, const Shape *shape);

/* Writes a record to a save, or reads one that has just been started. */
void sward_site_record_serialize(Serializer *serializer, SiteRecord *record, const Land *land);

#endif
