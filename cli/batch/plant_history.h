/* Records what a batch's maps need to know of one run: which plants ignited or broke, and when the
 * fire reached each cell. The world's final state cannot tell, because plants regrow. */
#ifndef SWARD_CLI_BATCH_PLANT_HISTORY_H
#define SWARD_CLI_BATCH_PLANT_HISTORY_H

#include "simulation/arrivals.h"

enum {
    HAS_IGNITED = 1,
    HAS_BROKEN = 2
};

#define PAGE_PLANTS 16384

/* The flags of consecutive plant ids, two bits each. */
typedef struct FlagPage {
    uint8_t bytes[PAGE_PLANTS / 4];
} FlagPage;

/* Set `map_size`, and leave the rest 0. */
typedef struct PlantHistory {
    int64_t map_size; /* cells along the longer side of the world */
    Arrivals arrivals;
    bool *is_damaged; /* for each cell: whether a plant there has a flag */
    FlagPage **pages; /* NULL where no plant has a flag, so memory follows the damage */
    size_t page_count;
} PlantHistory;

/* Adds the current frame. Call it on every frame, including the first. If the run starts from a
 * save, the plants that are already burning, burnt or broken count too. */
void plant_history_update(PlantHistory *history, const sward_world *world);
void plant_history_free(PlantHistory *history);

static inline unsigned plant_history_flags(const PlantHistory *history, uint32_t id) {
    const FlagPage *page =
        id / PAGE_PLANTS < history->page_count ? history->pages[id / PAGE_PLANTS] : NULL;
    return page ? (unsigned)page->bytes[id % PAGE_PLANTS / 4] >> id % 4 * 2 & 3 : 0;
}

#endif
