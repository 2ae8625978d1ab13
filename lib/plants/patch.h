/* Adding the plants of an entry. */
#ifndef SWARD_PLANTS_PATCH_H
#define SWARD_PLANTS_PATCH_H

#include "plants/plants.h"

/* What plants are placed among. */
typedef struct Site {
    const Land *land;
    const Shelters *shelters;
    double time;
    EntryTag tag; /* of plants that are no entry of the list, such as a forest's; else 0 */
} Site;

/* About how many plants an entry would add. */
sward_status sward_plants_count(const Plants *plants, Memory *memory, const Land *land,
                                const sward_plants_desc *given, size_t *count, sward_error *error);

sward_status sward_plants_make_room(Plants *plants, Memory *memory, size_t count,
                                    sward_error *error);

sward_status sward_plants_place(Plants *plants, Memory *memory, const Site *site,
                                const sward_plants_desc *given, sward_patch *patch,
                                sward_error *error);

#endif
