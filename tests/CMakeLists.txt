pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support INTERFACE PkgConfig::CHECK)

# Link options for a program that includes support/refusals.h.
set(ARENA_REFUSALS LINKER:--wrap=mg_arena_take,--wrap=mg_arena_zeroed,--wrap=mg_arena_grow)

# mg_tests(libraries...) makes a test program of each test_*.c in the current folder, linked with the folder's
# other C files.
function(mg_tests)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB programs CONFIGURE_DEPENDS test_*.c)
    file(GLOB helpers CONFIGURE_DEPENDS *.c)
    list(REMOVE_ITEM helpers ${programs})
    set(libraries test_support ${ARGN})
    if(helpers)
        add_library(${folder}_helpers STATIC ${helpers})
        target_link_libraries(${folder}_helpers PUBLIC ${libraries})
        set(libraries ${folder}_helpers)
    endif()
    foreach(source IN LISTS programs)
        get_filename_component(name ${source} NAME_WE)
        string(REPLACE test_ ${folder}_ name ${name})
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${libraries})
        add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
    get_filename_component(folder ${folder} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
