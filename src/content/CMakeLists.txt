mg_layer(content USES mg_map Threads::Threads PkgConfig::DEFLATE PkgConfig::EXPAT PkgConfig::JANSSON PkgConfig::NETTLE
         PkgConfig::PNG PkgConfig::ZSTD)

set(packs ${PROJECT_SOURCE_DIR}/assets/packs)
file(GLOB_RECURSE pack_files CONFIGURE_DEPENDS ${packs}/*.json ${packs}/*.txt ${packs}/*.png)
mg_embed(mg_content mg_pack_assets ${packs} ${pack_files})

set(art ${PROJECT_SOURCE_DIR}/assets/tileset)
file(GLOB sheets CONFIGURE_DEPENDS ${art}/*.txt)
mg_embed(mg_content mg_tileset_sheets ${art} ${sheets})

# Every folder in assets/packs is a built-in pack.
file(GLOB pack_names CONFIGURE_DEPENDS RELATIVE ${packs} ${packs}/*)
list(JOIN pack_names "\",\"" pack_names)
set_source_files_properties(files/files.c PROPERTIES COMPILE_DEFINITIONS "MG_BUILTIN_PACKS=\"${pack_names}\"")
