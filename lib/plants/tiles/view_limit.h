/* The limit on how many plants the views may show. Each view is counted as though no other showed
 * the same tiles, and where on its path it shows the most. Views that are too many by that count
 * are still allowed if they would fit wherever they went. */
#ifndef SWARD_PLANTS_TILES_VIEW_LIMIT_H
#define SWARD_PLANTS_TILES_VIEW_LIMIT_H

#include "plants/tiles/tiles.h"

/* Refuses a new or updated view, if it and the active ones could show more than a world holds. */
sward_status sward_view_check(Plants *plants, const CheckedDesc *view, sward_error *error);

/* The same for every view that has not ended, after a patch has been listed. */
sward_status sward_views_check_all(const Plants *plants, sward_error *error);

/* Returns about the most plants that the world's views can show, if all are active and apart, and
 * each is in the middle of the patch where it shows the most. */
double sward_views_most_shown(const Plants *plants);

#endif
