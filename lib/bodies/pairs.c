/* Which bodies may touch in this tick. Pairs come out in the order of their keys, so one pass finds
 * each among the last tick's, and no hash table is needed. */
#include "base/box_search.h"
#include "bodies/bodies.h"

/* A pair is the smaller body's, and each may have this many. That keeps a heap on one spot linear.
 */
#define MOST_PARTNERS 32
#define MOST_LOOKS 256

typedef struct Pairing {
    const Tick *tick;
    size_t before; /* how far it has come through the last tick's contacts */
    uint32_t partners[MOST_PARTNERS];
    size_t partner_count;
} Pairing;

static void add_partner(Pairing *pairing, uint32_t row) {
    if (pairing->partner_count == MOST_PARTNERS)
        return;
    size_t place = pairing->partner_count++;
    for (; place > 0 && pairing->partners[place - 1] > row; place--)
        pairing->partners[place] = pairing->partners[place - 1];
    pairing->partners[place] = row;
}

static bool owns_pair(const Body *own, const Body *other) {
    float size = dot(own->solid.half, own->solid.half) + own->solid.radius * own->solid.radius,
          other_size =
              dot(other->solid.half, other->solid.half) + other->solid.radius * other->solid.radius;
    return other->per_mass == 0 || size < other_size || (size == other_size && own < other);
}

static void find_partners(Pairing *pairing, size_t place) {
    const Bodies *bodies = pairing->tick->bodies;
    const Body *own = &bodies->list.items[bodies->awake.items[place].rank];
    const Box *box = &bodies->moving.boxes.items[place];
    pairing->partner_count = 0;
    BoxSearch search;
    EACH_OVERLAP (search, &bodies->resting, box)
        if (!bodies->list.items[bodies->rested.items[search.found]].is_awake)
            add_partner(pairing, bodies->rested.items[search.found]);
    size_t looks = 0;
    EACH_OVERLAP (search, &bodies->moving, box) {
        uint32_t row = bodies->awake.items[search.found].rank;
        if (search.found != place && owns_pair(own, &bodies->list.items[row]))
            add_partner(pairing, row);
        if (++looks == MOST_LOOKS)
            break;
    }
}

/* There is room. `which` tells a body's contacts apart, and grows from one to the next. */
static void add_contact(Pairing *pairing, uint32_t a, uint32_t b, uint64_t which) {
    Bodies *bodies = pairing->tick->bodies;
    const Contacts *last = &bodies->last_contacts;
    Contact *contact = &bodies->contacts.items[bodies->contacts.count++];
    contact->key = (uint64_t)bodies->rows.id[a] << 32 | which;
    while (pairing->before < last->count && last->items[pairing->before].key < contact->key)
        pairing->before++;
    bool was_there =
        pairing->before < last->count && last->items[pairing->before].key == contact->key;
    contact->before = was_there ? (uint32_t)pairing->before + 1 : 0;
    contact->a = a;
    contact->b = b;
}

/* Leaves them in the order of their rows, with their slots and their tree. */
static void rouse(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    sward_bodies_index_resting(bodies);
    for (size_t i = 0; bodies->asleep > 0 && i < bodies->awake.count; i++) {
        const Body *body = &bodies->list.items[bodies->awake.items[i].rank];
        Box box = sward_body_box(body, tick->seconds);
        if (!body->is_kinematic ||
            dot(body->velocity, body->velocity) + dot(body->spin, body->spin) > 0)
            sward_bodies_wake_indexed(bodies, &box);
    }
    if (bodies->awake_changed)
        sward_sort(bodies->awake.items, bodies->awake.items + bodies->awake.count,
                   bodies->awake.count);
    bodies->awake_changed = false;

    box_tree_clear(&bodies->moving);
    for (uint32_t i = 0; i < bodies->awake.count; i++) {
        Body *body = &bodies->list.items[bodies->awake.items[i].rank];
        body->slot = i + 1;
        box_tree_add(&bodies->moving, sward_body_box(body, tick->seconds));
    }
    sward_box_tree_build(&bodies->moving);
}

bool sward_bodies_pair(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    const Terrain *terrain = &tick->around.land->terrain;
    Contacts spare = bodies->last_contacts;
    bodies->last_contacts = bodies->contacts;
    bodies->contacts = spare;
    bodies->contacts.count = 0;
    rouse(tick);

    Pairing pairing = {.tick = tick};
    for (size_t place = 0; place < bodies->awake.count; place++) {
        uint32_t row = bodies->awake.items[place].rank;
        if (bodies->list.items[row].is_kinematic)
            continue;
        find_partners(&pairing, place);
        if (!RESERVE(tick->step->memory, &bodies->contacts,
                     bodies->contacts.count + MOST_SLOPES + pairing.partner_count))
            return false;
        bool is_low =
            bodies->moving.boxes.items[place].min[AXIS_Y] < terrain->highest + SPECULATION;
        for (uint64_t slope = 0; is_low && slope < ground_contacts(terrain); slope++)
            add_contact(&pairing, row, THE_GROUND, slope);
        for (size_t i = 0; i < pairing.partner_count; i++)
            add_contact(&pairing, row, pairing.partners[i],
                        (uint64_t)MOST_SLOPES + bodies->rows.id[pairing.partners[i]]);
    }
    return true;
}
