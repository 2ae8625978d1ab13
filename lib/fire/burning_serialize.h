/* Burning plants and origins in a save. */
#ifndef SWARD_FIRE_BURNING_SERIALIZE_H
#define SWARD_FIRE_BURNING_SERIALIZE_H

#include "fire/wildfire.h"

void sward_serialize_origin(Serializer *serializer, FireOrigin *origin);

/* Serializes the list of burning plants. This must follow the plants and the incidents. */
void sward_burning_serialize(Wildfire *wildfire, Serializer *serializer, Plants *plants, Clock now);

#endif
