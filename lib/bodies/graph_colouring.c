/* Colours the contact graph of one batch greedily, in the order of the contacts, and divides each
 * colour into the spans of wide contacts. Batches share no dynamic body, so each can be coloured on
 * its own thread. */
#include "bodies/contact_solver.h"

#include <string.h>

/* Returns a colour that neither body uses yet, or GRAPH_COLOURS if there is none. A static contact
 * takes the highest free colour, so that it is solved last and nothing is left pushed into the
 * ground. */
static uint32_t assign_colour(const Bodies *bodies, ContactEdge edge) {
    const uint32_t *indices = bodies->solver_indices.items;
    uint64_t *used_a = &bodies->colours_used.items[indices[edge.a]],
             *used_b = &bodies->colours_used.items[indices[edge.b ? edge.b : edge.a]],
             free_colours = ~(*used_a | *used_b);
    if (!free_colours)
        return GRAPH_COLOURS;
    uint32_t colour = (uint32_t)(edge.b ? __builtin_ctzll(free_colours)
                                        : GRAPH_COLOURS - 1 - __builtin_clzll(free_colours));
    *used_a |= (uint64_t)1 << colour;
    *used_b |= (uint64_t)1 << colour;
    return colour;
}

/* Lists the contacts that have points, and returns their number. The keys sort them by colour and
 * then by number of points, so that the lanes of a wide contact have similar work. */
static size_t colour_contacts(const Bodies *bodies, const IslandBatch *batch, SortItem *items) {
    const uint32_t *slots = &bodies->solver_slots.items[batch->first_index],
                   *ends = bodies->contact_ends.items;
    size_t count = 0;
    for (const uint32_t *slot = slots; slot < slots + batch->body_count; slot++)
        for (uint32_t i = ends[*slot - 1]; i < ends[*slot]; i++) {
            ContactEdge edge = bodies->edges.items[i];
            if (edge.point_count > 0)
                items[count++] = (SortItem){
                    assign_colour(bodies, edge) * MAX_MANIFOLD_POINTS + edge.point_count - 1, i};
        }
    return count;
}

static uint32_t colour_of(SortItem item) {
    return item.key / MAX_MANIFOLD_POINTS;
}

void sward_island_batch_colour(const Bodies *bodies, IslandBatch *batch) {
    memset(&bodies->colours_used.items[batch->first_index], 0,
           batch->body_count * sizeof(uint64_t));
    if (batch->contact_count == 0)
        return;
    SortItem *sorted = bodies->sorted_contacts.items;
    uint32_t first = 2 * batch->first_contact, span_count = 0;
    size_t count = colour_contacts(bodies, batch, sorted + first), end = first + count;
    sward_radix_sort(sorted + first, sorted + end, count);
    while (first < end) {
        ContactSpan span = {first, 1, colour_of(sorted[first])};
        while (span.count < WIDE_LANES && span.colour < GRAPH_COLOURS && first + span.count < end &&
               colour_of(sorted[first + span.count]) == span.colour)
            span.count++;
        bodies->spans.items[batch->first_contact + span_count++] = span;
        first += span.count;
    }
    batch->wide_count = span_count;
}
