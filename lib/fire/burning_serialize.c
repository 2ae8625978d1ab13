/* A large fire has hundreds of thousands of burning plants, and almost all about them follows from
 * their species and their times of ignition. So a save has a byte of flags for each, and only the
 * parts that are unusual. Its time and its plant are stored as differences from those before.
 *
 * It does not show whether a plant sleeps. It leaves out its timer and `no_fuel_epoch`, which the
 * next step recomputes, and has the time of the next attempt as if the plant were awake. */
#include "fire/burning_serialize.h"

#include "fire/plant_burning.h"
#include "state/delta_coder.h"

/* While a save is loaded, this value in the `fire` column marks a plant that has been found in the
 * burning list. It checks that each burning plant is listed exactly once. */
#define CLAIMED UINT8_MAX

/* The time of an attempt is worked out only if at most this many have come before it. */
#define MAX_DERIVED_ATTEMPTS 64

enum {
    IS_OUT = 1,            /* nothing follows */
    ATTEMPTED_AT_ONCE = 2, /* its first attempt had no random phase */
    HAS_ORIGIN = 4,        /* other than that of the plant before it */
    HAS_BURNOUT = 8,
    HAS_ATTEMPT = 16,
    HAS_THROW = 32,
    HAS_DISSOLVE = 64, /* only for a tiled plant, since its tile's changes leave that out */
    FLAGS_END = 128
};

typedef struct BurningContext {
    Wildfire *wildfire;
    Plants *plants;
    Clock now;
    BurningPlant last; /* the latest that was not out, if `has_last` */
    bool has_last;
    DeltaCoder ignition_times, plant_refs;
} BurningContext;

void sward_serialize_origin(Serializer *serializer, FireOrigin *origin) {
    SERIALIZE(serializer, origin->incident);
    SERIALIZE_FLOATS(serializer, origin->x, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, origin->z, WORLD_BOUND);
}

/* Returns the state of a plant that has burnt undisturbed since its ignition. If its next attempt
 * is too late to work out, that gets a time that no plant has. */
static BurningPlant usual_state(const BurningContext *context, const BurningPlant *burning,
                                uint8_t flags) {
    const Plants *plants = context->plants;
    BurningPlant usual = sward_new_burning_plant(plants, burning->plant, burning->ignition_time,
                                                 context->last.origin);
    double interval = plant_species(plants, burning->plant)->desc->spread_interval;
    if (flags & ATTEMPTED_AT_ONCE)
        usual.next_attempt_time = usual.ignition_time;
    usual.next_attempt_time =
        clock_time(context->now) - usual.ignition_time <= MAX_DERIVED_ATTEMPTS * interval
            ? sward_next_attempt_time(&usual, plants, context->now)
            : -1;
    return usual;
}

static bool is_tiled(const Plants *plants, const BurningPlant *burning) {
    return burning->plant.row >= plants->untiled.rows;
}

static uint8_t choose_flags(const BurningContext *context, const BurningPlant *burning) {
    if (burning->is_out)
        return IS_OUT;
    const Plants *plants = context->plants;
    BurningPlant usual = usual_state(context, burning, 0);
    unsigned flags = 0;
    if (burning->next_attempt_time != usual.next_attempt_time) {
        usual = usual_state(context, burning, ATTEMPTED_AT_ONCE);
        flags =
            burning->next_attempt_time == usual.next_attempt_time ? ATTEMPTED_AT_ONCE : HAS_ATTEMPT;
    }
    flags |= burning->phase_hash != 0 ? HAS_ATTEMPT : 0;
    flags |= origins_equal(burning->origin, usual.origin) ? 0 : HAS_ORIGIN;
    flags |= burning->next_throw_time != SWARD_NEVER ? HAS_THROW : 0;
    if (burning->burnout_time != usual.burnout_time ||
        burning->inv_burn_time != usual.inv_burn_time || burning->extinguished_by != -1)
        flags |= HAS_BURNOUT;
    if (is_tiled(plants, burning) && plants->rows.dissolve[burning->plant.row] !=
                                         burnt_fraction(burning, clock_time(context->now)))
        flags |= HAS_DISSOLVE;
    return (uint8_t)flags;
}

static void serialize_unusual(Serializer *serializer, BurningPlant *burning, uint8_t flags) {
    if (flags & HAS_ORIGIN)
        sward_serialize_origin(serializer, &burning->origin);
    if (flags & HAS_BURNOUT) {
        sward_serialize_time(serializer, &burning->burnout_time);
        SERIALIZE_DOUBLES(serializer, burning->inv_burn_time, 2 / MIN_INTERVAL);
        SERIALIZE(serializer, burning->extinguished_by);
    }
    if (flags & HAS_ATTEMPT) {
        sward_serialize_time(serializer, &burning->next_attempt_time);
        SERIALIZE(serializer, burning->phase_hash);
    }
    if (flags & HAS_THROW)
        SERIALIZE_DOUBLES(serializer, burning->next_throw_time, SWARD_NEVER);
}

static void serialize_record(Serializer *serializer, BurningContext *context,
                             BurningPlant *burning) {
    Plants *plants = context->plants;
    uint8_t flags = serializer->reading ? 0 : choose_flags(context, burning);
    SERIALIZE(serializer, flags);
    burning->is_out = flags & IS_OUT;
    if (!serializer_require(serializer, flags < FLAGS_END) || burning->is_out)
        return;
    sward_serialize_time_delta(serializer, &context->ignition_times, &burning->ignition_time,
                               context->last.ignition_time);
    if (!sward_serialize_plant_ref(serializer, &context->plant_refs, plants, &burning->plant,
                                   context->has_last ? &context->last.plant : NULL))
        return;
    if (serializer->reading)
        *burning = usual_state(context, burning, flags);
    serialize_unusual(serializer, burning, flags);
    context->last = *burning;
    context->has_last = true;
    if (!is_tiled(plants, burning))
        return;

    size_t row = burning->plant.row;
    if (flags & HAS_DISSOLVE)
        SERIALIZE_FLOATS(serializer, plants->rows.dissolve[row], 1);
    else if (serializer->reading)
        plants->rows.dissolve[row] = burnt_fraction(burning, clock_time(context->now));
    if (serializer->reading && plants->rows.fire[row] == SWARD_UNBURNT)
        plants->rows.fire[row] = SWARD_BURNING;
}

static void read_format_1(Serializer *serializer, Plants *plants, BurningPlant *burning) {
    uint32_t row;
    SERIALIZE(serializer, row);
    sward_serialize_time(serializer, &burning->ignition_time);
    sward_serialize_time(serializer, &burning->burnout_time);
    sward_serialize_time(serializer, &burning->next_attempt_time);
    SERIALIZE_DOUBLES(serializer, burning->inv_burn_time, 2 / MIN_INTERVAL);
    sward_serialize_origin(serializer, &burning->origin);
    SERIALIZE(serializer, burning->extinguished_by);
    burning->next_throw_time = SWARD_NEVER;
    sward_serialize_bool(serializer, &burning->is_out);
    if (!burning->is_out && serializer_require(serializer, row < plants->untiled.rows))
        burning->plant = sward_plant_at_row(plants, row);
}

static void write_burning(Serializer *serializer, void *item, void *data) {
    BurningContext *context = data;
    BurningPlant awake = *(const BurningPlant *)item;
    awake.next_attempt_time = sward_next_attempt_time(&awake, context->plants, context->now);
    serialize_record(serializer, context, &awake);
}

static void read_burning(Serializer *serializer, void *item, void *data) {
    BurningContext *context = data;
    Plants *plants = context->plants;
    Wildfire *wildfire = context->wildfire;
    BurningPlant *burning = item;
    if (serializer_has_version(serializer, 2))
        serialize_record(serializer, context, burning);
    else
        read_format_1(serializer, plants, burning);
    if (!serializer_ok(serializer) || burning->is_out ||
        !serializer_require(serializer, plants->rows.fire[burning->plant.row] == SWARD_BURNING &&
                                            burning->origin.incident < wildfire->incidents.count &&
                                            burning->next_attempt_time >= burning->ignition_time &&
                                            burning->ignition_time <= clock_time(context->now)))
        return;
    burning->next_throw_time = maxd(burning->next_throw_time, step_cutoff_time(context->now));
    plants->rows.fire[burning->plant.row] = CLAIMED;
    plant_chunk(plants, burning->plant)->burning_count++;
    wildfire->burning_count++;
    wildfire->incidents.items[burning->origin.incident].burning_count++;
}

/* Restores the claimed plants to SWARD_BURNING. Returns false if a burning plant was not
 * claimed. */
static bool check_and_clear_claims(const Wildfire *wildfire, PlantColumns *rows) {
    if (rows->table.count > 0 && memchr(rows->fire, SWARD_BURNING, rows->table.count))
        return false;
    for (size_t i = 0; i < wildfire->burning.count; i++)
        if (!wildfire->burning.items[i].is_out)
            rows->fire[wildfire->burning.items[i].plant.row] = SWARD_BURNING;
    return true;
}

static void refresh_burning_tiles(Plants *plants) {
    for (size_t i = plants->untiled.chunks; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        if (chunk->burning_count == 0)
            continue;
        chunk->hash.is_current = false;
        sward_chunk_refresh(plants, chunk);
    }
}

void sward_burning_serialize(Wildfire *wildfire, Serializer *serializer, Plants *plants,
                             Clock now) {
    SERIALIZE_ARRAY(serializer, &wildfire->burning, SIZE_MAX,
                    serializer->reading ? read_burning : write_burning,
                    (&(BurningContext){wildfire, plants, .now = now}));
    if (serializer_is_loading(serializer) &&
        serializer_require(serializer, check_and_clear_claims(wildfire, &plants->rows)))
        refresh_burning_tiles(plants);
    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(serializer,
                               wildfire_reserve_burning(wildfire, serializer->memory, 0)))
        for (size_t i = 0; i < wildfire->burning.count; i++)
            wildfire_reset_timer(wildfire, i);
}
