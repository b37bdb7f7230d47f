foreach(name install deb)
    add_test(NAME package_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test-${name} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${name} PROPERTIES LABELS package RESOURCE_LOCK install_manifest)
endforeach()
