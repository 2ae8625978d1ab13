/* `sward check` validates scenes and reports their size without stepping them. */
#include "commands/command.h"
#include "console/messages.h"
#include "console/report.h"
#include "files/scene_search.h"
#include "simulation/simulation.h"
#include "util/columns.h"
#include "util/string_utils.h"

#include <string.h>

/* Reports the number of rows in each table. The plants are counted whether or not they are shown.
 */
static void report_tables(Report *report, const sward_world *world, sward_tile_summary tiles) {
    const char *table = "";
    sward_column column;
    sward_metric plants;
    sward_world_metric(world, 0, &plants);
    for (size_t i = 0; sward_column_at(world, i, &column); table = column.table, i++) {
        if (strcmp(column.table, table) == 0)
            continue;
        if (strcmp(column.table, plants.name) == 0)
            report_estimate(report, plants.name, plants.value, tiles.is_estimate);
        else
            report_number(report, column.table, (double)column.count);
    }
}

static void report_size(Report *report, const char *name, double bytes) {
    if (report->is_json)
        report_number(report, name, bytes);
    else
        report_string(report, name, format_size(bytes).text);
}

static void report_tiles(Report *report, sward_tile_summary tiles) {
    report_number(report, "all_tiles", (double)tiles.tiles);
    report_number(report, "plant_ids", (double)tiles.ids_used);
    report_number(report, "plant_id_limit", (double)tiles.id_limit);
    report_number(report, "view_rows", (double)tiles.view_rows);
    report_size(report, "view_memory", (double)tiles.view_bytes);
}

static ExitStatus report_scene(const char *path, const Simulation *simulation, bool is_json) {
    const sward_world *world = simulation->world;
    Report report;
    TRY(report_open(&report, is_json));
    report_string(&report, "scene", path);
    if (sward_scene_name(simulation->scene)[0])
        report_string(&report, "name", sward_scene_name(simulation->scene));
    report_hash(&report, "scene_hash", simulation->config.scene_hash);
    report_number(&report, "frames", (double)simulation->last_frame);
    report_number(&report, "rate", sward_world_rate(world));
    report_number(&report, "species", (double)sward_species_count(world));
    sward_tile_summary tiles = tile_summary(world);
    report_tables(&report, world, tiles);
    if (tiles.tiles > 0)
        report_tiles(&report, tiles);
    report_size(&report, "memory", (double)sward_world_peak_memory(world));
    return report_close(&report);
}

static void warn_late_expectations(const char *path, const Simulation *simulation) {
    sward_expectation expected;
    for (size_t i = 0; sward_scene_expectation(simulation->scene, i, &expected); i++)
        if (sward_world_frame_at(simulation->world, expected.time) > simulation->last_frame)
            print_stderr(
                "%s: warning: expect[%zu] is for a time after the end; make it earlier, or the "
                "duration longer",
                path, i);
}

static ExitStatus check_scene(const char *path, const Options *options) {
    Simulation simulation;
    ExitStatus outcome = simulation_open(&simulation, path, options, NULL);
    if (outcome == EXIT_OK &&
        (has_option(options, OPTION_JSON) || !has_option(options, OPTION_QUIET)))
        outcome = report_scene(path, &simulation, has_option(options, OPTION_JSON));
    if (outcome == EXIT_OK)
        warn_late_expectations(path, &simulation);
    sward_error error;
    if (outcome == EXIT_OK)
        outcome = check_status(
            sward_world_warnings(simulation.world, print_warning, (void *)path, &error), &error);
    simulation_close(&simulation);
    return outcome;
}

static ExitStatus check_scenes(const Options *options) {
    return for_each_scene(options, check_scene);
}

const Command check_command = {
    "check",
    "SCENE...",
    "validate scenes, and print counts, memory and warnings",
    "Creates each scene's world without stepping it, and prints its counts, peak\n"
    "memory and warnings. For tiled plants it adds the ids that they take, and the\n"
    "rows and memory that the views need. Folders are searched for scenes. With\n"
    "--json it prints one object per line.",
    OPTION_JSON | SCENE_OPTIONS,
    check_scenes,
};
