add_test(NAME openapi_current COMMAND ${PROJECT_SOURCE_DIR}/scripts/openapi.py --check --program $<TARGET_FILE:mapgen>)
add_test(NAME openapi_redocly COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-with-redocly $<TARGET_FILE:mapgen>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(openapi_redocly PROPERTIES LABELS clients)
add_test(NAME openapi_generated_clients COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-generated-clients $<TARGET_FILE:mapgen>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(openapi_generated_clients PROPERTIES LABELS clients)
