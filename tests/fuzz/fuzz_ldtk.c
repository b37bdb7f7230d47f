/* The input is tried as an LDtk project, and as a level file of one. */
#include "packs.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const unsigned char project[] = "{\"levels\": [{\"externalRelPath\": \"b.ldtkl\"}]}";
    try_pack((mg_asset[]){{"a.ldtk", bytes, size}}, 1);
    try_pack((mg_asset[]){{"a.ldtk", project, sizeof project - 1}, {"b.ldtkl", bytes, size}}, 2);
    return 0;
}
