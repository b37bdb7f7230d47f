/* The HTTP status codes that this service sends. */
#pragma once

#include "base/status.h"

enum { MG_CODE_COUNT = 14 };

extern const unsigned mg_codes[MG_CODE_COUNT];

unsigned mg_code_of(mg_status status);
