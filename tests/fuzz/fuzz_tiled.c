/* The input is tried as a Tiled map, and as the tileset and the template of one, in XML or in JSON. */
#include "packs.h"

#define ASSET(name, text)                                     \
    {                                                         \
        name, (const unsigned char *)(text), sizeof(text) - 1 \
    }
#define MAP_USING(file)                                                                          \
    "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='" file \
    "'/><layer><data encoding='csv'>1,2"                                                         \
    "</data></layer></map>"
#define MAP_FROM(file) \
    "<map width='2' height='2'><objectgroup><object template='" file "'/></objectgroup></map>"

/* The same as seeds/tiled/t.png. */
static const mg_asset image =
    ASSET("t.png",
          "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x10\x00\x00\x00\x10"
          "\x01\x03\x00\x00\x00\x25\x3d\x6d\x22\x00\x00\x00\x06\x50\x4c\x54\x45\xff\x00\xff\x5a\x3c\x1e\x77"
          "\x71\xfb\x08\x00\x00\x00\x24\x49\x44\x41\x54\x78\xda\x63\xf8\xff\x9f\xa1\xfe\x3f\x83\xfd\x7f\x06"
          "\xf9\xff\x0c\xfc\xff\x19\xd8\xff\x33\x30\xff\x67\x60\xfc\xcf\x80\x43\x1c\x00\xf5\x1f\x13\xdd\xa5"
          "\xf5\xea\xe0\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82");

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const mg_asset users[2][2] = {
        {ASSET("a.tmx", MAP_USING("b.tsx")), ASSET("c.tmx", MAP_FROM("b.tsx"))},
        {ASSET("a.tmx", MAP_USING("b.tsj")), ASSET("c.tmx", MAP_FROM("b.tsj"))}};
    static const mg_asset manifest =
        ASSET("pack.json",
              "{\"legend\": {\"~\": {\"name\": \"pool\", \"kind\": \"ground\", \"matches\": \"t:2\"}}}");
    bool is_json = size > 0 && bytes[0] == '{';
    try_pack((mg_asset[]){manifest, image, {is_json ? "room.tmj" : "room.tmx", bytes, size}}, 3);
    try_pack(
        (mg_asset[]){users[is_json][0], users[is_json][1], image, {is_json ? "b.tsj" : "b.tsx", bytes, size}},
        4);
    return 0;
}
