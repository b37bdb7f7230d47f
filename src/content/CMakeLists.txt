mg_layer(content USES mg_map PkgConfig::DEFLATE PkgConfig::JANSSON)

set(packs ${PROJECT_SOURCE_DIR}/assets/packs)
file(GLOB_RECURSE pack_files CONFIGURE_DEPENDS ${packs}/*.json ${packs}/*.txt ${packs}/*.png)
mg_embed(mg_content mg_pack_assets ${packs} ${pack_files})

# Every folder there is a built-in pack.
file(GLOB pack_names CONFIGURE_DEPENDS RELATIVE ${packs} ${packs}/*)
list(JOIN pack_names "\",\"" pack_names)
set_source_files_properties(files/files.c PROPERTIES COMPILE_DEFINITIONS "MG_BUILTIN_PACKS=\"${pack_names}\"")
