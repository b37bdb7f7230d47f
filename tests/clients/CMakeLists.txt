# One browser at a time, behind whatever else is running.
file(GLOB scripts CONFIGURE_DEPENDS test_*.js)
foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    string(REPLACE test_ clients_ name ${name})
    add_test(NAME ${name} COMMAND nice node --test-reporter=spec ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES
        LABELS clients RESOURCE_LOCK browser TIMEOUT 1200 ENVIRONMENT TEST_PROGRAM=$<TARGET_FILE:mapgen>)
endforeach()
