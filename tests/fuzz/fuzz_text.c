#include "packs.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_pack(&(mg_asset){"room.txt", bytes, size}, 1);
    return 0;
}
