pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)

file(GLOB sources CONFIGURE_DEPENDS probe/*.c)
add_executable(bench_probe ${sources})
target_link_libraries(bench_probe PRIVATE mg_api PkgConfig::TCOD)

add_executable(bench_command command.c)
