/* The materials of an export and their textures, which OBJ and GLB describe alike. */
#ifndef SWARD_EXPORT_MATERIALS_H
#define SWARD_EXPORT_MATERIALS_H

#include "formats/deflate.h"

#include <sward/mesh.h>

/* The PNG files are upright: a leaf's tip, at v = 1, is at the top. */
typedef struct ExportTexture {
    const char *owner, *section; /* the names of the first material that uses it */
    bool is_alpha_tested, repeats;
    ByteArray png;
    ByteArray mask_png; /* for an OBJ, if it is alpha-tested: its outline alone */
} ExportTexture;

typedef struct ExportMaterial {
    /* Its name is these, joined by underscores. Those that do not apply are NULL. */
    const char *owner, *section, *fire;
    float color[3], emission[3], roughness; /* the colours are in linear RGB */
    bool is_two_sided;
    uint32_t texture; /* its texture's index + 1, or 0 for none */
    uint32_t burning; /* the material that replaces it in a fire; the next is the charred one */
} ExportMaterial;

struct ExportScene;
struct MeshInstance;

/* Lists the materials of the scene's meshes, and encodes their textures. Returns false if out of
 * memory. They must be released even then. */
bool sward_export_materials_init(struct ExportScene *scene);
void sward_export_materials_release(struct ExportScene *scene);

/* Returns the material of a posed instance's section, which shows whether it burns or has burnt. */
uint32_t sward_posed_material(const struct ExportScene *scene, const struct MeshInstance *instance,
                              size_t section);

#endif
