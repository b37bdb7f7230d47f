mg_tests(mapgen_shared PkgConfig::JANSSON Threads::Threads)
set_tests_properties(api_library PROPERTIES LABELS threads)

foreach(kind shared static)
    add_executable(explore_${kind} ${PROJECT_SOURCE_DIR}/examples/c/explore.c)
    target_link_libraries(explore_${kind} PRIVATE mapgen_${kind})
endforeach()
add_test(NAME api_example COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-example
    $<TARGET_FILE:mapgen> $<TARGET_FILE:mapgen_shared> $<TARGET_FILE:explore_shared> $<TARGET_FILE:explore_static>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
