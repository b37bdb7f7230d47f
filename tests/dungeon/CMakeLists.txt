mg_tests(mg_dungeon)
target_link_options(dungeon_no_memory PRIVATE ${ARENA_REFUSALS})
target_link_options(dungeon_graph_no_memory PRIVATE ${ARENA_REFUSALS})

add_executable(dungeon_sweep sweep/main.c)
target_link_libraries(dungeon_sweep PRIVATE dungeon_helpers)
