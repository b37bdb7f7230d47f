mg_layer(encode USES mg_render PkgConfig::ISAL PkgConfig::JANSSON PkgConfig::NETTLE
    PkgConfig::PROTOBUF m)

# Made when configuring, so that the linters find the header too.
find_program(MAPGEN_PROTOC protoc-c REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mvt.proto)
if(${CMAKE_CURRENT_SOURCE_DIR}/mvt.proto IS_NEWER_THAN ${generated}/mvt.pb-c.c)
    file(MAKE_DIRECTORY ${generated})
    execute_process(COMMAND ${MAPGEN_PROTOC} --c_out=${generated} mvt.proto
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()
target_sources(mg_encode PRIVATE ${generated}/mvt.pb-c.c)
set_source_files_properties(${generated}/mvt.pb-c.c PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(mg_encode SYSTEM PRIVATE ${generated})
