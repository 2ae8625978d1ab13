/* sward: a deterministic simulation of a game world's living environment.
 *
 * This header brings in the whole API. Units are metres, kilograms, seconds and degrees. Axes are
 * right-handed with +Y up; angles about +Y run counter-clockwise seen from above, so 0 is +X and
 * 90 is -Z. */
#ifndef SWARD_H
#define SWARD_H

#include "basics.h"
#include "bodies.h"
#include "events.h"
#include "export.h"
#include "fire.h"
#include "forces.h"
#include "host.h"
#include "inputs.h"
#include "inspect.h"
#include "land.h"
#include "mesh.h"
#include "plants.h"
#include "probes.h"
#include "projectiles.h"
#include "render.h"
#include "saves.h"
#include "scene.h"
#include "snapshot.h"
#include "species.h"
#include "tables.h"
#include "text.h"
#include "trace.h"
#include "walkers.h"
#include "wind.h"
#include "world.h"
#include "writer.h"
#include "zones.h"

#endif
