#include "engine/heap.h"

#include <malloc.h>
#include <sys/prctl.h>

enum { SPARE_HEAP = 4 << 20 };

/* With a heap for each thread, what the cache evicts from one is no use to the next, and the process outgrows
 * its budget. Left alone, glibc also returns memory that the next request will need again. */
void mg_heap_tune(void)
{
    /* Where huge pages are always on, one touched byte would make 2 MB of a trimmed heap resident again. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, SPARE_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * SPARE_HEAP);
#endif
}

void mg_heap_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
