mg_tests(mg_dungeon)
target_link_options(dungeon_no_memory PRIVATE
    LINKER:--wrap=mg_arena_take,--wrap=mg_arena_zeroed,--wrap=mg_arena_grow)

add_executable(dungeon_sweep sweep/main.c)
target_link_libraries(dungeon_sweep PRIVATE dungeon_helpers)
