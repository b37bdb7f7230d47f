# mg_embed_viewer(TARGET SYMBOL) embeds assets/viewer, with the system's Leaflet beside it under leaflet/.
find_path(MAPGEN_LEAFLET_DIR leaflet.css
    PATHS /usr/share/javascript/leaflet ${PROJECT_SOURCE_DIR}/node_modules/leaflet/dist
    DOC "The folder with leaflet.js and leaflet.css, for the viewer"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT MAPGEN_LEAFLET_DIR)
    message(FATAL_ERROR "The viewer needs Leaflet 1.7 to 1.9. Install libjs-leaflet, or run `npm ci`, or set "
        "MAPGEN_LEAFLET_DIR to the folder with leaflet.js and leaflet.css.")
endif()

function(mg_embed_viewer target symbol)
    # Debian has both; npm's leaflet.js is the minified one.
    find_file(script NAMES leaflet.min.js leaflet.js PATHS ${MAPGEN_LEAFLET_DIR}
        REQUIRED NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

    # Leaflet is copied and the page is linked, to gather them under one root.
    set(root ${CMAKE_CURRENT_BINARY_DIR}/viewer-root)
    configure_file(${script} ${root}/leaflet/leaflet.js COPYONLY)
    configure_file(${MAPGEN_LEAFLET_DIR}/leaflet.css ${root}/leaflet/leaflet.css COPYONLY)
    set(assets ${PROJECT_SOURCE_DIR}/assets/viewer)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${assets} ${assets}/*)
    foreach(name IN LISTS names)
        get_filename_component(folder ${root}/${name} DIRECTORY)
        file(MAKE_DIRECTORY ${folder})
        file(CREATE_LINK ${assets}/${name} ${root}/${name} SYMBOLIC)
    endforeach()

    list(APPEND names leaflet/leaflet.js leaflet/leaflet.css)
    list(TRANSFORM names PREPEND ${root}/)
    mg_embed(${target} ${symbol} ${root} ${names})
endfunction()
