# Each fuzz_NAME.c is a libFuzzer target that starts from the files in seeds/NAME. scripts/fuzz sets up the
# build: clang, with fuzzer-no-link among the sanitizers. In any other build they are only compiled.
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
if(NOT MAPGEN_SANITIZE MATCHES fuzzer)
    add_library(fuzz_sources OBJECT ${sources})
    target_link_libraries(fuzz_sources PRIVATE mg_cli dungeon_helpers)
    return()
endif()

add_custom_target(fuzzers)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE mg_cli dungeon_helpers)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})
endforeach()
