/* sward is a deterministic simulation of a game world's environment: wind, plants, fire, land and
 * rigid bodies. This header includes the whole API. Read basics.h first, for the conventions that
 * every call follows, and then world.h.
 *
 * Units are metres, kilograms, seconds and degrees. Axes are right-handed: +Y is up, +X is east and
 * +Z is south. Angles about +Y run counter-clockwise seen from above, so a heading of 0 is +X and
 * 90 is -Z. */
#ifndef SWARD_H
#define SWARD_H

#include "areas.h"
#include "basics.h"
#include "bodies.h"
#include "build.h"
#include "casts.h"
#include "cutters.h"
#include "events.h"
#include "export.h"
#include "fire.h"
#include "forces.h"
#include "geometry.h"
#include "host.h"
#include "inputs.h"
#include "inspect.h"
#include "land.h"
#include "mesh.h"
#include "plant_acts.h"
#include "plant_queries.h"
#include "plant_visits.h"
#include "plants.h"
#include "probes.h"
#include "projectiles.h"
#include "render.h"
#include "run_table.h"
#include "saves.h"
#include "scene.h"
#include "snapshot.h"
#include "species.h"
#include "storage.h"
#include "tables.h"
#include "text.h"
#include "tiles.h"
#include "trace.h"
#include "trunks.h"
#include "views.h"
#include "visibility.h"
#include "walkers.h"
#include "wind.h"
#include "world.h"
#include "writer.h"
#include "zones.h"

#endif
