#include "export/exported_plants.h"

#include "plants/plant_visit.h"
#include "plants/tiles/stand_in.h"
#include "plants/tiles/tiles.h"
#include "world/fallen_bodies.h"

/* A GLB of many more would pass the format's limit of 4 GB, and an OBJ is far larger. */
#define MAX_TILED_MILLIONS 20

#define COUNT_SAMPLES 200000

typedef struct PlantPass {
    const ExportScene *scene;
    ExportedPlantVisitor *visit;
    void *context;
    bool skips_bodies; /* leaves out the plants that lie as bodies */
    sward_status status;
} PlantPass;

/* The variant is chosen by a hash of the plant's yaw and of its number within its patch. */
static size_t variant_slot(const SpeciesTable *table, const Species *species, float yaw,
                           uint32_t number) {
    bool varies = species_mesh(species->desc)->variation > 0;
    uint32_t yaw_bits;
    memcpy(&yaw_bits, &yaw, sizeof yaw_bits);
    return (size_t)species_index_of(table, species) * VARIANT_COUNT +
           (size_t)(varies ? random_key(yaw_bits, number) % VARIANT_COUNT : 0);
}

/* Poses a plant that has fallen as a body. If the host has taken that away, a stump is left. */
static void lay_along_body(const sward_world *world, ExportedPlant *plant, uint32_t body_id,
                           float yaw) {
    size_t row;
    bool has_body = sward_entities_find(&world->bodies.entities, body_id, &row, NULL) == SWARD_OK;
    plant->pose.bend_x = plant->pose.bend_z = plant->pose.fall = 0;
    plant->pose.state = has_body ? SWARD_BROKEN : SWARD_CUT;
    if (!has_body)
        return;
    const Body *body = &world->bodies.list.items[row];
    Quat q = body->rotation;
    plant->pose.body = some_index(body_id);
    plant->placement = sward_fallen_plant_pose(
        world, yaw, row, (sward_pose){body_origin(body), {q.v.x, q.v.y, q.v.z, q.w}});
}

static sward_status visit_row(const PlantPass *pass, const PlantColumns *rows, size_t row,
                              uint32_t first_id) {
    const sward_world *world = pass->scene->world;
    sward_vec3 root = {rows->x[row], rows->y[row], rows->z[row]};
    bool has_fallen = rows->fallen_body && rows->fallen_body[row] > 0;
    if (!has_fallen && !sward_export_scene_contains(pass->scene, root))
        return SWARD_OK;
    const SpeciesTable *table = &world->plants.species_table;
    const Species *species = sward_species_by_id(table, rows->species[row]);
    SinCos half_yaw = sward_sin_cos(rows->yaw[row] / 2);
    ExportedPlant plant = {rows->id[row],
                           variant_slot(table, species, rows->yaw[row], rows->id[row] - first_id),
                           vec3_xz(root),
                           {root, {0, half_yaw.sin, 0, half_yaw.cos}},
                           rows->scale[row],
                           {species->desc, rows->bend_x[row], rows->bend_z[row], rows->fall[row],
                            rows->dissolve[row], .state = rows->state[row]},
                           rows->fire[row]};
    if (has_fallen) {
        lay_along_body(world, &plant, rows->fallen_body[row] - 1, rows->yaw[row]);
        if ((pass->skips_bodies && has_index(plant.pose.body)) ||
            !sward_export_scene_contains(pass->scene, plant.placement.position))
            return SWARD_OK;
    }
    return pass->visit(pass->context, &plant);
}

static bool visit_run(void *context, const PlantRun *run) {
    PlantPass *pass = context;
    EACH_RUN_ROW(row, run)
    if ((pass->status = visit_row(pass, run->rows, row, run->first_id)) != SWARD_OK)
        return false;
    return true;
}

/* A body may have moved far from its plant's tile, so those plants are found from their bodies. */
static sward_status visit_tiled_bodies(const PlantPass *pass) {
    const sward_world *world = pass->scene->world;
    for (size_t row = 0; row < world->bodies.list.count; row++) {
        uint32_t id = (uint32_t)body_plant_id(&world->bodies, row);
        const Patch *patch = sward_tiled_patch_of(&world->plants, id);
        StandIn stand_in;
        FoundPlant found;
        if (patch && sward_plant_read(&world->plants, id, &stand_in, &found))
            TRY(visit_row(pass, &found.plants->rows, found.ref.row, patch->first_id));
    }
    return SWARD_OK;
}

static PlantVisit tiled_visit(const ExportScene *scene, RunVisitor *visitor, void *context) {
    const Region *region = scene->desc->area.kind == SWARD_AREA_WORLD ? NULL : &scene->region;
    return (PlantVisit){&scene->world->plants,
                        region ? (Rect){region->min, region->max} : EVERYWHERE, .visitor = visitor,
                        .context = context, .region = region};
}

sward_status sward_export_visit_plants(const ExportScene *scene, ExportedPlantVisitor *visit,
                                       void *context) {
    PlantPass pass = {scene, visit, context, .status = SWARD_OK};
    if (!sward_visit_untiled(&(PlantVisit){&scene->world->plants, EVERYWHERE, .visitor = visit_run,
                                           .context = &pass}))
        return pass.status;
    TRY(visit_tiled_bodies(&pass));
    pass.skips_bodies = true;
    PlantVisit tiled = tiled_visit(scene, visit_run, &pass);
    sward_visit_tiled(&tiled, 0);
    return pass.status;
}

typedef struct PlantCounter {
    const ExportScene *scene;
    double count;
} PlantCounter;

static bool count_run(void *context, const PlantRun *run) {
    PlantCounter *counter = context;
    EACH_RUN_ROW(row, run)
    if (sward_export_scene_contains(counter->scene,
                                    (sward_vec3){run->rows->x[row], 0, run->rows->z[row]}))
        counter->count += run->weight;
    return true;
}

sward_status sward_export_check_plant_count(const ExportScene *scene, sward_error *error) {
    PlantCounter counter = {scene, 0};
    PlantVisit visit = tiled_visit(scene, count_run, &counter);
    sward_visit_tiled(&visit, COUNT_SAMPLES);
    if (counter.count <= MAX_TILED_MILLIONS * 1e6)
        return SWARD_OK;
    return REJECT(error, "export.area",
                  "holds about %lu million tiled plants, and an export takes at most %d million; "
                  "give a smaller area, as with --area X0,Z0,X1,Z1",
                  (unsigned long)round_to_int(counter.count / 1e6), MAX_TILED_MILLIONS);
}
