/* The field table of a scene's top-level object, and the reading of its own keys. */
#include "base/number.h"
#include "scene/scene.h"
#include "world/world.h"

#define SECTION(key, text) \
    { key, .type = FIELD_CUSTOM, .help = (text) }

#define DESC SceneRoot
static const Field scene_fields[] = {
    {"$schema", offsetof(DESC, schema), FIELD_TEXT, .help = "For editors; sward ignores it."},
    {FIELD(name, TEXT), .help = "A title for people to read."},
    {FIELD(duration, REAL), .default_value = {10}, TIME_RANGE, .help = "How long to run."},
    {FIELD(world, OBJECT), .table = &sward_world_fields,
     .help = "The world's bounds and constants."},
    SECTION("terrain", "The ground's height; flat, at y = 0, by default."),
    SECTION("rivers", "Rivers, which join where they meet."),
    SECTION("lakes", "Hollows that are flooded to a level."),
    SECTION("crossings", "Bridges."),
    SECTION("forests", "Trees that give cover and shelter."),
    SECTION("wind", "The global wind."),
    SECTION("wind_zones", "Local winds."),
    SECTION("shelters", "Shapes that keep the wind out."),
    SECTION("probes", "Points whose wind and land are reported in every frame."),
    SECTION("species", "Plant species, by name."),
    SECTION("plants", "Where plants stand."),
    SECTION("views", "Discs in which tiled plants are shown."),
    SECTION("force_weights", "How much each force counts where several act on a plant."),
    SECTION("benders", "Spheres that plants lean away from."),
    SECTION("cutters", "Spheres that cut the plants that they touch."),
    SECTION("explosions", "Explosions: a shock, followed by an expanding blast wave."),
    SECTION("bodies", "Rigid boxes, spheres, capsules, convex hulls and triangle meshes."),
    SECTION("walkers", "Characters, such as a player or a unit, as upright capsules."),
    SECTION("projectiles", "Shots, which bend what they pass and explode on what they hit."),
    SECTION("fires", "Open flames."),
    SECTION("rain", "Showers that put flames out and soak plants."),
    SECTION("expect", "Bounds on the summary's metrics, which stay valid when hashes change."),
};
const FieldTable sward_scene_fields = {FIELD_TABLE("scene", scene_fields),
                                       .base = &sward_clock_fields};
#undef DESC

sward_status sward_read_root(sward_scene *scene, const JsonReader *reader) {
    const cJSON *root_node = scene->json.root;

    /* Check the version first, or a newer scene would be rejected for its unknown keys instead. */
    const cJSON *version = json_member(root_node, "version");
    if (cJSON_IsNumber(version) && version->valuedouble > LATEST_VERSION)
        return FAIL_AT_VALUE(
            reader->json, version, reader->error,
            "%s is newer than sward %s, which reads up to version %d; upgrade sward",
            NUMBER(version->valuedouble), SWARD_VERSION, LATEST_VERSION);

    SceneRoot *root = &scene->root;
    /* Any other bad version is reported when the object is read. */
    sward_fields_default_in(
        &sward_scene_fields, root,
        cJSON_IsNumber(version) && version->valuedouble >= 1 ? (int32_t)version->valuedouble : 1);
    root->world.struct_size = sizeof root->world;
    TRY(sward_read_object(reader, root_node, &sward_scene_fields, root));
    root->schema = NULL; /* It is left out of the hash. */
    sward_scene_hash_entry(scene, &sward_scene_fields, root, NULL);
    return sward_read_validate(reader, root_node, &sward_scene_fields, root);
}
