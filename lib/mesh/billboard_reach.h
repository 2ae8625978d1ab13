/* Choosing how far from each of a billboard's planes a part may be, and still be shown on it. */
#ifndef SWARD_MESH_BILLBOARD_REACH_H
#define SWARD_MESH_BILLBOARD_REACH_H

#include "mesh/billboard.h"
#include "mesh/rasteriser.h"

#define SURVEY_SIZE 128 /* the samples along each side of a coarse picture */

/* Gives the reaches at which the planes cover as much as the plant does, from every side. A survey
 * is a coarse picture of the whole plant on a plane. Its depth is the least reach that covers a
 * sample. */
void sward_choose_reaches(const BillboardPlane planes[BILLBOARD_PLANES],
                          const Framebuffer surveys[BILLBOARD_PLANES],
                          double reaches[BILLBOARD_PLANES]);

#endif
