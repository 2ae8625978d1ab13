/* Fallen bodies: the capsules that plants with `fall_as_body` become when they are felled.
 *
 * The plant keeps its row, and it and the body name each other. The body is an ordinary one, which
 * the world removes when the plant regrows, burns away or is removed. */
#ifndef SWARD_WORLD_FALLEN_BODIES_H
#define SWARD_WORLD_FALLEN_BODIES_H

#include "world/world.h"

#include <sward/render.h>

/* Allocates all that felling `count` more plants with `fall_as_body` needs, so that a call can fail
 * before it changes anything. Returns false if there is no memory. */
bool sward_fallen_bodies_reserve(sward_world *world, size_t count);

/* Makes and removes the bodies that the plants' `trunk_changes` call for. Returns false if there is
 * no memory, and the plants then fall without bodies. */
bool sward_fallen_bodies_update(sward_world *world);

/* Removes the bodies of a patch that is about to be removed. */
void sward_fallen_bodies_remove(sward_world *world, const Patch *patch);

/* Finds the row of a plant's body. Returns false if it has none, or the host has removed it. */
bool sward_find_fallen_body(const sward_world *world, size_t plant_row, size_t *body_row);

/* Finds the id of the plant that fell as this body. Returns false for any other body. */
bool sward_find_fallen_plant(const sward_world *world, size_t body_row, uint32_t *plant_id);

/* Returns the state to draw a plant in. One that lies as a body is whole, and so counts as broken.
 * If the host has taken that body away, a stump is left, and it counts as cut. */
uint8_t sward_plant_shown_state(const sward_world *world, size_t plant_row);

/* Returns the pose of a plant's upright mesh, given that of its body. The position is its root, and
 * the rotation includes its `yaw`. */
sward_pose sward_fallen_plant_pose(const sward_world *world, float yaw, size_t body_row,
                                   sward_pose body_pose);

#endif
