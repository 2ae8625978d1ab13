/* Random descriptions of plants, from one stream that each test program starts afresh. */
#ifndef SWARD_TEST_RANDOM_MESHES_H
#define SWARD_TEST_RANDOM_MESHES_H

#include <sward/mesh.h>

double mesh_random_between(double low, double high);
int32_t mesh_random_int(int low, int high); /* both are included */

/* Returns a flower, vine, bamboo, grass, broadleaf or conifer, by `number` modulo 6. */
sward_mesh_desc random_mesh_desc(size_t number);

#endif
