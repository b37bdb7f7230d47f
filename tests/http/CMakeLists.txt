mg_tests(mg_http)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    string(REPLACE test_ http_ name ${name})
    add_test(NAME ${name} COMMAND python3 -B ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT MAPGEN=$<TARGET_FILE:mapgen>)
endforeach()

add_test(NAME http_soak COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/soak.py --seconds 6)
set_tests_properties(http_soak PROPERTIES ENVIRONMENT MAPGEN=$<TARGET_FILE:mapgen> LABELS threads)
add_custom_target(http_soak DEPENDS mapgen)
