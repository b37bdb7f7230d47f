mg_layer(service USES mg_dungeon mg_encode mg_world Threads::Threads)

mg_embed(mg_service mg_specification_files ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/openapi.yaml)

file(GLOB styles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/styles/*.json)
mg_embed(mg_service mg_style_files ${PROJECT_SOURCE_DIR}/assets/styles ${styles})

# Each file is served at its path below assets/viewer, and index.html at / too.
include(${PROJECT_SOURCE_DIR}/cmake/viewer.cmake)
mg_embed_viewer(mg_service mg_viewer_files)
