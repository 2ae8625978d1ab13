#include "base/float_env.h"
#include "world/world.h"

#define DESC sward_probe_desc
static const Field probe_fields[] = {NAME_FIELD, PLACE_FIELDS, REPEAT_FIELD};
const FieldTable sward_probe_fields = {FIELD_TABLE("probes", probe_fields)};
#undef DESC

#define ROWS ProbeRows
static const Column probe_columns[] = {
    {COLUMN(id)},     {COLUMN(x)},      {COLUMN(y)},        {COLUMN(z)},
    {COLUMN(wind_x)}, {COLUMN(wind_y)}, {COLUMN(wind_z)},   {COLUMN(ground)},
    {COLUMN(water)},  {COLUMN(forest)}, {COLUMN(passable)},
};
#undef ROWS

void sward_probe_init(sward_probe_desc *desc, size_t struct_size) {
    sward_desc_init(&sward_probe_fields, desc, struct_size);
}

void sward_probes_open(Probes *probes, uint64_t seed) {
    *probes = (Probes){.roster = sward_roster(&sward_probe_fields, seed),
                       .rows.table = TABLE("probes", probe_columns)};
}

void sward_probes_release(Probes *probes, Memory *memory) {
    sward_roster_release(&probes->roster, memory);
    sward_table_release(&probes->rows.table, memory);
}

void sward_probes_read(sward_world *world, size_t first, size_t count) {
    ProbeRows *rows = &world->probes.rows;
    for (size_t row = first; row < first + count; row++) {
        const Thing *probe = &world->probes.roster.things.items[row];
        sward_vec3 point = land_locate(&world->land, probe, clock_time(world->clock));
        Air air = sward_wind_sample(&world->wind, &world->land, point);
        rows->id[row] = probe->id;
        rows->x[row] = to_float(point.x);
        rows->y[row] = to_float(point.y);
        rows->z[row] = to_float(point.z);
        rows->wind_x[row] = air.x;
        rows->wind_y[row] = air.y;
        rows->wind_z[row] = air.z;
        rows->ground[row] = to_float(land_height(&world->land, point.x, point.z));
        rows->passable[row] = !rows->water[row];
    }
    sward_table_changed(&rows->table, NULL, first, count);
}

sward_status sward_probe_add(sward_world *world, const sward_probe_desc *desc, sward_probe_id *id,
                             sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Roster *roster = &world->probes.roster;
    Table *table = &world->probes.rows.table;
    NewThings adding;
    TRY(sward_roster_prepare(roster, &world->memory, desc, &adding, error));
    if (!sward_table_reserve(table, &world->memory, table->count + adding.count))
        return NO_MEMORY(error);
    TRY(sward_roster_commit(roster, &world->memory, &adding, id ? &id->value : NULL, error));
    sward_probes_read(world, sward_table_append(table, adding.count), adding.count);
    return SWARD_OK;
}

sward_status sward_probe_update(sward_world *world, sward_probe_id id, const sward_probe_desc *desc,
                                sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t row;
    TRY(sward_roster_find(&world->probes.roster, id.value, &row, error));
    TRY(sward_roster_update(&world->probes.roster, &world->memory, row, desc, error));
    sward_probes_read(world, row, 1);
    return SWARD_OK;
}

sward_status sward_probe_remove(sward_world *world, sward_probe_id id, sward_error *error) {
    size_t row;
    TRY(sward_roster_find(&world->probes.roster, id.value, &row, error));
    sward_roster_remove(&world->probes.roster, &world->memory, row, 1);
    sward_table_remove(&world->probes.rows.table, row, 1);
    return SWARD_OK;
}
