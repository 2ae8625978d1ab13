/* The list of brands in flight: its table, its hash and its place in a save. */
#include "fire/embers.h"

#include "fire/burning_serialize.h"
#include "math/random.h"
#include "state/state_hash.h"

#define ROWS EmberRows
static const Column ember_columns[] = {{COLUMN(id)}, {COLUMN(x)},  {COLUMN(y)}, {COLUMN(z)},
                                       {COLUMN(vx)}, {COLUMN(vy)}, {COLUMN(vz)}};
#undef ROWS

void sward_embers_setup(Embers *embers) {
    *embers = (Embers){.rows.table = TABLE("embers", ember_columns)};
}

void sward_embers_release(Embers *embers, Memory *memory) {
    sward_release(memory, embers->brands.items);
    sward_table_release(&embers->rows.table, memory);
}

bool sward_embers_add(Embers *embers, Memory *memory, Brand brand) {
    brand.id = embers->next_id;
    if (!sward_table_reserve(&embers->rows.table, memory, embers->brands.count + 1) ||
        !PUSH(memory, &embers->brands, brand))
        return false;
    embers->next_id++;
    return true;
}

static void write_row(EmberRows *rows, size_t row, const Brand *brand, double time) {
    double fraction = brand_fraction(brand, time);
    sward_vec3 position = arc_point(&brand->arc, fraction),
               tangent = vec3_sub(brand->arc.to, brand->arc.from);
    tangent.y += 4 * brand->arc.rise * (1 - 2 * fraction);
    rows->id[row] = brand->id;
    rows->x[row] = to_float(position.x);
    rows->y[row] = to_float(position.y);
    rows->z[row] = to_float(position.z);
    rows->vx[row] = to_float(tangent.x / brand->flight_time);
    rows->vy[row] = to_float(tangent.y / brand->flight_time);
    rows->vz[row] = to_float(tangent.z / brand->flight_time);
}

void sward_embers_finish_step(Embers *embers, Clock now) {
    if (embers->brands.count + embers->rows.table.count == 0)
        return;
    size_t count = 0;
    for (size_t i = 0; i < embers->brands.count; i++)
        if (!embers->brands.items[i].has_landed)
            embers->brands.items[count++] = embers->brands.items[i];
    embers->brands.count = count;
    sward_table_resize(&embers->rows.table, count);
    for (size_t row = 0; row < count; row++)
        write_row(&embers->rows, row, &embers->brands.items[row], clock_time(now));
    sward_table_mark_dirty(&embers->rows.table, NULL, 0, count);
}

uint64_t sward_brand_hash(const Brand *brand) {
    const double numbers[] = {brand->launch_time, brand->flight_time, brand->landing_time,
                              brand->chance};
    uint64_t hash = hash_start(brand->id);
    HASH_FOLD(hash, brand->arc);
    HASH_FOLD(hash, numbers);
    HASH_FOLD(hash, brand->key);
    return hash;
}

typedef struct BrandLoadContext {
    const Embers *embers;
    size_t incident_count;
} BrandLoadContext;

static void serialize_brand(Serializer *serializer, void *item, void *context) {
    const BrandLoadContext *load = context;
    Brand *brand = item;
    SERIALIZE(serializer, brand->id);
    SERIALIZE_DOUBLES(serializer, brand->arc, 2 * WORLD_BOUND);
    sward_serialize_time(serializer, &brand->launch_time);
    sward_serialize_time(serializer, &brand->flight_time);
    sward_serialize_time(serializer, &brand->landing_time);
    SERIALIZE_DOUBLES(serializer, brand->chance, 1);
    SERIALIZE(serializer, brand->key);
    sward_serialize_origin(serializer, &brand->origin);
    serializer_require(serializer,
                       brand->id < load->embers->next_id &&
                           (brand == load->embers->brands.items || brand[-1].id < brand->id) &&
                           brand->flight_time >= MIN_INTERVAL &&
                           brand->origin.incident < load->incident_count);
}

void sward_embers_serialize(Embers *embers, Serializer *serializer, size_t incident_count,
                            Clock now) {
    if (!serializer_has_version(serializer, 2))
        return;
    SERIALIZE(serializer, embers->next_id);
    serializer_require(serializer, embers->next_id <= MAX_ID);
    SERIALIZE_ARRAY(serializer, &embers->brands, MAX_ID, serialize_brand,
                    (&(BrandLoadContext){embers, incident_count}));
    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(
            serializer,
            sward_table_reserve(&embers->rows.table, serializer->memory, embers->brands.count)))
        sward_embers_finish_step(embers, now);
}
