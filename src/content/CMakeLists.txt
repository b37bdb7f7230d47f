mg_layer(content USES mg_map PkgConfig::DEFLATE PkgConfig::JANSSON)

set(packs ${PROJECT_SOURCE_DIR}/assets/packs)
file(GLOB_RECURSE pack_files CONFIGURE_DEPENDS ${packs}/*.json ${packs}/*.txt)
mg_embed(mg_content mg_pack_assets ${packs} ${pack_files})
