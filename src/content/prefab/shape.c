/* What the algorithms need to know of a prefab's shape, worked out once when the pack is read. */
#include "base/numbers.h"
#include "content/prefab/drawing.h"
#include "map/tile.h"

typedef struct {
    const mg_prefab *prefab;
    const mg_symbol *symbols;
    int32_t area;
    bool *open; /* Cells that a flood may still enter. */
    int32_t *stack;
    bool only_doors; /* Whether the region last flooded has nothing else. */
    int32_t largest; /* A cell of the largest region of the layer last measured. */
} measurer;

mg_edge mg_prefab_edge(const mg_prefab *prefab, int side)
{
    int32_t width = prefab->width;
    int32_t height = prefab->height;
    mg_edge edges[MG_SIDE_COUNT] = {
        {0, 1, width}, {width - 1, width, height}, {(height - 1) * width, 1, width}, {0, width, height}};
    return edges[side];
}

static const mg_symbol *symbol_at(const measurer *s, int32_t cell)
{
    return &s->symbols[s->prefab->cells[cell]];
}

/* Closes the region round a cell and returns its size. */
static int32_t flood(measurer *s, int32_t from)
{
    if (!s->open[from])
        return 0;
    int32_t width = s->prefab->width;
    int32_t size = 0;
    int32_t waiting = 0;
    s->open[from] = false;
    s->only_doors = true;
    for (s->stack[waiting++] = from; waiting > 0; size++) {
        int32_t cell = s->stack[--waiting];
        s->only_doors &= symbol_at(s, cell)->kind == MG_SYMBOL_DOOR;
        int32_t x = cell % width;
        int32_t neighbours[] = {cell - width, cell + width, x > 0 ? cell - 1 : cell,
                                x < width - 1 ? cell + 1 : cell};
        for (int i = 0; i < MG_SIDE_COUNT; i++) {
            int32_t next = neighbours[i];
            if (next >= 0 && next < s->area && s->open[next]) {
                s->open[next] = false;
                s->stack[waiting++] = next;
            }
        }
    }
    return size;
}

static void measure_sides(const measurer *s, mg_layer_shape *shape)
{
    for (int side = 0; side < MG_SIDE_COUNT; side++) {
        mg_edge e = mg_prefab_edge(s->prefab, side);
        const bool *open = s->open + e.first;
        int32_t held = 0;
        int32_t runs = 0;
        for (int32_t i = 0; i < e.length; i++) {
            held += open[i * e.step];
            runs += open[i * e.step] && (i == 0 || !open[(i - 1) * e.step]);
        }
        bool holds_middle = open[(e.length - 1) / 2 * e.step] && open[e.length / 2 * e.step];
        shape->narrow |= (uint8_t)((2 * held <= e.length) << side);
        shape->shut |= (uint8_t)(!holds_middle << side);
        shape->broken |= (uint8_t)((runs != 1) << side);
    }
}

static void open_layer(const measurer *s, size_t layer)
{
    for (int32_t cell = 0; cell < s->area; cell++)
        s->open[cell] = symbol_at(s, cell)->movement >> layer & 1;
}

static mg_layer_shape measure_layer(measurer *s, size_t layer)
{
    open_layer(s, layer);
    mg_layer_shape shape = {.cut_off = MG_NO_CELL};
    measure_sides(s, &shape);

    int32_t largest = MG_NO_CELL;
    int32_t most = 0;
    for (int32_t cell = 0; cell < s->area; cell++) {
        int32_t size = flood(s, cell);
        shape.cells += size;
        int32_t lesser = size > 0 ? cell : MG_NO_CELL;
        /* Stray doors make no room, so any floor comes before them. */
        int32_t worth = size > 0 && !s->only_doors ? s->area + size : size;
        if (worth > most) {
            lesser = largest;
            largest = cell;
            most = worth;
        }
        if (shape.cut_off == MG_NO_CELL)
            shape.cut_off = lesser;
    }
    s->largest = largest;
    return shape;
}

/* The first walkable or empty cell that cannot be reached from those sides. */
static int32_t first_sealed(measurer *s, unsigned sides)
{
    for (int32_t cell = 0; cell < s->area; cell++)
        s->open[cell] =
            (symbol_at(s, cell)->movement & MG_GROUND_LAYER) || symbol_at(s, cell)->kind == MG_SYMBOL_EMPTY;
    for (int side = 0; side < MG_SIDE_COUNT; side++) {
        mg_edge e = mg_prefab_edge(s->prefab, side);
        for (int32_t i = 0; (sides >> side & 1) && i < e.length; i++)
            flood(s, e.first + i * e.step);
    }
    for (int32_t cell = 0; cell < s->area; cell++)
        if (s->open[cell])
            return cell;
    return MG_NO_CELL;
}

static bool is_back(measurer *s, int side)
{
    mg_edge e = mg_prefab_edge(s->prefab, side);
    for (int32_t i = 0; i < e.length; i++)
        if (symbol_at(s, e.first + i * e.step)->movement & MG_GROUND_LAYER)
            return false;
    return first_sealed(s, MG_ALL_SIDES & ~(1U << side)) == MG_NO_CELL;
}

static int32_t first_of_kind(const measurer *s, mg_symbol_kind kind)
{
    for (int32_t cell = 0; cell < s->area; cell++)
        if (symbol_at(s, cell)->kind == kind)
            return cell;
    return MG_NO_CELL;
}

static void measure_floor(const measurer *s, int32_t box[2])
{
    int32_t width = s->prefab->width;
    mg_point first = {width, s->prefab->height};
    mg_point last = {-1, -1};
    for (int32_t y = 0; y < s->prefab->height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const mg_symbol *symbol = symbol_at(s, y * width + x);
            if (!(symbol->movement & MG_GROUND_LAYER) || symbol->kind == MG_SYMBOL_DOOR)
                continue;
            first = (mg_point){MG_MIN(first.x, x), MG_MIN(first.y, y)};
            last = (mg_point){MG_MAX(last.x, x), y};
        }
    }
    box[0] = last.x < 0 ? MG_NO_CELL : first.y * width + first.x;
    box[1] = last.x < 0 ? MG_NO_CELL : last.y * width + last.x;
}

/* False if memory runs out. */
static bool find_seals(measurer *s, mg_prefab *prefab, mg_arena *arena)
{
    if (prefab->sealed == MG_NO_CELL && prefab->layers[0].cut_off == MG_NO_CELL)
        return true;
    uint8_t *seals = MG_TAKE(arena, uint8_t, s->area);
    if (!seals)
        return false;
    first_sealed(s, MG_ALL_SIDES);
    for (int32_t cell = 0; cell < s->area; cell++)
        seals[cell] = s->open[cell] ? MG_SEALED_FROM_OUTSIDE : 0;
    measure_layer(s, 0);
    open_layer(s, 0);
    if (s->largest != MG_NO_CELL)
        flood(s, s->largest);
    for (int32_t cell = 0; cell < s->area; cell++)
        seals[cell] |= s->open[cell] ? MG_SEALED_FROM_FLOOR : 0;
    prefab->seals = seals;
    return true;
}

bool mg_prefab_measure(mg_prefab *prefab, const mg_pack *pack, mg_arena *arena, mg_arena *scratch)
{
    measurer s = {.prefab = prefab, .symbols = pack->symbols, .area = prefab->width * prefab->height};
    s.open = MG_TAKE(scratch, bool, s.area);
    s.stack = MG_TAKE(scratch, int32_t, s.area);
    if (!s.open || !s.stack)
        return false;
    prefab->start = first_of_kind(&s, MG_SYMBOL_START);
    prefab->exit = first_of_kind(&s, MG_SYMBOL_EXIT);
    prefab->has_sockets = first_of_kind(&s, MG_SYMBOL_SOCKET) != MG_NO_CELL;
    measure_floor(&s, prefab->floor_box);
    prefab->sealed = first_sealed(&s, MG_ALL_SIDES);
    for (int side = 0; side < MG_SIDE_COUNT; side++)
        prefab->backs |= (uint8_t)(is_back(&s, side) << side);
    for (size_t layer = 0; layer < pack->legend.layer_count; layer++)
        prefab->layers[layer] = measure_layer(&s, layer);
    return find_seals(&s, prefab, arena);
}
