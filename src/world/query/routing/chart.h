/* A rough look at the sea, which refuses a hopeless route before the search has walked the whole shore. */
#pragma once

#include "world/query/routing/search.h"

/* Why there can be no route, if open sea parts the two ends. Otherwise MG_SEARCH_ON, which promises nothing.
 */
mg_search_outcome mg_consult_chart(const mg_search_area *area);
