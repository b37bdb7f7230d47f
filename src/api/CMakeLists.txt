mg_layer(api USES mg_service)

# libmapgen is the layers below the daemon in one file, shared or static. Only what include/mapgen/mapgen.h
# marks MG_API is exported.
set(layers mg_api mg_service mg_encode mg_render mg_dungeon mg_world mg_content mg_noise mg_map mg_base)
foreach(layer IN LISTS layers)
    get_target_property(used ${layer} LINK_LIBRARIES)
    list(APPEND outside ${used})
    list(APPEND objects $<TARGET_OBJECTS:${layer}>)
endforeach()
list(REMOVE_ITEM outside ${layers})
list(REMOVE_DUPLICATES outside)

add_library(mapgen_shared SHARED ${objects})
add_library(mapgen_static STATIC ${objects})
# jansson keeps a pointer into the library (content/json/json_parse.c), so it must never be unloaded.
target_link_options(mapgen_shared PRIVATE LINKER:-z,nodelete)
set_target_properties(mapgen_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library mapgen_shared mapgen_static)
    set_target_properties(${library} PROPERTIES
        OUTPUT_NAME mapgen LINKER_LANGUAGE C
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE ${outside})
endforeach()
