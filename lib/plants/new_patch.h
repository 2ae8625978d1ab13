/* The steps that adding a tiled patch and an untiled one have in common: naming it, keying its
 * random numbers, and giving it its ids. */
#ifndef SWARD_PLANTS_NEW_PATCH_H
#define SWARD_PLANTS_NEW_PATCH_H

#include "plants/patch.h"

typedef struct NewPatch {
    const PlantingSite *site;
    const Patch *replaced; /* a copy of the patch being replaced, or NULL */
    EntryTag tag;
    uint64_t key; /* for random numbers */
} NewPatch;

/* Checks the name, reserves memory for it, and sets `tag` and `key`. */
sward_status sward_new_patch_prepare(NewPatch *new_patch, Plants *plants, Memory *memory,
                                     const sward_plants_desc *desc, sward_error *error);

/* Returns the patch that sward_new_patch_commit would append. */
Patch sward_new_patch(const NewPatch *new_patch, const Plants *plants,
                      const sward_plants_desc *desc, uint32_t count);

/* Appends the patch to a list that has room for it, with the next `count` plant ids. */
Patch *sward_new_patch_commit(const NewPatch *new_patch, Plants *plants, Patches *list,
                              const sward_plants_desc *desc, uint32_t count);

/* Keeps a patch that has no plants for a warning, unless its description asks for none. */
void sward_note_empty_patch(Plants *plants, const Patch *patch, const sward_plants_desc *desc);

/* The part of sward_patch_create for a valid description that has a `tile`. */
sward_status sward_tiled_patch_create(NewPatch *new_patch, Plants *plants, Memory *memory,
                                      const sward_plants_desc *desc, sward_error *error);

#endif
