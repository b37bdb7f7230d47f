# The program as a shell user runs it.
foreach(name content get export export_clients manual packs released saved_maps web_map_clients)
    add_test(NAME shell_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(shell_${name} PROPERTIES ENVIRONMENT PROGRAM=$<TARGET_FILE:mapgen>)
endforeach()
set_tests_properties(shell_export_clients shell_web_map_clients PROPERTIES LABELS clients)

# Debian's Python, since that is the one that has its Pillow.
foreach(name editors own_art painted_rooms)
    add_test(NAME shell_${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(shell_${name} PROPERTIES ENVIRONMENT PROGRAM=$<TARGET_FILE:mapgen>)
endforeach()
