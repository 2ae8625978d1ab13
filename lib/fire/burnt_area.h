/* Measures the ground that fire has crossed.
 *
 * A point of the ground belongs to the nearest flammable plant that covers it, so plants that
 * overlap never count it twice. It is burnt if that plant is burning or burnt. */
#ifndef SWARD_FIRE_BURNT_AREA_H
#define SWARD_FIRE_BURNT_AREA_H

#include "plants/plants.h"

/* Returns the burnt area within `ground`, in square metres as seen from above. It allocates
 * nothing. */
double sward_burnt_area(const Plants *plants, Rect ground);

#endif
