/* The input is tried as a Tiled map, and as the tileset and the template of one, in XML or in JSON. */
#include "packs.h"

#define ASSET(name, text)                                     \
    {                                                         \
        name, (const unsigned char *)(text), sizeof(text) - 1 \
    }
#define MAP_USING(file)                                                                                  \
    "<map width='2' height='1'><tileset firstgid='1' source='" file "'/><layer><data encoding='csv'>1,2" \
    "</data></layer></map>"
#define MAP_FROM(file) \
    "<map width='2' height='2'><objectgroup><object template='" file "'/></objectgroup></map>"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const mg_asset users[2][2] = {
        {ASSET("a.tmx", MAP_USING("b.tsx")), ASSET("c.tmx", MAP_FROM("b.tsx"))},
        {ASSET("a.tmx", MAP_USING("b.tsj")), ASSET("c.tmx", MAP_FROM("b.tsj"))}};
    static const mg_asset manifest =
        ASSET("pack.json",
              "{\"legend\": {\"~\": {\"name\": \"pool\", \"kind\": \"ground\", \"matches\": \"t:2\"}}}");
    bool is_json = size > 0 && bytes[0] == '{';
    try_pack((mg_asset[]){manifest, {is_json ? "room.tmj" : "room.tmx", bytes, size}}, 2);
    try_pack((mg_asset[]){users[is_json][0], users[is_json][1], {is_json ? "b.tsj" : "b.tsx", bytes, size}},
             3);
    return 0;
}
