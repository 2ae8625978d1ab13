/* Text that grows with a square grid, for making scenes and their files at any size. */
#ifndef SWARD_BENCH_TEMPLATE_H
#define SWARD_BENCH_TEMPLATE_H

/* Expands a template for a grid with `side` cells a side. The caller frees the result.
 *
 *     '         a double quote
 *     $s, $n    the side, and the number of cells; so $se1 is ten times the side
 *     <text>    the text, once for each cell, in which there may also be:
 *     $i        the cell's number; $I is one more
 *     $x, $z    its column and its row; $X and $Z are one more
 *     $h        its height among hills, from 0 to 4, which has a hollow every 20 cells
 *     $r        a new random number from 0 to 1 */
char *expand_template(const char *text, int side);

#endif
