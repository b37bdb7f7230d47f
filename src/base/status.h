/* Errors are values: bad input returns a status, and a broken invariant asserts. */
#pragma once

#include "base/compiler.h"

#include <mapgen/status.h>

/* Returns from the calling function unless the call gives MG_OK. */
#define MG_TRY(call)               \
    do {                           \
        mg_status tried_ = (call); \
        if (tried_ != MG_OK)       \
            return tried_;         \
    } while (0)

/* Control characters and bytes that are not UTF-8 become '?', so the text may quote any input. */
void mg_error_set(mg_error *error, const char *format, ...) MG_PRINTF(2, 3);

/* `return mg_fail(error, MG_INVALID, "width: ...", ...)`. A macro, so that static analysis sees the status.
 */
#define mg_fail(error, status, ...) (mg_error_set(error, __VA_ARGS__), (status))
#define mg_no_memory(error) mg_fail(error, MG_NO_MEMORY, "out of memory")
