/* The sway of the shown tiles in a save. */
#ifndef SWARD_PLANTS_TILES_SWAY_SERIALIZE_H
#define SWARD_PLANTS_TILES_SWAY_SERIALIZE_H

#include "plants/storage.h"
#include "state/serializer.h"

/* Serializes the columns that only a shown plant needs, for rows that exist already. */
void sward_sway_serialize(Serializer *serializer, PlantColumns *rows, size_t first, size_t count);

#endif
