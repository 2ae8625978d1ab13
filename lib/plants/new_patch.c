#include "plants/new_patch.h"

#include "plants/patch_fields.h"

sward_status sward_new_patch_prepare(NewPatch *new_patch, Plants *plants, Memory *memory,
                                     const sward_plants_desc *desc, sward_error *error) {
    const Patch *replaced = new_patch->replaced;
    EntryTag tag = sward_names_tag(&plants->names, desc->name);
    if (replaced && desc->name && tag != replaced->tag)
        return REJECT(error, "plants.name", "cannot be changed; pass the same name, or none");
    if (plants->next_patch_id == MAX_ID)
        return REJECT(error, "plants", "every id has been used; make a new world");
    TRY(sward_names_prepare(&plants->names, memory, replaced ? NULL : desc->name, error));
    new_patch->tag = replaced ? replaced->tag : new_patch->site->tag ? new_patch->site->tag : tag;
    new_patch->key = random_key(desc->seed.given ? desc->seed.value : plants->seed, new_patch->tag);
    return SWARD_OK;
}

Patch sward_new_patch(const NewPatch *new_patch, const Plants *plants,
                      const sward_plants_desc *desc, uint32_t count) {
    return (Patch){new_patch->replaced ? new_patch->replaced->id : plants->next_patch_id,
                   plants->next_id,
                   count,
                   .first_tree = new_patch->site->first_tree,
                   .moisture = to_float(desc->moisture),
                   .tag = new_patch->tag,
                   .user = desc->user};
}

Patch *sward_new_patch_commit(const NewPatch *new_patch, Plants *plants, Patches *list,
                              const sward_plants_desc *desc, uint32_t count) {
    ASSERT(list->count < list->capacity);
    Patch *patch = &list->items[list->count++];
    *patch = sward_new_patch(new_patch, plants, desc, count);
    plants->next_patch_id += !new_patch->replaced;
    plants->next_id += count;
    if (new_patch->replaced)
        sward_names_retain(&plants->names, patch->tag);
    else if (!new_patch->site->tag)
        sward_names_register(&plants->names, desc->name, 1);
    if (count == 0)
        sward_note_empty_patch(plants, patch, desc);
    return patch;
}

void sward_note_empty_patch(Plants *plants, const Patch *patch, const sward_plants_desc *desc) {
    bool may_be_empty =
        desc->count == 0 || desc->density == 0 || sward_placement_method(desc) == PLACEMENT_LISTED;
    if (!may_be_empty && !plants->first_empty_patch)
        plants->first_empty_patch = patch->id + 1;
}
