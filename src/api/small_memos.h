/* What a context remembers between calls: small answers that are dear to find, such as where a seed's origin
 * lies. A new one takes the place of whichever has its slot. Safe from any thread. */
#pragma once

#include "base/memo.h"

/* NULL if memory runs out. */
mg_memo *mg_small_memos_open(void);
void mg_small_memos_close(mg_memo *memo);
