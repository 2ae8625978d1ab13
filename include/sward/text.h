/* Numbers and names as text, the same in every locale. */
#ifndef SWARD_TEXT_H
#define SWARD_TEXT_H

#include "basics.h"

typedef struct sward_number_text {
    char text[32];
} sward_number_text;

/* Few enough digits to read well, and enough to read back as exactly `value`. */
SWARD_API sward_number_text sward_text_of(double value);

/* The same for a float. */
SWARD_API sward_number_text sward_text_of_float(float value);

/* Copies `text` into `out`, cut to `size` bytes, with control characters and bytes that are not
 * UTF-8 spelt as \xNN, so that a user's name cannot drive a terminal. Returns `out`. */
SWARD_API char *sward_text_printable(const char *text, char *out, size_t size);

/* Whether `typed` is near enough to `word` to be a slip of the fingers. */
SWARD_API bool sward_text_resembles(const char *typed, const char *word);

#endif
