/* Views decide which tiles are shown.
 *
 * Traces hash the rows of the shown tiles. So which tiles are shown, and in what order, depends
 * only on which were shown before, on the views and on the frame, and never on which are awake.
 *
 * A tile that has just been shown is `is_unsettled`, until the caller settles it (settling.h). */
#ifndef SWARD_PLANTS_TILES_VIEWS_H
#define SWARD_PLANTS_TILES_VIEWS_H

#include "plants/tiles/tiles.h"

#include <sward/views.h>

extern const FieldTable sward_view_fields;

/* Shows the tiles of a view that is about to be added. If it fails, it shows none. */
sward_status sward_view_show_new(Plants *plants, Memory *memory, Jobs *jobs,
                                 const CheckedDesc *view, sward_error *error);

/* Shows the tiles in view of a patch that has just been listed. If it fails, it shows none. */
sward_status sward_views_show_new_patch(Plants *plants, Memory *memory, Jobs *jobs,
                                        sward_error *error);

/* Shows and hides tiles for a step, and also puts quiet ones to sleep if `sleeps` is set. Returns
 * false if out of memory. */
bool sward_views_step(Plants *plants, StepContext *step, bool sleeps);

#endif
