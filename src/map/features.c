#include "map/features.h"

#include <string.h>

const mg_feature_layer_info mg_feature_layers[MG_FEATURE_LAYER_COUNT] = {
    [MG_FEATURES_PLACES] = {"places", "Cities, sites and landmarks, as points.", {"rank"}, {"size"}},
    [MG_FEATURES_LABELS] = {"labels",
                            "Where to write the names of regions, seas and landforms.",
                            {0},
                            {"size"}},
    [MG_FEATURES_ROADS] = {"roads", "Roads and trails, as lines.", {0}, {0}},
    [MG_FEATURES_RIVERS] = {"rivers", "Rivers, as lines that run downstream.", {0}, {"width"}},
    [MG_FEATURES_BORDERS] = {"borders", "The borders of provinces and realms on land.", {0}, {0}},
    [MG_FEATURES_BUILDINGS] = {"buildings",
                               "Buildings, and from zoom 14 the streets, walls and fields round them.",
                               {0},
                               {"solid", "paved"}},
};

void mg_features_add(mg_features *features, const mg_feature *feature)
{
    if (features->failed)
        return;
    mg_arena *arena = features->arena;
    size_t id_size = strlen(feature->id) + 1;
    size_t name_size = strlen(feature->name) + 1;
    size_t vertex_size = feature->count * sizeof *feature->vertices;
    char *bytes = MG_TAKE(arena, char, vertex_size + id_size + name_size);
    mg_feature *items =
        mg_arena_grow(arena, features->items, features->count, &features->capacity, sizeof *items);
    features->failed = !bytes || !items;
    if (features->failed)
        return;
    mg_feature *copy = &items[features->count++];
    *copy = *feature;
    copy->vertices = memcpy(bytes, feature->vertices, vertex_size);
    copy->id = memcpy(bytes + vertex_size, feature->id, id_size);
    copy->name = memcpy(bytes + vertex_size + id_size, feature->name, name_size);
    features->items = items;
}

void mg_features_add_place(mg_features *features, mg_feature_layer layer, const mg_place *place,
                           int32_t priority)
{
    mg_vertex at = mg_cell_middle(place->x, place->y);
    mg_features_add(features,
                    &(mg_feature){.layer = layer,
                                  .geometry = MG_POINT,
                                  .id = place->id,
                                  .kind = place->kind,
                                  .name = place->name,
                                  .priority = priority,
                                  .extras = {{place->size ? "size" : NULL, NULL, place->size},
                                             {place->rank ? "rank" : NULL, place->rank, 0},
                                             {place->dungeon[0] ? "dungeon" : NULL, place->dungeon, 0}},
                                  .vertices = &at,
                                  .count = 1});
}

size_t mg_feature_properties(const mg_feature *feature, mg_feature_property properties[MG_FEATURE_PROPERTIES])
{
    size_t count = 0;
    properties[count++] = (mg_feature_property){"id", feature->id, 0};
    properties[count++] = (mg_feature_property){"kind", feature->kind, 0};
    if (feature->name[0])
        properties[count++] = (mg_feature_property){"name", feature->name, 0};
    properties[count++] = (mg_feature_property){"priority", NULL, feature->priority};
    for (size_t i = 0; i < MG_FEATURE_EXTRAS; i++)
        if (feature->extras[i].key)
            properties[count++] = feature->extras[i];
    return count;
}
