mg_layer(render USES mg_map Threads::Threads)

set(art ${PROJECT_SOURCE_DIR}/assets/tileset)
file(GLOB sheets CONFIGURE_DEPENDS ${art}/*.txt)
mg_embed(mg_render mg_tileset_sheets ${art} ${sheets})
