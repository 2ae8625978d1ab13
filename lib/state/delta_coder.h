/* Lossless compression of a series of numbers in a save, each as its difference from a prediction.
 *
 * A difference is stored as its length in bits, and then the bits below its top one. Lengths are
 * ranked by how often the series has had them so far, and the rank is stored in Elias's gamma code.
 * So a series that is always predicted exactly takes one bit a number. Floating-point numbers are
 * subtracted as integers, so that nothing is rounded.
 *
 * A coder claims the save's next 8 bytes whenever it needs room, and its reader takes them at the
 * same point. So several series and plain values can be interleaved, and nothing needs flushing. */
#ifndef SWARD_STATE_DELTA_CODER_H
#define SWARD_STATE_DELTA_CODER_H

#include "state/serializer.h"

#define DELTA_LENGTHS 65

/* The state of one series. It starts as zeros, and the reader must make the writer's calls. */
typedef struct DeltaCoder {
    uint64_t word;      /* the bits that have been written to it, or that are still to be read */
    size_t word_offset; /* its place in the save */
    unsigned bits_left; /* of the word */

    /* Ranks count from 1, and a length that has not come yet has none. */
    unsigned rank_count;
    uint8_t rank_of_length[DELTA_LENGTHS], length_of_rank[DELTA_LENGTHS + 1];
    uint32_t uses_of_rank[DELTA_LENGTHS + 1];
} DeltaCoder;

/* Serializes a number. A loaded one must not exceed `limit`. */
void sward_serialize_delta(Serializer *serializer, DeltaCoder *coder, uint64_t *number,
                           uint64_t predicted, uint64_t limit);

/* A loaded float must be within [-limit, limit]. */
void sward_serialize_float_delta(Serializer *serializer, DeltaCoder *coder, float *number,
                                 float predicted, double limit);

/* A loaded time is checked as sward_serialize_time checks it. */
void sward_serialize_time_delta(Serializer *serializer, DeltaCoder *coder, double *time,
                                double predicted);

#endif
