# mg_embed_viewer(TARGET SYMBOL) embeds assets/viewer, with the system's Leaflet beside it under leaflet/.
find_path(MAPGEN_LEAFLET_DIR leaflet.css
    PATHS /usr/share/javascript/leaflet ${PROJECT_SOURCE_DIR}/node_modules/leaflet/dist
    DOC "The folder with leaflet.js and leaflet.css, for the viewer"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT MAPGEN_LEAFLET_DIR)
    message(FATAL_ERROR "The viewer needs Leaflet 1.7 to 1.9. Install libjs-leaflet, or run `npm ci`, or set "
        "MAPGEN_LEAFLET_DIR to the folder with leaflet.js and leaflet.css.")
endif()

find_program(MAPGEN_ESBUILD esbuild REQUIRED DOC "esbuild, which joins the viewer's modules into one file")

function(mg_embed_viewer target symbol)
    # Debian has both; npm's leaflet.js is the minified one.
    find_file(script NAMES leaflet.min.js leaflet.js PATHS ${MAPGEN_LEAFLET_DIR}
        REQUIRED NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

    set(assets ${PROJECT_SOURCE_DIR}/assets/viewer)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/viewer)
    configure_file(${script} ${root}/leaflet/leaflet.js COPYONLY)
    configure_file(${MAPGEN_LEAFLET_DIR}/leaflet.css ${root}/leaflet/leaflet.css COPYONLY)

    # A browser fetches six files at a time, so the modules one by one would take it ten round trips.
    set(names index.html icon.svg js/main.js css/main.css)
    list(TRANSFORM names PREPEND ${root}/ OUTPUT_VARIABLE files)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${assets}/*)
    add_custom_command(OUTPUT ${files} DEPENDS ${sources} WORKING_DIRECTORY ${assets} VERBATIM
        COMMAND ${MAPGEN_ESBUILD} js/main.js css/main.css --bundle --format=esm --loader:.svg=dataurl
            --outdir=${root} --log-level=warning
        COMMAND ${CMAKE_COMMAND} -E copy index.html icon.svg ${root})

    mg_embed(${target} ${symbol} ${root} ${files} ${root}/leaflet/leaflet.js ${root}/leaflet/leaflet.css)
endfunction()
