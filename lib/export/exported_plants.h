/* Finds the plants that an export holds, whatever state their tiles are in. */
#ifndef SWARD_EXPORT_EXPORTED_PLANTS_H
#define SWARD_EXPORT_EXPORTED_PLANTS_H

#include "export/export_scene.h"

#include <sward/render.h>

typedef struct ExportedPlant {
    uint32_t id;
    size_t variant_slot;  /* its index into `variant_meshes` */
    sward_vec2 root;      /* where it grew */
    sward_pose placement; /* where its root is shown, and how it is turned */
    double scale;
    PlantPose pose;
    uint8_t fire;
} ExportedPlant;

typedef sward_status ExportedPlantVisitor(void *context, const ExportedPlant *plant);

/* Calls `visit` for each plant in the area, and stops at the first failure. */
sward_status sward_export_visit_plants(const ExportScene *scene, ExportedPlantVisitor *visit,
                                       void *context);

/* Refuses an area with too many tiled plants, from a small sample of them. */
sward_status sward_export_check_plant_count(const ExportScene *scene, sward_error *error);

#endif
