mg_layer(cli USES mg_http PkgConfig::SQLITE m EXCEPT main.c)

set(site ${PROJECT_SOURCE_DIR}/assets/site)
mg_embed(mg_cli mg_site_files ${site} ${site}/pictures.html ${site}/styled.html)

add_executable(mapgen main.c)
target_compile_options(mapgen PRIVATE ${MG_STRICT_WARNINGS})
target_link_libraries(mapgen PRIVATE mg_cli)
set_target_properties(mapgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
