mg_layer(cli USES mg_http PkgConfig::SQLITE m EXCEPT main.c)

add_executable(mapgen main.c)
target_compile_options(mapgen PRIVATE ${MG_STRICT_WARNINGS})
target_link_libraries(mapgen PRIVATE mg_cli)
set_target_properties(mapgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
