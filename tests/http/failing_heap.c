#include "failing_heap.h"

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma GCC visibility push(default)

/* A sanitizer may allocate before it is ready to run checked code. */
#define REPLACEMENT __attribute__((no_sanitize("address", "undefined")))

/* The real functions, by the second names that the sanitizers and glibc give them. */
#ifdef MG_ARENA_CHECKED
#define REAL(name) __asm__("__interceptor_" name)
#else
#define REAL(name) __asm__("__libc_" name)
#endif
void *real_malloc(size_t size) REAL("malloc");
void *real_calloc(size_t count, size_t size) REAL("calloc");
void *real_realloc(void *old, size_t size) REAL("realloc");
void *real_memalign(size_t alignment, size_t size) REAL("memalign");

static atomic_long remaining = -1;

void fail_allocation_after(long successes)
{
    remaining = successes;
}

bool stop_failing(void)
{
    return atomic_exchange(&remaining, -1) < 0;
}

/* A sanitizer cannot bear a failure while it sets up a new thread, which is before the thread names itself.
 */
REPLACEMENT static bool is_thread_ready(void)
{
    char name[16] = "";
    syscall(SYS_prctl, PR_GET_NAME, name);
    return gettid() == getpid() || strncmp(name, "mapgen-", strlen("mapgen-")) == 0;
}

REPLACEMENT static bool fails(void)
{
    if (remaining < 0 || !is_thread_ready() || atomic_fetch_sub(&remaining, 1) != 0)
        return false;
    errno = ENOMEM;
    return true;
}

REPLACEMENT void *malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

REPLACEMENT void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : real_calloc(count, size);
}

REPLACEMENT void *realloc(void *old, size_t size)
{
    return fails() ? NULL : real_realloc(old, size);
}

REPLACEMENT int posix_memalign(void **memory, size_t alignment, size_t size)
{
    *memory = fails() ? NULL : real_memalign(alignment, size);
    return *memory ? 0 : ENOMEM;
}
