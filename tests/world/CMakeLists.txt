mg_tests(mg_world)
target_link_options(world_no_memory PRIVATE ${ARENA_REFUSALS})
target_link_options(world_regions_no_memory PRIVATE ${ARENA_REFUSALS})
target_link_options(world_packs PRIVATE ${ARENA_REFUSALS})
