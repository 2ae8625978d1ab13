/* Huge pages for large blocks. A step reads many columns at once, and with pages of 4 KiB it would
 * miss the TLB in each of them for every chunk. */
#ifndef SWARD_PLATFORM_HUGE_PAGES_H
#define SWARD_PLATFORM_HUGE_PAGES_H

#include <stddef.h>

/* Allocates as malloc does, for free to release. On Linux, a large block is aligned to a huge page
 * and offered to the kernel's transparent huge pages. */
void *sward_malloc_with_huge_pages(size_t size);

#endif
