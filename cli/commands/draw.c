/* `sward draw` renders top-down PNG images of a scene. */
#include "commands/command.h"
#include "console/messages.h"
#include "picture/picture.h"
#include "picture/world_file.h"
#include "simulation/frame_files.h"
#include "util/columns.h"
#include "util/string_utils.h"

#include <math.h>
#include <stdlib.h>

/* The pixels that the legend needs, without and with the times of arrival. */
#define MIN_WIDTH 280
#define MIN_ARRIVAL_WIDTH 340

typedef struct DrawContext {
    const Options *options;
    FrameFiles files;
    View view;
    int width, height;  /* of the map */
    int legend;         /* its height */
    double arrow_speed; /* kept through an animation, or gusts would make every arrow flicker */
    Arrivals arrivals;  /* for each pixel, with --show arrival */
} DrawContext;

static bool has_embers(const sward_world *world) {
    for (uint32_t id = 0; id < sward_species_count(world); id++) {
        const sward_species_desc *species = sward_species_get(world, (sward_species_id){id});
        if (species && species->embers.given)
            return true;
    }
    return false;
}

/* Chooses the area and scale of the map. A map too narrow for the legend is widened to show more
 * ground on both sides. */
static void fit_view(DrawContext *draw, const sward_world *world) {
    const Options *options = draw->options;
    const double *area = options->area;
    View *view = &draw->view;
    *view = (View){{area[0], area[1]}, {area[2], area[3]}, .overlays = (unsigned)options->show};
    if (!has_option(options, OPTION_AREA))
        sward_world_extent(world, &view->min, &view->max);

    size_t segments, shores;
    column_data(world, "rivers.river", &segments);
    column_data(world, "lakes.lake", &shores);
    view->has_water = segments + shores > 0;
    size_t bodies, walkers;
    const uint32_t *body_ids = column_data(world, "bodies.id", &bodies);
    column_data(world, "walkers.id", &walkers);
    view->has_bodies_or_walkers = bodies + walkers > 0;
    for (size_t row = 0; row < bodies; row++)
        view->has_meshes |= body_shape(world, body_ids[row]) == SWARD_BODY_MESH;
    view->has_embers = has_embers(world);

    sward_vec2 size = {view->max.x - view->min.x, view->max.z - view->min.z};
    view->scale = (double)options->size / fmax(size.x, size.z);
    draw->width = (int)fmax(round(size.x * view->scale),
                            view->overlays & SHOW_ARRIVAL ? MIN_ARRIVAL_WIDTH : MIN_WIDTH);
    draw->height = (int)fmax(round(size.z * view->scale), 1);
    /* Video formats such as yuv420p need an even width and height. */
    draw->width += draw->files.is_pattern ? draw->width % 2 : 0;
    view->min.x -= (draw->width / view->scale - size.x) / 2;
    draw->legend = legend_height(view, draw->width);
    draw->legend += draw->files.is_pattern ? (draw->height + draw->legend) % 2 : 0;
}

static void track_arrivals(DrawContext *draw, const sward_world *world) {
    if (draw->arrivals.times) {
        visit_new_damage(world, arrivals_note, &draw->arrivals);
        return;
    }
    Grid pixels = {draw->view.min, 1 / draw->view.scale, (uint64_t)draw->width,
                   (uint64_t)draw->height};
    draw->arrivals = arrivals_create(pixels);
    sward_visit_desc region = sward_visit_defaults();
    region.min = pixels.min;
    region.max = grid_max(&pixels);
    visit_earlier_damage(world, &region, arrivals_note, &draw->arrivals);
}

static ExitStatus write_picture(sward_world *world, const char *path, void *context) {
    DrawContext *draw = context;
    Picture picture = {canvas_create(draw->width, draw->height + draw->legend), draw->view,
                       .world = world, .arrow_speed = draw->arrow_speed};
    picture.canvas.clip_height = draw->height;
    paint_ground_cover(&picture);
    paint_land(&picture);
    paint_plants(&picture);
    if (draw->view.overlays & SHOW_ARRIVAL)
        paint_isochrones(&picture, &draw->arrivals);
    paint_surfaces(&picture);
    paint_overlays(&picture);
    picture.canvas.clip_height = picture.canvas.height;
    paint_legend(&picture, draw->height);
    draw->arrow_speed = draw->files.is_pattern ? picture.arrow_speed : 0;

    ExitStatus outcome = canvas_save_png(&picture.canvas, path);
    const View *view = &draw->view;
    sward_vec2 corner = {view->min.x + draw->width / view->scale,
                         view->min.z + draw->height / view->scale};
    MapBounds bounds = map_bounds(world, view->min, corner);
    if (outcome == EXIT_OK && is_on_map(bounds))
        outcome = write_world_file(path, bounds, draw->width, draw->height);
    free(picture.large_species);
    canvas_free(&picture.canvas);
    return outcome;
}

static ExitStatus draw_frame(Simulation *simulation, void *context) {
    DrawContext *draw = context;
    if (draw->view.overlays & SHOW_ARRIVAL)
        track_arrivals(draw, simulation->world);
    return frame_files_write(&draw->files, simulation, write_picture, draw);
}

static ExitStatus draw_scene(const Options *options) {
    if (!options->output_file || !ends_with(options->output_file, ".png"))
        return FAIL(EXIT_BAD_INPUT, "draw needs a file to write: -o FILE.png");

    DrawContext draw = {.options = options};
    Simulation simulation;
    ExitStatus outcome = simulation_open(&simulation, options->operands.items[0], options, NULL);
    if (outcome == EXIT_OK)
        outcome = frame_files_start(&draw.files, options);
    if (outcome == EXIT_OK) {
        fit_view(&draw, simulation.world);
        outcome = simulation_run(&simulation, options, draw_frame, &draw);
    }
    arrivals_free(&draw.arrivals);
    simulation_close(&simulation);
    return outcome;
}

const Command draw_command = {
    "draw",
    "SCENE",
    "draw the world from above, as a PNG",
    "Draws the world from above with north up, at --frame N or at the last frame.\n"
    "Plants are coloured by their bend, state and fire. With --every N it writes a\n"
    "sequence of images, named FILE_000060.png and so on. A pattern such as\n"
    "-o frame_%04d.png numbers them 0, 1, 2, ... for ffmpeg. A terrain with a\n"
    "georeference also gets FILE.pgw, which puts the image in its place in a GIS.",
    OPTION_OUTPUT | OPTION_FRAME | OPTION_EVERY | OPTION_SHOW | OPTION_AREA | OPTION_SIZE |
        RUN_OPTIONS,
    draw_scene,
};
