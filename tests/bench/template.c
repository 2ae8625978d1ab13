#include "bench/template.h"

#include "math/elementary.h"
#include "math/random.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Expansion {
    FILE *out;
    int side, cell;
    uint64_t draws;
} Expansion;

static double value_of(Expansion *expansion, char name) {
    int side = expansion->side, x = expansion->cell % side, z = expansion->cell / side;
    switch (name) {
    case 's':
        return side;
    case 'n':
        return side * side;
    case 'i':
    case 'I':
        return expansion->cell + (name == 'I');
    case 'x':
    case 'X':
        return x + (name == 'X');
    case 'z':
    case 'Z':
        return z + (name == 'Z');
    case 'h':
        return 2 - sward_sin_cos(18 * x).cos - sward_sin_cos(18 * z).cos;
    case 'r':
        return random_unit(1, expansion->draws++);
    default:
        abort();
    }
}

/* Expands up to the end of the text or of a repeated part, and returns where that is. */
static const char *expand(Expansion *expansion, const char *at) {
    for (; *at && *at != '>'; at++) {
        if (*at == '$') {
            fprintf(expansion->out, "%.9g", value_of(expansion, *++at));
        } else if (*at == '<') {
            const char *part = at + 1;
            for (expansion->cell = 0; expansion->cell < expansion->side * expansion->side;
                 expansion->cell++)
                at = expand(expansion, part);
        } else {
            fputc(*at == '\'' ? '"' : *at, expansion->out);
        }
    }
    return at;
}

char *expand_template(const char *text, int side) {
    char *result;
    size_t size;
    Expansion expansion = {open_memstream(&result, &size), .side = side};
    if (!expansion.out)
        abort();
    expand(&expansion, text);
    fclose(expansion.out);
    return result;
}
