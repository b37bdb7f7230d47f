set(MG_STRICT_WARNINGS -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes
    -Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wwrite-strings -Wdouble-promotion)

# mg_layer(NAME [USES targets...] [EXCEPT files...]) makes the library mg_NAME of every C file below the current
# folder. Its headers are reached through a link in a folder of their own, so a layer can include only the
# layers that it USES.
function(mg_layer name)
    cmake_parse_arguments(LAYER "" "" "USES;EXCEPT" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.h)
    list(REMOVE_ITEM sources ${LAYER_EXCEPT} "")
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    add_library(mg_${name} STATIC ${sources})
    set_target_properties(mg_${name} PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(mg_${name} PUBLIC ${headers} ${PROJECT_SOURCE_DIR}/include)
    target_compile_options(mg_${name} PRIVATE ${MG_STRICT_WARNINGS})
    target_link_libraries(mg_${name} PUBLIC ${LAYER_USES})
endfunction()
