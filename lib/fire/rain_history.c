/* Adding, searching, dropping and serializing past showers. */
#include "fire/rain_history.h"

#include "base/sorted_ids.h"
#include "state/serializer.h"

/* Dry showers are dropped once they are one in this many, since that means indexing the rest. */
#define SHOWERS_PER_DRY 4

void sward_rain_history_release(RainHistory *history, Memory *memory) {
    sward_release(memory, history->showers.items);
    sward_release(memory, history->tracks.items);
    sward_bvh_release(&history->bvh, memory);
    sward_past_roofs_release(&history->roofs, memory);
}

static bool reserve_more(RainHistory *history, Memory *memory, size_t count) {
    return RESERVE(memory, &history->showers, history->showers.count + count) &&
           RESERVE(memory, &history->tracks, history->tracks.count + count) &&
           sward_bvh_reserve(&history->bvh, memory, history->tracks.count + count);
}

bool sward_rain_history_prepare(RainHistory *history, Memory *memory, const Bodies *bodies,
                                size_t count) {
    history->is_recording = count > 0 && reserve_more(history, memory, count) &&
                            sward_past_roofs_note(&history->roofs, memory, bodies);
    return history->is_recording || count == 0;
}

static RainTrack *find_or_add_track(RainHistory *history, uint32_t id) {
    size_t index = sorted_ids_lower_bound(IDS_OF(&history->tracks), id);
    RainTrack *track = &history->tracks.items[index];
    if (index == history->tracks.count || track->id != id) {
        ASSERT(history->tracks.count < history->tracks.capacity);
        memmove(track + 1, track, (history->tracks.count++ - index) * sizeof *track);
        *track = (RainTrack){id, .bounds = EMPTY_AABB};
    }
    return track;
}

/* Extends a span over the one before it. */
static ShowerSpan join_spans(ShowerSpan earlier, ShowerSpan later) {
    return (ShowerSpan){maxd(earlier.dry_at, later.dry_at),
                        minf(earlier.min_x, later.min_x),
                        minf(earlier.min_z, later.min_z),
                        maxf(earlier.max_x, later.max_x),
                        maxf(earlier.max_z, later.max_z),
                        maxf(earlier.radius, later.radius),
                        earlier.first_era,
                        earlier.before};
}

/* Puts a shower at the end of its track. The span of the nth has as many showers as the largest
 * power of two that divides n. */
static void link_shower(RainHistory *history, size_t index) {
    PastShower *showers = history->showers.items, *shower = &showers[index];
    RainTrack *track = find_or_add_track(history, shower->rain_id);
    shower->previous = track->latest;
    shower->span = (ShowerSpan){shower->dry_at, shower->x,      shower->z,   shower->x,
                                shower->z,      shower->radius, shower->era, track->latest};
    for (uint32_t number = ++track->count; number % 2 == 0; number /= 2)
        shower->span = join_spans(showers[get_index(shower->span.before)].span, shower->span);
    track->latest = some_index(index);
    track->bounds =
        aabb_union(track->bounds, aabb_around(shower->x, 0, shower->z, shower->radius, 0));
    history->first_dry_at =
        index == 0 ? shower->dry_at : mind(history->first_dry_at, shower->dry_at);
}

static uint64_t shower_hash(const PastShower *shower) {
    uint64_t hash = hash_start(0);
    return mix64(HASH_FOLD_RANGE(hash, shower->dry_at, shower->era));
}

void sward_rain_history_add(RainHistory *history, PastShower shower) {
    ASSERT(history->showers.count < history->showers.capacity);
    shower.era = history->roofs.era;
    HASH_SUM_ADD(&history->hash, shower_hash(&shower));
    history->showers.items[history->showers.count] = shower;
    link_shower(history, history->showers.count++);
}

void sward_rain_history_index(RainHistory *history) {
    bvh_clear(&history->bvh);
    for (size_t i = 0; i < history->tracks.count; i++)
        bvh_add(&history->bvh, history->tracks.items[i].bounds);
    sward_bvh_build(&history->bvh);
}

static void drop_dry_showers(RainHistory *history, double time) {
    size_t count = history->showers.count, dry_count = 0;
    for (size_t i = 0; i < count; i++)
        dry_count += history->showers.items[i].dry_at <= time;
    if (dry_count * SHOWERS_PER_DRY < count)
        return;
    history->showers.count = history->tracks.count = 0;
    for (size_t i = 0; i < count; i++) {
        PastShower shower = history->showers.items[i];
        if (shower.dry_at <= time) {
            HASH_SUM_REMOVE(&history->hash, shower_hash(&shower));
            continue;
        }
        history->showers.items[history->showers.count] = shower;
        link_shower(history, history->showers.count++);
    }
    sward_rain_history_index(history);
}

void sward_rain_history_forget(RainHistory *history, Memory *memory, double time) {
    if (history->showers.count > 0 && history->first_dry_at <= time)
        drop_dry_showers(history, time);
    sward_past_roofs_forget(&history->roofs, memory,
                            history->showers.count > 0 ? history->showers.items[0].era
                            : history->is_recording    ? history->roofs.era
                                                       : OPEN_ERA);
}

typedef struct DryingSearch {
    const RainHistory *history;
    uint32_t plant_id;
    sward_vec3 tip;
    float x, z;
    double time;
    Eras roofed; /* a period in which the plant is known to have been under a roof */
    Drying drying;
    const PastShower *found; /* the shower that gives `drying`, if any does */
} DryingSearch;

static bool is_known_roofed(const DryingSearch *search, uint32_t first_era, uint32_t last_era) {
    return first_era >= search->roofed.first && last_era < search->roofed.end;
}

static bool may_improve_in_span(const DryingSearch *search, const PastShower *last) {
    const ShowerSpan *span = &last->span;
    float x = maxf(maxf(span->min_x - search->x, search->x - span->max_x), 0),
          z = maxf(maxf(span->min_z - search->z, search->z - span->max_z), 0);
    return span->dry_at > search->time && span->dry_at >= search->drying.dry_at &&
           is_within_shower(x, z, span->radius) &&
           !is_known_roofed(search, span->first_era, last->era);
}

/* Of two showers that dry at the same time the earlier counts, as it does in a plant's own row. */
static void try_shower(DryingSearch *search, const PastShower *shower) {
    float x = search->x - shower->x, z = search->z - shower->z;
    bool dries_later = shower->dry_at == search->drying.dry_at
                           ? search->found && shower < search->found
                           : shower->dry_at > search->drying.dry_at;
    if (!dries_later || !is_within_shower(x, z, shower->radius) ||
        is_known_roofed(search, shower->era, shower->era))
        return;
    const PastRoof *roof = sward_past_roof_over(&search->history->roofs, search->tip, shower->era);
    if (roof) {
        search->roofed = roof->eras;
    } else {
        search->drying = (Drying){shower->dry_at, shower->dry_time};
        search->found = shower;
    }
}

static void search_track(DryingSearch *search, const RainTrack *track) {
    for (OptionalIndex next = track->latest; has_index(next);) {
        const PastShower *shower = &search->history->showers.items[get_index(next)];
        if (search->plant_id >= shower->next_plant_id)
            return;
        bool may_improve = may_improve_in_span(search, shower);
        if (may_improve)
            try_shower(search, shower);
        next = may_improve ? shower->previous : shower->span.before;
    }
}

Drying sward_rain_history_drying(const RainHistory *history, uint32_t plant_id, sward_vec3 tip,
                                 Drying own, double time) {
    DryingSearch search = {history, plant_id, tip, (float)tip.x, (float)tip.z, time, .drying = own};
    Aabb root = {{search.x, 0, search.z}, {search.x, 0, search.z}};
    BvhQuery query;
    EACH_OVERLAP (query, &history->bvh, &root)
        search_track(&search, &history->tracks.items[query.found]);
    return search.drying;
}

uint64_t sward_rain_history_hash(RainHistory *history) {
    if (!history->hash.is_current) {
        history->hash = cached_hash(0);
        for (size_t i = 0; i < history->showers.count; i++)
            history->hash.value += shower_hash(&history->showers.items[i]);
    }
    return history->hash.value + sward_past_roofs_hash(&history->roofs) + history->is_recording;
}

static void serialize_shower(Serializer *serializer, void *item, void *context) {
    RainHistory *history = context;
    PastShower *shower = item;
    sward_serialize_time(serializer, &shower->dry_at);
    SERIALIZE_FLOATS(serializer, shower->dry_time, MAX_TIME);
    SERIALIZE_FLOATS(serializer, shower->x, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, shower->z, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, shower->radius, UNBOUNDED);
    SERIALIZE(serializer, shower->rain_id);
    SERIALIZE(serializer, shower->next_plant_id);
    SERIALIZE(serializer, shower->era);
    if (serializer->reading && serializer_require(serializer, shower->radius >= 0) &&
        serializer_check_alloc(
            serializer, RESERVE(serializer->memory, &history->tracks, history->tracks.count + 1)))
        link_shower(history, (size_t)(shower - history->showers.items));
}

void sward_rain_history_serialize(RainHistory *history, Serializer *serializer,
                                  const Geometries *geometries, size_t active_count) {
    SERIALIZE_ARRAY(serializer, &history->showers, SIZE_MAX, serialize_shower, history);
    if (serializer->is_checkpoint)
        SERIALIZE_ARRAY(serializer, &history->tracks, SIZE_MAX, NULL, NULL);
    SERIALIZE_CACHED(serializer, history->first_dry_at);
    SERIALIZE_CACHED(serializer, history->hash);
    sward_serialize_bool(serializer, &history->is_recording);
    sward_past_roofs_serialize(&history->roofs, serializer, geometries);
    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(serializer, reserve_more(history, serializer->memory,
                                                        history->is_recording ? active_count : 0)))
        sward_rain_history_index(history);
}
