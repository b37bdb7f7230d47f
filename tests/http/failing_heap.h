/* Replaces malloc and its kin for the whole process, libraries included, so that one call can be made to
 * fail.
 */
#pragma once

#include <stdbool.h>

/* Lets that many allocations succeed, on any thread, and fails the next one only. */
void fail_allocation_after(long successes);

/* Ends the above, and says whether the failure was reached. */
bool stop_failing(void);
