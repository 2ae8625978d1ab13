/* Visits the plants of a rectangle, whatever state their tiles are in. A visit is const, and
 * neither its plants nor their order depends on which tiles are awake. */
#ifndef SWARD_PLANTS_PLANT_VISIT_H
#define SWARD_PLANTS_PLANT_VISIT_H

#include "land/region.h"
#include "plants/plant_filter.h"

/* Consecutive rows of one patch. For tiled plants, `rows` is a stand-in's, with the public columns
 * and `fallen_body`. */
typedef struct PlantRun {
    const PlantColumns *rows;
    IndexRange range;
    uint32_t first_id; /* of the patch */
    float moisture;    /* likewise */
    double weight;     /* how many plants each stands for */
    Rect ground;       /* what they are a sample of, if `weight` is above 1 */
} PlantRun;

/* Returns false to end the visit. */
typedef bool RunVisitor(void *context, const PlantRun *run);

typedef struct PlantVisit {
    const Plants *plants;
    Rect rect;
    const sward_plant_filter *filter; /* from sward_plant_filter_import, or NULL */
    RunVisitor *visitor;
    void *context;
    const Region *region; /* if it is set, tiles that are clear of it may be skipped */
} PlantVisit;

/* Loops over a run's rows. `row` is a uint32_t. */
#define EACH_RUN_ROW(row, run)                                                               \
    for (uint32_t row = (run)->range.first; (row) < (run)->range.first + (run)->range.count; \
         (row)++)

/* These return false if the visitor did. Tiled plants are thinned unless `limit` is 0. */
bool sward_visit_untiled(const PlantVisit *visit);
bool sward_visit_tiled(const PlantVisit *visit, double limit);

#endif
