/* Waking tiles before a view arrives, so that no one step has to wake many. It changes no result.
 */
#ifndef SWARD_PLANTS_TILES_LOOK_AHEAD_H
#define SWARD_PLANTS_TILES_LOOK_AHEAD_H

#include "plants/plants.h"

/* Wakes the nearest few of the tiles that the views are heading for, and of those of the next view
 * to start. Returns false if out of memory. */
bool sward_views_look_ahead(Plants *plants, StepContext *step);

#endif
