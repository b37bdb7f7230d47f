/* Each allocation of an arena or of jansson is refused in turn while a pack is read. Under AddressSanitizer
 * every take from an arena is one. */
#include "packs.h"

#include <errno.h>

static long allocations_left = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __real_posix_memalign(void **memory, size_t alignment, size_t size);

int __wrap_posix_memalign(void **memory, size_t alignment, size_t size)
{
    return allocations_left-- == 0 ? ENOMEM : __real_posix_memalign(memory, alignment, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void *refusing_malloc(size_t size)
{
    return allocations_left-- == 0 ? NULL : malloc(size);
}

static void refuse_each(json_t *body, const char *folder)
{
    long allowed = 0;
    do {
        mg_arena arena = {0};
        mg_error error = {""};
        const mg_pack *pack = NULL;
        allocations_left = allowed++;
        mg_status status = body ? mg_pack_from_json(body, &arena, &pack, &error)
                                : mg_pack_from_folder(folder, NULL, &arena, &pack, &error);
        EXPECT(status == (allocations_left < 0 ? MG_NO_MEMORY : MG_OK), "allocation %ld: %s", allowed,
               error.detail);
        mg_arena_reset(&arena, 0);
    } while (allocations_left < 0);
    allocations_left = -1;
    ck_assert_int_gt(allowed, 2);
}

START_TEST(a_folder_is_read_or_memory_is_blamed)
{
    refuse_each(NULL, "assets/packs/samples");
}
END_TEST

START_TEST(editors_files_are_read_or_memory_is_blamed)
{
    json_set_alloc_funcs(refusing_malloc, free);
    refuse_each(NULL, "tests/fuzz/seeds/tiled");
    refuse_each(NULL, "tests/fuzz/seeds/ldtk");
    refuse_each(NULL, "tests/fuzz/seeds/pixels");
}
END_TEST

START_TEST(a_world_is_read_or_memory_is_blamed)
{
    refuse_each(NULL, "examples/packs/cinder");
}
END_TEST

START_TEST(a_request_is_read_or_memory_is_blamed)
{
    json_t *body = json_of(
        "{'legend': {'~': {'name': 'water', 'kind': 'ground', 'movement': ['swim'], 'joins': 'wall'}},"
        "'prefabs': [{'rows': ['.~'], 'tags': ['a'], 'name': 'b'}, {'rows': '..'}],"
        "'rules': {'water': {'joins': 'floor', 'default': [1, 2], 'rules': {'sprite': 3}}}}");
    json_set_alloc_funcs(refusing_malloc, free);
    refuse_each(body, NULL);
    json_decref(body);
}
END_TEST

TEST_MAIN(a_world_is_read_or_memory_is_blamed, a_folder_is_read_or_memory_is_blamed,
          a_request_is_read_or_memory_is_blamed, editors_files_are_read_or_memory_is_blamed)
