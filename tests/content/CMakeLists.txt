mg_tests(mg_dungeon dungeon_helpers)
target_link_options(content_no_memory PRIVATE LINKER:--wrap=posix_memalign)
