/* Keeps each solid shelter in agreement with its static body. The shelter owns the body, but a host
 * can also update or remove it as it can any other, and the shelter then follows. */
#ifndef SWARD_WORLD_SOLID_SHELTERS_H
#define SWARD_WORLD_SOLID_SHELTERS_H

#include "world/world.h"

/* Allocates all that the bodies of a shelter's add or update will need. */
sward_status sward_shelter_prepare_bodies(sward_world *world, const CheckedDesc *checked,
                                          sward_error *error);

/* Creates the body of the shelter at `index`, if its description is solid. It must have been
 * prepared for. */
void sward_shelter_create_body(sward_world *world, size_t index);

/* Removes the shelter's body, if it has one. */
void sward_shelter_destroy_body(sward_world *world, size_t index);

/* Returns the shelter that owns the body in `row`, or NULL. */
Entity *sward_shelter_of_body(const sward_world *world, size_t row);

/* Call these after the body in `row` has been updated, and before it is removed. */
void sward_shelters_on_body_updated(sward_world *world, size_t row);
void sward_shelters_on_body_removed(sward_world *world, size_t row);

/* Makes every shelter agree with its body. In a format 1 save they may not. */
void sward_shelters_follow_bodies(sward_world *world);

#endif
