#include "state/events.h"

#include "math/elementary.h"
#include "state/state_hash.h"

const char *const sward_event_names[] = {
    "explosion", "ignite", "burn_out", "extinguish", "regrow",       "break",      "hit", "impact",
    "cut",       "blast",  "scorch",   "splash",     "ember_launch", "ember_land", NULL};
const char *const sward_list_names[] = {
    "none",     "plants",      "explosions", "fires",      "rain",      "benders", "wind_zones",
    "shelters", "projectiles", "ground",     "forests",    "crossings", "bodies",  "walkers",
    "cutters",  "rivers",      "lakes",      "body_fires", "embers",    "views",   NULL};

#define ROWS Events
static const Column event_columns[] = {
    {COLUMN(type), .labels = sward_event_names},
    {COLUMN_NAMED("table", list), .labels = sward_list_names},
    {COLUMN(id)},
    {COLUMN_NAMED("other_table", other_list), .labels = sward_list_names},
    {COLUMN(other_id)},
    {COLUMN(time)},
    {COLUMN(x)},
    {COLUMN(y)},
    {COLUMN(z)},
    {COLUMN(strength)},
    {COLUMN(user), .optional = true, .unhashed = true},
    {COLUMN(other_user), .optional = true, .unhashed = true},
};
#undef ROWS

/* The last two columns. */
#define USER_COLUMNS ((ColumnSet)3 << (COUNT_OF(event_columns) - 2))

/* The columns of user values are allocated now, so that showing them later cannot fail. */
bool sward_events_setup(Events *events, Memory *memory, UserFinder *find_user) {
    *events = (Events){.table = TABLE("events", event_columns),
                       .find_user = find_user,
                       .enabled_types = DEFAULT_EVENT_TYPES};
    bool ok = sward_table_enable_column(&events->table, memory, &events->user) &&
              sward_table_enable_column(&events->table, memory, &events->other_user);
    events->table.enabled = 0;
    return ok;
}

void sward_events_note_user(Events *events, uint64_t user) {
    events->table.enabled |= user != 0 ? USER_COLUMNS : 0;
}

/* Returns `known` if it is set, and otherwise the thing's user value. */
static inline uint64_t user_of(const Events *events, EntityRef thing, uint64_t known) {
    bool has_users = events->table.enabled & USER_COLUMNS;
    return known == 0 && has_users ? events->find_user(events, thing) : known;
}

/* A large fire produces millions of events, so this bypasses sward_table_append. The row is not
 * cleared first, and the step marks all the rows dirty at once when it ends. */
bool sward_events_add(Events *events, Memory *memory, const Event *event) {
    if (!sward_table_reserve(&events->table, memory, events->table.count + 1))
        return false;
    size_t row = events->table.count++;
    events->type[row] = (uint8_t)event->type;
    events->list[row] = (uint8_t)event->subject.list;
    events->id[row] = event->subject.id;
    events->other_list[row] = (uint8_t)event->other.list;
    events->other_id[row] = event->other.list == SWARD_LIST_NONE ? -1 : (int32_t)event->other.id;
    events->time[row] = event->time;
    events->x[row] = to_float(event->position.x);
    events->y[row] = to_float(event->position.y);
    events->z[row] = to_float(event->position.z);
    events->strength[row] = to_float(event->strength);
    events->user[row] = user_of(events, event->subject, event->user);
    events->other_user[row] = user_of(events, event->other, event->other_user);
    return true;
}

bool sward_events_defer(Events *events, Memory *memory, Event event) {
    event.user = user_of(events, event.subject, event.user);
    event.other_user = user_of(events, event.other, event.other_user);
    return PUSH(memory, &events->pending, event);
}

bool sward_events_start_step(Events *events, Memory *memory) {
    bool ok = true;
    events->table.count = 0;
    for (size_t i = 0; ok && i < events->pending.count; i++)
        ok = sward_events_add(events, memory, &events->pending.items[i]);
    events->pending.count = 0;
    return ok;
}

bool sward_is_valid_ref(EntityRef ref) {
    return (size_t)ref.list < COUNT_OF(sward_list_names) - 1 &&
           ref.id <= (ref.list == SWARD_LIST_PLANTS ? UINT32_MAX - 1 : MAX_ID);
}

bool sward_is_valid_event_type(uint8_t type) {
    return type < COUNT_OF(sward_event_names) - 1;
}

uint64_t sward_events_hash(const Events *events) {
    uint64_t hash = 0;
    for (size_t i = 0; i < events->pending.count; i++) {
        const Event *event = &events->pending.items[i];
        const uint32_t numbers[] = {event->type, event->subject.list, event->subject.id,
                                    event->other.list, event->other.id};
        HASH_FOLD(hash, numbers);
        HASH_FOLD(hash, event->time);
        HASH_FOLD(hash, event->position);
        HASH_FOLD(hash, event->strength);
    }
    return hash_part("pending events", hash);
}
