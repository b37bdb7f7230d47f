# scripts/openapi.py rewrites the parts marked as generated, from the program's own parameter tables.
openapi: 3.1.0
info:
  title: mapgen
  version: 2.0.0
  summary: Endless worlds and seeded dungeons
  description: |
    The same URL gives the same cells on any machine and in any order.

    Names and keyword values match in any letter case, and `3.0` is the integer 3. Names that start with `_`
    are ignored. An unknown name, a name repeated with another value, or a bad value gets 400.

    Every GET also answers HEAD and `If-None-Match`. Text is gzipped on request. Every reply has
    `Access-Control-Allow-Origin: *`, and OPTIONS answers a preflight.
servers:
  - url: .
    description: The service that sent this file.
security: []
tags:
  - {name: world, description: The endless overworld.}
  - {name: dungeons, description: Seeded levels.}
  - {name: web maps, description: The world as a tile pyramid.}
  - {name: service, description: What the service offers and how it is doing.}

paths:
  /chunk/{x}/{y}:
    parameters: &worldSettings
      # generated: world settings
      - name: "sea"
        in: "query"
        description: "Whether there is a sea. Without one, the deepest basins hold lakes. Presets: continents true, overmap false, archipelago true, realms true, island true."
        schema: {"type": "boolean"}
      - name: "sea_level"
        in: "query"
        description: "Metres by which the sea is raised. Presets: continents 0, overmap 0, archipelago -20, realms 0, island 0."
        schema: {"type": "integer", "minimum": -400, "maximum": 400}
      - name: "continent_height"
        in: "query"
        description: "Scales the height of continents and the depth of oceans. Presets: continents 1.0, overmap 0.3, archipelago 1.8, realms 1.0, island 1.0."
        schema: {"type": "number", "minimum": 0.1, "maximum": 2.0}
      - name: "roughness"
        in: "query"
        description: "Scales the relief of the lowlands, and so how ragged coasts are. Presets: continents 1.0, overmap 1.0, archipelago 1.0, realms 1.0, island 2.0."
        schema: {"type": "number", "minimum": 0.25, "maximum": 4.0}
      - name: "islands"
        in: "query"
        description: "How far the continents are sunk and broken into chains of islands. Presets: continents 0.0, overmap 0.0, archipelago 1.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "island_radius"
        in: "query"
        description: "If not 0, the world is one island of about this radius in cells, in an endless sea. Presets: continents 0, overmap 0, archipelago 0, realms 0, island 1500."
        schema: {"type": "integer", "minimum": 0, "maximum": 100000}
      - name: "beach_width"
        in: "query"
        description: "Scales the width of beaches. Presets: continents 1.0, overmap 1.0, archipelago 1.0, realms 1.0, island 1.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 4.0}
      - name: "mountains"
        in: "query"
        description: "How much of the land is mountain ranges; 0 for none. Presets: continents 0.5, overmap 0.0, archipelago 0.4, realms 0.46, island 0.5."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "mountain_height"
        in: "query"
        description: "Scales the height of mountains. Presets: continents 1.0, overmap 1.0, archipelago 0.5, realms 1.0, island 1.5."
        schema: {"type": "number", "minimum": 0.1, "maximum": 1.5}
      - name: "range_scale"
        in: "query"
        description: "Scales the width of mountain chains and the distance between them. Presets: continents 1.0, overmap 1.0, archipelago 1.0, realms 0.3, island 0.03."
        schema: {"type": "number", "minimum": 0.03, "maximum": 1.0}
      - name: "climate"
        in: "query"
        description: "Whether there are hills, mountains, snow, deserts, tundra, great woods and plains. Presets: continents true, overmap false, archipelago true, realms true, island true."
        schema: {"type": "boolean"}
      - name: "climate_scale"
        in: "query"
        description: "Scales the size of wet, dry, warm and cold regions. At 0.002 they are a walk apart. Presets: continents 1.0, overmap 1.0, archipelago 1.0, realms 0.003, island 0.002."
        schema: {"type": "number", "minimum": 0.001, "maximum": 1.0}
      - name: "warmth"
        in: "query"
        description: "Degrees Celsius at sea level on the equator, y = 0. Presets: continents 18, overmap 18, archipelago 22, realms 17, island 14."
        schema: {"type": "integer", "minimum": -20, "maximum": 40}
      - name: "moisture"
        in: "query"
        description: "Added to the moisture: -1 for desert everywhere, 1 for forest. Presets: continents 0.0, overmap 0.0, archipelago 0.1, realms 0.03, island 0.1."
        schema: {"type": "number", "minimum": -1.0, "maximum": 1.0}
      - name: "pole_distance"
        in: "query"
        description: "Cells from the equator to a pole, past which it warms again. Presets: continents 2097152, overmap 2097152, archipelago 2097152, realms 2097152, island 2097152."
        schema: {"type": "integer", "minimum": 4096, "maximum": 1073741824}
      - name: "hill_line"
        in: "query"
        description: "Metres above which rugged land is hills. Presets: continents 350, overmap 350, archipelago 350, realms 350, island 200."
        schema: {"type": "integer", "minimum": 0, "maximum": 4000}
      - name: "rock_line"
        in: "query"
        description: "Metres above which rugged land is mountain. Presets: continents 1400, overmap 1400, archipelago 1400, realms 1400, island 800."
        schema: {"type": "integer", "minimum": 0, "maximum": 4000}
      - name: "river_density"
        in: "query"
        description: "How small a stream is shown. Three steps halve the distance between rivers. Presets: continents 13, overmap 14, archipelago 13, realms 13, island 13."
        schema: {"type": "integer", "minimum": 0, "maximum": 15}
      - name: "river_scale"
        in: "query"
        description: "Scales the width of rivers; 0 for none. Presets: continents 1.0, overmap 2.4, archipelago 1.0, realms 1.0, island 1.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 4.0}
      - name: "meander"
        in: "query"
        description: "How much rivers wind within their valleys. Presets: continents 1.0, overmap 1.0, archipelago 1.0, realms 1.0, island 1.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "lake_frequency"
        in: "query"
        description: "Frequency of the lake noise, in cycles per cell. Lower gives larger lakes. Presets: continents 0.002, overmap 0.002, archipelago 0.002, realms 0.002, island 0.002."
        schema: {"type": "number", "minimum": 0.001, "maximum": 0.01}
      - name: "lake_octaves"
        in: "query"
        description: "Octaves of the lake noise. More give more ragged shores. Presets: continents 8, overmap 8, archipelago 8, realms 8, island 8."
        schema: {"type": "integer", "minimum": 1, "maximum": 8}
      - name: "lake_power"
        in: "query"
        description: "The power to which the lake noise is raised. Higher gives fewer lakes. Presets: continents 4, overmap 4, archipelago 4, realms 4, island 4."
        schema: {"type": "integer", "minimum": 1, "maximum": 6}
      - name: "lake_threshold"
        in: "query"
        description: "A cell is lake where the lake noise is above this. Presets: continents 0.32, overmap 0.19, archipelago 0.32, realms 0.28, island 0.32."
        schema: {"type": "number", "minimum": 0.15, "maximum": 1.0}
      - name: "lake_min_size"
        in: "query"
        description: "Lakes of fewer cells are dropped. Presets: continents 20, overmap 20, archipelago 20, realms 20, island 20."
        schema: {"type": "integer", "minimum": 1, "maximum": 60}
      - name: "lake_river_size"
        in: "query"
        description: "Lakes of this many cells or more are dropped unless they lie on a river. Presets: continents 65, overmap 65, archipelago 65, realms 65, island 65."
        schema: {"type": "integer", "minimum": 1, "maximum": 400}
      - name: "forest_frequency"
        in: "query"
        description: "Frequency of the forest noise, in cycles per cell. Lower gives larger forests. Presets: continents 0.014, overmap 0.03, archipelago 0.014, realms 0.014, island 0.014."
        schema: {"type": "number", "minimum": 0.001, "maximum": 0.08}
      - name: "forest_octaves"
        in: "query"
        description: "Octaves of the forest noise. More give more ragged edges. Presets: continents 4, overmap 4, archipelago 4, realms 4, island 4."
        schema: {"type": "integer", "minimum": 1, "maximum": 8}
      - name: "forest_power"
        in: "query"
        description: "The power to which the forest noise is raised. Higher gives less forest. Presets: continents 2, overmap 2, archipelago 2, realms 2, island 2."
        schema: {"type": "integer", "minimum": 1, "maximum": 6}
      - name: "thinning_frequency"
        in: "query"
        description: "Frequency of the noise that thins forests, in cycles per cell. Presets: continents 0.07, overmap 0.07, archipelago 0.07, realms 0.07, island 0.07."
        schema: {"type": "number", "minimum": 0.001, "maximum": 0.08}
      - name: "thinning_octaves"
        in: "query"
        description: "Octaves of the thinning noise. From a frequency of 0.063 up, all but the first are too fine to show. Presets: continents 6, overmap 6, archipelago 6, realms 6, island 6."
        schema: {"type": "integer", "minimum": 1, "maximum": 8}
      - name: "thinning_power"
        in: "query"
        description: "The power to which the thinning noise is raised. Presets: continents 3, overmap 3, archipelago 3, realms 3, island 3."
        schema: {"type": "integer", "minimum": 1, "maximum": 6}
      - name: "forest_threshold"
        in: "query"
        description: "A cell is forest where its value is above this. The value is the forest noise, less half the thinning, plus a bias. Presets: continents 0.25, overmap 0.25, archipelago 0.25, realms 0.25, island 0.25."
        schema: {"type": "number", "minimum": 0.0, "maximum": 2.0}
      - name: "thick_forest_threshold"
        in: "query"
        description: "A forest is thick where its value is above this. Presets: continents 0.4, overmap 0.3, archipelago 0.4, realms 0.4, island 0.4."
        schema: {"type": "number", "minimum": 0.0, "maximum": 2.0}
      - name: "forest_north"
        in: "query"
        description: "How much denser forests grow with each chunk north of the origin. Presets: continents 0.0, overmap 0.04, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.2}
      - name: "forest_east"
        in: "query"
        description: "How much denser forests grow with each chunk to the east. Presets: continents 0.0, overmap 0.0, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.2}
      - name: "forest_south"
        in: "query"
        description: "How much denser forests grow with each chunk to the south. Presets: continents 0.0, overmap 0.0, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.2}
      - name: "forest_west"
        in: "query"
        description: "How much denser forests grow with each chunk to the west. Presets: continents 0.0, overmap 0.02, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.2}
      - name: "forest_bias_max"
        in: "query"
        description: "The most that those four directions can add to a forest's value. Presets: continents 0.145, overmap 0.145, archipelago 0.145, realms 0.145, island 0.145."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.5}
      - name: "swamp_frequency"
        in: "query"
        description: "Frequency of the flood noise, in cycles per cell. Lower gives larger swamps. Presets: continents 0.05, overmap 0.05, archipelago 0.05, realms 0.05, island 0.05."
        schema: {"type": "number", "minimum": 0.001, "maximum": 0.125}
      - name: "swamp_octaves"
        in: "query"
        description: "Octaves of the flood noise. Presets: continents 4, overmap 4, archipelago 4, realms 4, island 4."
        schema: {"type": "integer", "minimum": 1, "maximum": 8}
      - name: "swamp_power"
        in: "query"
        description: "The power to which the flood noise is raised. Presets: continents 2, overmap 2, archipelago 2, realms 2, island 2."
        schema: {"type": "integer", "minimum": 1, "maximum": 6}
      - name: "swamp_threshold"
        in: "query"
        description: "A forest is swamp where the flood noise is above this. Presets: continents 0.75, overmap 0.55, archipelago 0.75, realms 0.75, island 0.75."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "flood_threshold"
        in: "query"
        description: "Takes the place of swamp_threshold where rivers flood most. Presets: continents 0.3, overmap 0.2, archipelago 0.3, realms 0.3, island 0.3."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "flood_radius_min"
        in: "query"
        description: "The least distance that a river floods, in cells. Presets: continents 3, overmap 3, archipelago 3, realms 3, island 3."
        schema: {"type": "integer", "minimum": 0, "maximum": 32}
      - name: "flood_radius_max"
        in: "query"
        description: "The greatest distance that a river floods, in cells. Presets: continents 15, overmap 15, archipelago 15, realms 15, island 15."
        schema: {"type": "integer", "minimum": 0, "maximum": 32}
      - name: "city_spacing"
        in: "query"
        description: "Cells between the places where a city may stand. Presets: continents 193, overmap 47, archipelago 151, realms 181, island 181."
        schema: {"type": "integer", "minimum": 32, "maximum": 400}
      - name: "city_density"
        in: "query"
        description: "The share of those places that have one, where the land allows. 0 leaves only the city at the origin. Presets: continents 0.7, overmap 0.91, archipelago 0.7, realms 0.7, island 0.7."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "city_size_min"
        in: "query"
        description: "The size of the smallest cities, where they have the room. Presets: continents 3, overmap 3, archipelago 3, realms 8, island 8."
        schema: {"type": "integer", "minimum": 3, "maximum": 40}
      - name: "city_size_max"
        in: "query"
        description: "The size of the largest cities where urbanity is 0, if city_spacing leaves the room. Presets: continents 24, overmap 12, archipelago 16, realms 40, island 40."
        schema: {"type": "integer", "minimum": 3, "maximum": 40}
      - name: "city_north"
        in: "query"
        description: "How much urbanity rises with each chunk north of the origin, and falls to the south. Higher urbanity gives more and larger cities. Presets: continents 0.0, overmap 0.0, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.5}
      - name: "city_east"
        in: "query"
        description: "How much urbanity rises with each chunk to the east. Presets: continents 0.0, overmap 0.06, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.5}
      - name: "city_south"
        in: "query"
        description: "How much urbanity rises with each chunk to the south. Presets: continents 0.0, overmap 0.03, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.5}
      - name: "city_west"
        in: "query"
        description: "How much urbanity rises with each chunk to the west. Presets: continents 0.0, overmap 0.0, archipelago 0.0, realms 0.0, island 0.0."
        schema: {"type": "number", "minimum": 0.0, "maximum": 0.5}
      - name: "urbanity_max"
        in: "query"
        description: "The most that those four directions can add to urbanity, or take from it. Presets: continents 0.5, overmap 0.5, archipelago 0.5, realms 0.5, island 0.5."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "block_size"
        in: "query"
        description: "The least distance between forks in a street, in cells. Presets: continents 4, overmap 4, archipelago 4, realms 4, island 4."
        schema: {"type": "integer", "minimum": 3, "maximum": 12}
      - name: "building_share"
        in: "query"
        description: "The share of lots beside a street that are built on. Presets: continents 0.75, overmap 0.75, archipelago 0.75, realms 0.75, island 0.75."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      - name: "shop_radius"
        in: "query"
        description: "Shops fill the centre out to this percentage of a city's size. Presets: continents 30, overmap 30, archipelago 30, realms 30, island 30."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "shop_spread"
        in: "query"
        description: "The standard deviation by which shops stray beyond it. Presets: continents 50, overmap 50, archipelago 50, realms 50, island 50."
        schema: {"type": "integer", "minimum": 0, "maximum": 200}
      - name: "park_radius"
        in: "query"
        description: "The same radius for parks, on lots that shops leave. Presets: continents 20, overmap 20, archipelago 20, realms 20, island 20."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "park_spread"
        in: "query"
        description: "The standard deviation by which parks stray beyond it. Presets: continents 80, overmap 80, archipelago 80, realms 80, island 80."
        schema: {"type": "integer", "minimum": 0, "maximum": 200}
      - name: "roads"
        in: "query"
        description: "Whether roads join cities. Presets: continents true, overmap true, archipelago true, realms true, island true."
        schema: {"type": "boolean"}
      - name: "trails"
        in: "query"
        description: "Whether trails run through great woods and out to sites. Presets: continents true, overmap true, archipelago true, realms true, island true."
        schema: {"type": "boolean"}
      - name: "site_density"
        in: "query"
        description: "The share of places, about 113 cells apart, that have a site. Presets: continents 0.2, overmap 0.1, archipelago 0.2, realms 0.2, island 0.2."
        schema: {"type": "number", "minimum": 0.0, "maximum": 1.0}
      # end of generated
    get:
      operationId: getChunk
      tags: [world]
      summary: A chunk of the world
      description: >-
        180x180 cells from cell (180x, 180y).
      parameters:
        # generated: route chunk
        - name: "x"
          in: "path"
          required: true
          description: "The chunk's column; it grows eastward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "y"
          in: "path"
          required: true
          description: "The chunk's row; it grows southward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "format"
          in: "query"
          description: "The format of a path with no suffix. Without it, the Accept header chooses."
          schema: {"type": "string", "enum": ["json", "png", "txt", "bin", "tmj", "tmx", "zip"]}
        - name: "include"
          in: "query"
          explode: false
          description: "Extra arrays, in json and bin."
          schema: {"type": "array", "items": {"type": "string", "enum": ["autotile", "elevation", "temperature", "moisture", "province"]}}
        - name: "style"
          in: "query"
          description: "How a PNG is drawn."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites"], "default": "flat"}
        - name: "scale"
          in: "query"
          description: "Pixels a cell in a PNG. Sprites are drawn for 16."
          schema: {"type": "integer", "minimum": 1, "maximum": 128, "default": 1}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  # generated: chunk suffixes
  /chunk/{x}/{y}.json:
    parameters: *worldSettings
    get:
      operationId: getChunkJson
      tags: [world]
      summary: The same as .json
      parameters: &chunkJsonParameters
        - name: "x"
          in: "path"
          required: true
          description: "The chunk's column; it grows eastward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "y"
          in: "path"
          required: true
          description: "The chunk's row; it grows southward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "include"
          in: "query"
          explode: false
          description: "Extra arrays, in json and bin."
          schema: {"type": "array", "items": {"type": "string", "enum": ["autotile", "elevation", "temperature", "moisture", "province"]}}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /chunk/{x}/{y}.png:
    parameters: *worldSettings
    get:
      operationId: getChunkPng
      tags: [world]
      summary: The same as .png
      parameters: &chunkPngParameters
        - name: "x"
          in: "path"
          required: true
          description: "The chunk's column; it grows eastward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "y"
          in: "path"
          required: true
          description: "The chunk's row; it grows southward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "style"
          in: "query"
          description: "How a PNG is drawn."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites"], "default": "flat"}
        - name: "scale"
          in: "query"
          description: "Pixels a cell in a PNG. Sprites are drawn for 16."
          schema: {"type": "integer", "minimum": 1, "maximum": 128, "default": 1}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/Png"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /chunk/{x}/{y}.txt:
    parameters: *worldSettings
    get:
      operationId: getChunkTxt
      tags: [world]
      summary: The same as .txt
      parameters: &chunkTxtParameters
        - name: "x"
          in: "path"
          required: true
          description: "The chunk's column; it grows eastward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "y"
          in: "path"
          required: true
          description: "The chunk's row; it grows southward."
          schema: {"type": "integer", "minimum": -2147483648, "maximum": 2147483647}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/Txt"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /chunk/{x}/{y}.bin:
    parameters: *worldSettings
    get:
      operationId: getChunkBin
      tags: [world]
      summary: The same as .bin
      parameters: *chunkJsonParameters
      responses:
        "200": {$ref: "#/components/responses/Bin"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /chunk/{x}/{y}.tmj:
    parameters: *worldSettings
    get:
      operationId: getChunkTmj
      tags: [world]
      summary: The same as .tmj
      parameters: *chunkTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Tmj"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /chunk/{x}/{y}.tmx:
    parameters: *worldSettings
    get:
      operationId: getChunkTmx
      tags: [world]
      summary: The same as .tmx
      parameters: *chunkTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Tmx"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /chunk/{x}/{y}.zip:
    parameters: *worldSettings
    get:
      operationId: getChunkZip
      tags: [world]
      summary: The same as .zip
      parameters: *chunkTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Zip"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  # end of generated

  /area:
    parameters: *worldSettings
    get:
      operationId: getArea
      tags: [world]
      summary: Any window of the world
      parameters:
        # generated: route area
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across: at most 2048, but for a heightmap or an overview."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down, with the same limits."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "format"
          in: "query"
          description: "The format of a path with no suffix. Without it, the Accept header chooses."
          schema: {"type": "string", "enum": ["json", "png", "txt", "bin", "tmj", "tmx", "zip"]}
        - name: "include"
          in: "query"
          explode: false
          description: "Extra arrays, in json and bin."
          schema: {"type": "array", "items": {"type": "string", "enum": ["autotile", "elevation", "temperature", "moisture", "province"]}}
        - name: "style"
          in: "query"
          description: "How a PNG is drawn. height is a 16-bit heightmap, up to 4097 pixels a side."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites", "height"], "default": "flat"}
        - name: "zoom"
          in: "query"
          description: "Below 14, a PNG is an overview at the scale of those web tiles, in relief by default, and up to 4096 pixels a side."
          schema: {"type": "integer", "minimum": 0, "maximum": 14, "default": 14}
        - name: "scale"
          in: "query"
          description: "Pixels a cell in a PNG. Sprites are drawn for 16."
          schema: {"type": "integer", "minimum": 1, "maximum": 128, "default": 1}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  # generated: area suffixes
  /area.json:
    parameters: *worldSettings
    get:
      operationId: getAreaJson
      tags: [world]
      summary: The same as .json
      parameters: &areaJsonParameters
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across: at most 2048, but for a heightmap or an overview."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down, with the same limits."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "include"
          in: "query"
          explode: false
          description: "Extra arrays, in json and bin."
          schema: {"type": "array", "items": {"type": "string", "enum": ["autotile", "elevation", "temperature", "moisture", "province"]}}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /area.png:
    parameters: *worldSettings
    get:
      operationId: getAreaPng
      tags: [world]
      summary: The same as .png
      parameters: &areaPngParameters
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across: at most 2048, but for a heightmap or an overview."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down, with the same limits."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "style"
          in: "query"
          description: "How a PNG is drawn. height is a 16-bit heightmap, up to 4097 pixels a side."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites", "height"], "default": "flat"}
        - name: "zoom"
          in: "query"
          description: "Below 14, a PNG is an overview at the scale of those web tiles, in relief by default, and up to 4096 pixels a side."
          schema: {"type": "integer", "minimum": 0, "maximum": 14, "default": 14}
        - name: "scale"
          in: "query"
          description: "Pixels a cell in a PNG. Sprites are drawn for 16."
          schema: {"type": "integer", "minimum": 1, "maximum": 128, "default": 1}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/Png"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /area.txt:
    parameters: *worldSettings
    get:
      operationId: getAreaTxt
      tags: [world]
      summary: The same as .txt
      parameters: &areaTxtParameters
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across: at most 2048, but for a heightmap or an overview."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down, with the same limits."
          schema: {"type": "integer", "minimum": 1, "maximum": 4194304}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/Txt"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /area.bin:
    parameters: *worldSettings
    get:
      operationId: getAreaBin
      tags: [world]
      summary: The same as .bin
      parameters: *areaJsonParameters
      responses:
        "200": {$ref: "#/components/responses/Bin"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /area.tmj:
    parameters: *worldSettings
    get:
      operationId: getAreaTmj
      tags: [world]
      summary: The same as .tmj
      parameters: *areaTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Tmj"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /area.tmx:
    parameters: *worldSettings
    get:
      operationId: getAreaTmx
      tags: [world]
      summary: The same as .tmx
      parameters: *areaTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Tmx"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  /area.zip:
    parameters: *worldSettings
    get:
      operationId: getAreaZip
      tags: [world]
      summary: The same as .zip
      parameters: *areaTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Zip"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Busy"}
  # end of generated

  /places:
    parameters: *worldSettings
    get:
      operationId: getPlaces
      tags: [world]
      summary: The named things in a window
      parameters:
        # generated: route places
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across."
          schema: {"type": "integer", "minimum": 1, "maximum": 16384}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down."
          schema: {"type": "integer", "minimum": 1, "maximum": 16384}
        - name: "kind"
          in: "query"
          description: "What to list, comma-separated: city, site, landmark, a rank of city, a kind of site, landmark or region, or all. Without it, cities, sites and landmarks."
          schema: {"type": "string"}
        - name: "q"
          in: "query"
          description: "The start of a name, in any letter case and with or without accents."
          schema: {"type": "string"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The cities, then the sites, then any others.
          headers: &cachingHeaders
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Places"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /at:
    parameters: *worldSettings
    get:
      operationId: getCell
      tags: [world]
      summary: All that is known of one cell
      parameters:
        # generated: route at
        - name: "x"
          in: "query"
          description: "The cell's column."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The cell's row."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The cell, and what it lies in.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Cell"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /nearest:
    parameters: *worldSettings
    get:
      operationId: getNearest
      tags: [world]
      summary: The nearest things of one kind
      description: >-
        For a terrain, each place is a cell that has it. That cell is exactly the nearest within 512 cells, and roughly the nearest beyond.
      parameters:
        # generated: route nearest
        - name: "kind"
          in: "query"
          required: true
          description: "What to look for: city, site, landmark, a rank of city, or any terrain or kind of site, landmark, building or scatter in the world's pack."
          schema: {"type": "string", "examples": ["field", "sea", "beach", "river", "lake", "lake_shore", "forest", "thick_forest", "swamp", "road", "house", "shop", "park", "hills", "mountain", "snow", "desert", "tundra", "bridge", "trail", "site", "city"]}
        - name: "x"
          in: "query"
          description: "The column to search from, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The row to search from, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "limit"
          in: "query"
          description: "The most places to return."
          schema: {"type": "integer", "minimum": 1, "maximum": 100, "default": 1}
        - name: "min_distance"
          in: "query"
          description: "Leaves out what is nearer than this many cells."
          schema: {"type": "integer", "minimum": 0, "maximum": 2097152, "default": 0}
        - name: "radius"
          in: "query"
          description: "How far to look, in cells; 0 for as far as the kind allows."
          schema: {"type": "integer", "minimum": 0, "maximum": 2097152, "default": 0}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The places found, nearest first; perhaps none.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Nearest"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /roads:
    parameters: *worldSettings
    get:
      operationId: getRoads
      tags: [world]
      summary: The roads and trails that touch a window
      description: >-
        Each is given whole, from end to end, and its cells are those of the map.
      parameters:
        # generated: route roads
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across."
          schema: {"type": "integer", "minimum": 1, "maximum": 2048}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down."
          schema: {"type": "integer", "minimum": 1, "maximum": 2048}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The roads and trails.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Roads"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /route:
    parameters: *worldSettings
    get:
      operationId: getRoute
      tags: [world]
      summary: A walk from one cell to another
      description: >-
        It keeps to roads and trails where they help, and crosses open ground where they do not. A 422 says that an end
        is not walkable, or that no way was found.
      parameters:
        # generated: route route
        - name: "from"
          in: "query"
          required: true
          description: "The cell to start from, as X,Y."
          schema: {"type": "string"}
        - name: "to"
          in: "query"
          required: true
          description: "The cell to go to, as X,Y. It is at most 20,000 cells away."
          schema: {"type": "string"}
        - name: "mode"
          in: "query"
          description: "`direct` counts roads as open ground, and goes at most 2,000 cells."
          schema: {"type": "string", "enum": ["roads", "direct"], "default": "roads"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The route.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Route"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}

  /route.geojson:
    parameters: *worldSettings
    get:
      operationId: getRouteGeoJson
      tags: [world]
      summary: A route as GeoJSON
      description: >-
        One LineString with `length` and `cost`, then a Point for each place on it.
      parameters:
        # generated: route route_geojson
        - name: "from"
          in: "query"
          required: true
          description: "The cell to start from, as X,Y."
          schema: {"type": "string"}
        - name: "to"
          in: "query"
          required: true
          description: "The cell to go to, as X,Y. It is at most 20,000 cells away."
          schema: {"type": "string"}
        - name: "mode"
          in: "query"
          description: "`direct` counts roads as open ground, and goes at most 2,000 cells."
          schema: {"type": "string", "enum": ["roads", "direct"], "default": "roads"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The route.
          headers: *cachingHeaders
          content:
            application/geo+json:
              schema: {$ref: "#/components/schemas/FeatureCollection"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}

  /dungeon:
    parameters: &algorithmParameters
      # generated: algorithm parameters
      - name: "width"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, islands: Cells across. Default 80. For wfc: Cells across. Default 80. For building: Cells across, with one outside the wall on each side. Default 21."
        schema: {"anyOf": [{"type": "integer", "minimum": 16, "maximum": 2048}, {"type": "integer", "minimum": 16, "maximum": 256}, {"type": "integer", "minimum": 8, "maximum": 64}]}
      - name: "height"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, islands: Cells down. Default 50. For wfc: Cells down. Default 50. For building: Cells down, with one outside the wall on each side. Default 16."
        schema: {"anyOf": [{"type": "integer", "minimum": 16, "maximum": 2048}, {"type": "integer", "minimum": 16, "maximum": 256}, {"type": "integer", "minimum": 8, "maximum": 64}]}
      - name: "floor"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, islands, wfc: Which floor of the dungeon. Its start is where the floor above has its exit. Default 1. For walk, tree, fixed, jigsaw, graph, building: Which floor to make. Each is a new level. Default 1."
        schema: {"type": "integer", "minimum": 1, "maximum": 2147483647}
      - name: "min_room"
        in: "query"
        description: "For rooms, bsp, digger: Shortest side of a room's floor. Default 4. For walk: Shortest side of a room's floor. Default 5."
        schema: {"type": "integer", "minimum": 3, "maximum": 40}
      - name: "max_room"
        in: "query"
        description: "For rooms, walk: Longest side of a room's floor. Default 11. For bsp: Longest side of a room's floor. Default 12. For digger: Longest side of a room's floor. Default 9."
        schema: {"type": "integer", "minimum": 3, "maximum": 40}
      - name: "density"
        in: "query"
        description: "For rooms: Percent of the level that rooms cover, as far as they fit. Default 27. For islands: Percent of the level that prefabs cover, as far as they fit. Default 45."
        schema: {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 60}, {"type": "integer", "minimum": 0, "maximum": 60}]}
      - name: "winding"
        in: "query"
        description: "For rooms: How readily corridors turn, in percent. Default 30. For maze: How readily passages turn, in percent. Default 80."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "loops"
        in: "query"
        description: "For rooms: Percent of the spare ways into a room that are opened. Default 25. For bsp: Percent of the spare crossings between parts that are dug. Default 30. For digger: Percent of rooms that try to break through to a neighbour. Default 30."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "dead_ends"
        in: "query"
        description: "For rooms: Percent chance, at each step, that trimming a dead end stops. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "vaults"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, wfc: Prefabs from the pack to mix into the level. Default 0. For graph: Vaults from the pack to add as side rooms. Default 0."
        schema: {"anyOf": [{"type": "integer", "minimum": 0, "maximum": 10000}, {"type": "integer", "minimum": 0, "maximum": 100}]}
      - name: "doors"
        in: "query"
        description: "For rooms, bsp, digger, walk, tree, graph: Percent of room entrances that have a door. Default 100."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "locks"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, islands, wfc: Locked doors, each with its own key. Default 0. For graph: Locked doors in that graph, each with its own key. Default 2."
        schema: {"type": "integer", "minimum": 0, "maximum": 32}
      - name: "secrets"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, islands, wfc, graph: Secret doors, to closets and short cuts. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 10000}
      - name: "shapes"
        in: "query"
        description: "For rooms, bsp, digger, walk: Percent of rooms that are round, crossed, L-shaped, pillared or cave-like. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "decor"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, jigsaw, islands, wfc, graph: How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "treasure"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, jigsaw, islands, wfc, graph: Treasures in all. 0 leaves only what prefabs bring. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100000}
      - name: "monsters"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, jigsaw, islands, wfc, graph: Monsters in all. 0 leaves only what prefabs bring. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100000}
      - name: "traps"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, jigsaw, islands, wfc, graph: Traps in all. 0 leaves only what prefabs bring. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100000}
      - name: "corridor_width"
        in: "query"
        description: "For rooms, bsp, digger, maze, walk, tree, graph: Cells across a corridor or a door. Rooms grow to fit. Default 1."
        schema: {"type": "integer", "minimum": 1, "maximum": 5}
      - name: "floors"
        in: "query"
        description: "For rooms, bsp, digger, cave, drunkard, maze, walk, tree, fixed, jigsaw, islands, wfc, graph, building: How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 2147483647}
      - name: "leaf"
        in: "query"
        description: "For bsp: Shortest side of a part, which grows to hold min_room and its walls. Default 8."
        schema: {"type": "integer", "minimum": 6, "maximum": 128}
      - name: "fill"
        in: "query"
        description: "For digger: Percent of the level to dig, as far as rooms fit. Default 36. For cave: Percent of rock before smoothing. Default 48. For drunkard: Percent of the level to dig. Default 40."
        schema: {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 60}, {"type": "integer", "minimum": 30, "maximum": 55}, {"type": "integer", "minimum": 20, "maximum": 70}]}
      - name: "max_corridor"
        in: "query"
        description: "For digger: Longest straight stretch of corridor. Default 9."
        schema: {"type": "integer", "minimum": 1, "maximum": 40}
      - name: "smoothing"
        in: "query"
        description: "For cave: Rounds of smoothing by the automaton. Default 4."
        schema: {"type": "integer", "minimum": 0, "maximum": 10}
      - name: "min_pocket"
        in: "query"
        description: "For cave: Smaller caverns are filled in; the rest are joined. Default 12. For wfc: Smaller pockets are filled in; the rest are joined. Default 6."
        schema: {"type": "integer", "minimum": 1, "maximum": 1000}
      - name: "spacing"
        in: "query"
        description: "For drunkard: Cells between the walkers' homes, and so between caverns. Default 18."
        schema: {"type": "integer", "minimum": 14, "maximum": 64}
      - name: "momentum"
        in: "query"
        description: "For drunkard: Percent of steps that keep the direction of the last. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 90}
      - name: "braid"
        in: "query"
        description: "For maze: Percent of dead ends opened into loops. 0 is a perfect maze. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 100}
      - name: "rooms"
        in: "query"
        description: "For walk: How many rooms. Default 10. For graph: Rooms in the graph that is drawn when none is given. Default 14."
        schema: {"anyOf": [{"type": "integer", "minimum": 2, "maximum": 1000}, {"type": "integer", "minimum": 6, "maximum": 500}]}
      - name: "corridor"
        in: "query"
        description: "For walk: Shortest corridor, counting its two doors. Default 3. For tree: Least cells between two rooms' walls. Default 3."
        schema: {"anyOf": [{"type": "integer", "minimum": 3, "maximum": 16}, {"type": "integer", "minimum": 1, "maximum": 16}]}
      - name: "grid"
        in: "query"
        description: "For tree: Slots along each side of the board. Default 5."
        schema: {"type": "integer", "minimum": 3, "maximum": 31}
      - name: "depth"
        in: "query"
        description: "For tree: Rooms between the start room and the exit room. Default 3."
        schema: {"type": "integer", "minimum": 1, "maximum": 200}
      - name: "columns"
        in: "query"
        description: "For jigsaw: Pieces across. Default 3."
        schema: {"type": "integer", "minimum": 1, "maximum": 256}
      - name: "rows"
        in: "query"
        description: "For jigsaw: Pieces down. Default 3."
        schema: {"type": "integer", "minimum": 1, "maximum": 256}
      - name: "sample"
        in: "query"
        description: "For wfc: Which of the pack's prefabs to imitate, from 1. 0 leaves it to the seed. Default 0."
        schema: {"type": "integer", "minimum": 0, "maximum": 4096}
      - name: "pattern"
        in: "query"
        description: "For wfc: Side of the squares taken from the sample: N. Default 3."
        schema: {"type": "integer", "minimum": 2, "maximum": 4}
      - name: "symmetry"
        in: "query"
        description: "For wfc: Flips and turns of the sample to use: 1 as drawn, 2 also mirrored, 8 all. Default 8."
        schema: {"type": "integer", "minimum": 1, "maximum": 8}
      - name: "wrap"
        in: "query"
        description: "For wfc: Whether the sample wraps round at its edges. Default true."
        schema: {"type": "boolean"}
      - name: "facing"
        in: "query"
        description: "For building: The side that has the front door. Default \"s\"."
        schema: {"type": "string", "enum": ["n", "e", "s", "w"]}
      # end of generated
    get:
      operationId: getDungeon
      tags: [dungeons]
      summary: A level
      parameters:
        # generated: route dungeon
        - name: "algo"
          in: "query"
          description: "The algorithm, which has parameters of its own."
          schema: {"type": "string", "enum": ["rooms", "bsp", "digger", "cave", "drunkard", "maze", "walk", "tree", "fixed", "jigsaw", "islands", "wfc", "graph", "building"], "default": "rooms"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "pack"
          in: "query"
          description: "Where prefabs, vaults, rules and art come from. Without it, the algorithm's own pack."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "kind"
          in: "query"
          description: "For algo=building, one of the pack's floor plans. Without it, the first."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "flow"
          in: "query"
          description: "For algo=graph, the name of one of the pack's graphs."
          schema: {"type": "string"}
        - name: "format"
          in: "query"
          description: "The format of a path with no suffix. Without it, the Accept header chooses."
          schema: {"type": "string", "enum": ["json", "png", "txt", "bin", "tmj", "tmx", "zip", "dd2vtt"]}
        - name: "include"
          in: "query"
          explode: false
          description: "Extra arrays, in json and bin."
          schema: {"type": "array", "items": {"type": "string", "enum": ["autotile"]}}
        - name: "style"
          in: "query"
          description: "How a PNG is drawn."
          schema: {"type": "string", "enum": ["flat", "sprites"], "default": "flat"}
        - name: "scale"
          in: "query"
          description: "Pixels a cell in a PNG. Without it, 8 for flat and 16 for sprites, or what fits."
          schema: {"type": "integer", "minimum": 1, "maximum": 128}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/DungeonMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeon
      tags: [dungeons]
      summary: A level from your own pack or rules
      description: >-
        The body's members are read together with any parameters in the query.
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/DungeonMap"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}

  # generated: dungeon suffixes
  /dungeon.json:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonJson
      tags: [dungeons]
      summary: The same as .json
      parameters: &dungeonJsonParameters
        - name: "algo"
          in: "query"
          description: "The algorithm, which has parameters of its own."
          schema: {"type": "string", "enum": ["rooms", "bsp", "digger", "cave", "drunkard", "maze", "walk", "tree", "fixed", "jigsaw", "islands", "wfc", "graph", "building"], "default": "rooms"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "pack"
          in: "query"
          description: "Where prefabs, vaults, rules and art come from. Without it, the algorithm's own pack."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "kind"
          in: "query"
          description: "For algo=building, one of the pack's floor plans. Without it, the first."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "flow"
          in: "query"
          description: "For algo=graph, the name of one of the pack's graphs."
          schema: {"type": "string"}
        - name: "include"
          in: "query"
          explode: false
          description: "Extra arrays, in json and bin."
          schema: {"type": "array", "items": {"type": "string", "enum": ["autotile"]}}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/DungeonMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonJson
      tags: [dungeons]
      summary: The same as .json
      parameters: *dungeonJsonParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/DungeonMap"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.png:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonPng
      tags: [dungeons]
      summary: The same as .png
      parameters: &dungeonPngParameters
        - name: "algo"
          in: "query"
          description: "The algorithm, which has parameters of its own."
          schema: {"type": "string", "enum": ["rooms", "bsp", "digger", "cave", "drunkard", "maze", "walk", "tree", "fixed", "jigsaw", "islands", "wfc", "graph", "building"], "default": "rooms"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "pack"
          in: "query"
          description: "Where prefabs, vaults, rules and art come from. Without it, the algorithm's own pack."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "kind"
          in: "query"
          description: "For algo=building, one of the pack's floor plans. Without it, the first."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "flow"
          in: "query"
          description: "For algo=graph, the name of one of the pack's graphs."
          schema: {"type": "string"}
        - name: "style"
          in: "query"
          description: "How a PNG is drawn."
          schema: {"type": "string", "enum": ["flat", "sprites"], "default": "flat"}
        - name: "scale"
          in: "query"
          description: "Pixels a cell in a PNG. Without it, 8 for flat and 16 for sprites, or what fits."
          schema: {"type": "integer", "minimum": 1, "maximum": 128}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/Png"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonPng
      tags: [dungeons]
      summary: The same as .png
      parameters: *dungeonPngParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Png"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.txt:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonTxt
      tags: [dungeons]
      summary: The same as .txt
      parameters: &dungeonTxtParameters
        - name: "algo"
          in: "query"
          description: "The algorithm, which has parameters of its own."
          schema: {"type": "string", "enum": ["rooms", "bsp", "digger", "cave", "drunkard", "maze", "walk", "tree", "fixed", "jigsaw", "islands", "wfc", "graph", "building"], "default": "rooms"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "pack"
          in: "query"
          description: "Where prefabs, vaults, rules and art come from. Without it, the algorithm's own pack."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "kind"
          in: "query"
          description: "For algo=building, one of the pack's floor plans. Without it, the first."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "flow"
          in: "query"
          description: "For algo=graph, the name of one of the pack's graphs."
          schema: {"type": "string"}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
      responses:
        "200": {$ref: "#/components/responses/Txt"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonTxt
      tags: [dungeons]
      summary: The same as .txt
      parameters: *dungeonTxtParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Txt"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.bin:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonBin
      tags: [dungeons]
      summary: The same as .bin
      parameters: *dungeonJsonParameters
      responses:
        "200": {$ref: "#/components/responses/Bin"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonBin
      tags: [dungeons]
      summary: The same as .bin
      parameters: *dungeonJsonParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Bin"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.tmj:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonTmj
      tags: [dungeons]
      summary: The same as .tmj
      parameters: *dungeonTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Tmj"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonTmj
      tags: [dungeons]
      summary: The same as .tmj
      parameters: *dungeonTxtParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Tmj"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.tmx:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonTmx
      tags: [dungeons]
      summary: The same as .tmx
      parameters: *dungeonTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Tmx"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonTmx
      tags: [dungeons]
      summary: The same as .tmx
      parameters: *dungeonTxtParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Tmx"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.zip:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonZip
      tags: [dungeons]
      summary: The same as .zip
      parameters: *dungeonTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Zip"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonZip
      tags: [dungeons]
      summary: The same as .zip
      parameters: *dungeonTxtParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Zip"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  /dungeon.dd2vtt:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonDd2Vtt
      tags: [dungeons]
      summary: The same as .dd2vtt
      parameters: *dungeonTxtParameters
      responses:
        "200": {$ref: "#/components/responses/Dd2Vtt"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonDd2Vtt
      tags: [dungeons]
      summary: The same as .dd2vtt
      parameters: *dungeonTxtParameters
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/Dd2Vtt"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
  # end of generated

  /tiles/{z}/{x}/{y}.png:
    parameters: *worldSettings
    get:
      operationId: getTile
      tags: [web maps]
      summary: A tile of 256x256 pixels
      description: >-
        A tile spans 2^(22-z) cells from cell x * span - 2^21, and likewise for y, so cell (0, 0) is at
        longitude 0, latitude 0.
      parameters:
        # generated: route tiles
        - name: "z"
          in: "path"
          required: true
          description: "The zoom. 14 is a pixel a cell."
          schema: {"type": "integer", "minimum": 0, "maximum": 18}
        - name: "x"
          in: "path"
          required: true
          description: "The tile's column from the west, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "y"
          in: "path"
          required: true
          description: "The tile's row from the north, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "style"
          in: "query"
          description: "How tiles are drawn. auto is relief up to zoom 15 and sprites from 16. Up to zoom 14 a cell has no room for a sprite, and sprites means relief. land is relief with no roads or cities. political, parchment and dark lie under those themes, and terrarium holds heights."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites", "auto", "land", "political", "parchment", "dark", "terrarium"], "default": "auto"}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The tile.
          headers: *cachingHeaders
          content:
            image/png:
              schema: {type: string, format: binary}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /tiles/{z}/{x}/{y}@2x.png:
    parameters: *worldSettings
    get:
      operationId: getDenseTile
      tags: [web maps]
      summary: A tile of 512x512 pixels, with twice the detail
      parameters:
        # generated: route dense_tiles
        - name: "z"
          in: "path"
          required: true
          description: "The zoom. 14 is a pixel a cell."
          schema: {"type": "integer", "minimum": 0, "maximum": 18}
        - name: "x"
          in: "path"
          required: true
          description: "The tile's column from the west, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "y"
          in: "path"
          required: true
          description: "The tile's row from the north, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "style"
          in: "query"
          description: "How tiles are drawn. auto is relief up to zoom 15 and sprites from 16. Up to zoom 14 a cell has no room for a sprite, and sprites means relief. land is relief with no roads or cities. political, parchment and dark lie under those themes, and terrarium holds heights."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites", "auto", "land", "political", "parchment", "dark", "terrarium"], "default": "auto"}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: The tile.
          headers: *cachingHeaders
          content:
            image/png:
              schema: {type: string, format: binary}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /tiles/{z}/{x}/{y}.mvt:
    parameters: *worldSettings
    get:
      operationId: getVectorTile
      tags: [web maps]
      summary: A vector tile
      parameters:
        # generated: route vector_tiles
        - name: "z"
          in: "path"
          required: true
          description: "The zoom. 14 is a pixel a cell."
          schema: {"type": "integer", "minimum": 0, "maximum": 18}
        - name: "x"
          in: "path"
          required: true
          description: "The tile's column from the west, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "y"
          in: "path"
          required: true
          description: "The tile's row from the north, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: A Mapbox Vector Tile. An empty one has one layer with no features.
          headers: *cachingHeaders
          content:
            application/vnd.mapbox-vector-tile:
              schema: {type: string, format: binary}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /tiles/{z}/{x}/{y}.geojson:
    parameters: *worldSettings
    get:
      operationId: getTileFeatures
      tags: [web maps]
      summary: The features of a vector tile, as GeoJSON
      parameters:
        # generated: route geojson_tiles
        - name: "z"
          in: "path"
          required: true
          description: "The zoom. 14 is a pixel a cell."
          schema: {"type": "integer", "minimum": 0, "maximum": 18}
        - name: "x"
          in: "path"
          required: true
          description: "The tile's column from the west, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "y"
          in: "path"
          required: true
          description: "The tile's row from the north, below 2^z."
          schema: {"type": "integer", "minimum": 0, "maximum": 262143}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: What the vector tile holds.
          headers: *cachingHeaders
          content:
            application/geo+json:
              schema: {$ref: "#/components/schemas/FeatureCollection"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /area.geojson:
    parameters: *worldSettings
    get:
      operationId: getAreaFeatures
      tags: [web maps]
      summary: The features of a window, in longitude and latitude
      parameters:
        # generated: route area_geojson
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across."
          schema: {"type": "integer", "minimum": 1, "maximum": 2048}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down."
          schema: {"type": "integer", "minimum": 1, "maximum": 2048}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: What the vector tiles of zoom 14 hold there.
          headers: *cachingHeaders
          content:
            application/geo+json:
              schema: {$ref: "#/components/schemas/FeatureCollection"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /places.geojson:
    parameters: *worldSettings
    get:
      operationId: getPlaceFeatures
      tags: [web maps]
      summary: The named things in a window, in longitude and latitude
      parameters:
        # generated: route places_geojson
        - name: "x"
          in: "query"
          description: "The westmost column, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "y"
          in: "query"
          description: "The northmost row, in cells."
          schema: {"type": "integer", "format": "int64", "minimum": -386547056640, "maximum": 386547056639, "default": 0}
        - name: "width"
          in: "query"
          required: true
          description: "Cells across."
          schema: {"type": "integer", "minimum": 1, "maximum": 16384}
        - name: "height"
          in: "query"
          required: true
          description: "Cells down."
          schema: {"type": "integer", "minimum": 1, "maximum": 16384}
        - name: "kind"
          in: "query"
          description: "What to list, comma-separated: city, site, landmark, a rank of city, a kind of site, landmark or region, or all. Without it, cities, sites and landmarks."
          schema: {"type": "string"}
        - name: "q"
          in: "query"
          description: "The start of a name, in any letter case and with or without accents."
          schema: {"type": "string"}
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: A point for each.
          headers: *cachingHeaders
          content:
            application/geo+json:
              schema: {$ref: "#/components/schemas/FeatureCollection"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /tiles.json:
    parameters: *worldSettings
    get:
      operationId: getTileJson
      tags: [web maps]
      summary: TileJSON 3.0 for a world
      parameters:
        # generated: route tilejson
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "format"
          in: "query"
          description: "Pictures, or vector tiles."
          schema: {"type": "string", "enum": ["png", "mvt"], "default": "png"}
        - name: "style"
          in: "query"
          description: "How tiles are drawn. auto is relief up to zoom 15 and sprites from 16. Up to zoom 14 a cell has no room for a sprite, and sprites means relief. land is relief with no roads or cities. political, parchment and dark lie under those themes, and terrarium holds heights."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites", "auto", "land", "political", "parchment", "dark", "terrarium"], "default": "auto"}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: Its tile URL is absolute and pinned to the world's version.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TileJson"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /style.json:
    parameters: *worldSettings
    get:
      operationId: getStyle
      tags: [web maps]
      summary: A MapLibre style for a world
      parameters:
        # generated: route style
        - name: "seed"
          in: "query"
          description: "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is hashed. Without it, the configured seed."
          schema: {"type": "string"}
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        - name: "generation"
          in: "query"
          description: "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."
          schema: {"type": "integer", "minimum": 1, "maximum": 2}
        - name: "style"
          in: "query"
          description: "How tiles are drawn. auto is relief up to zoom 15 and sprites from 16. Up to zoom 14 a cell has no room for a sprite, and sprites means relief. land is relief with no roads or cities. political, parchment and dark lie under those themes, and terrarium holds heights."
          schema: {"type": "string", "enum": ["flat", "relief", "sprites", "auto", "land", "political", "parchment", "dark", "terrarium"], "default": "auto"}
        - name: "theme"
          in: "query"
          description: "A labelled style on the vector tiles. Without it, the style shows the pictures alone."
          schema: {"type": "string", "enum": ["atlas", "political", "parchment", "dark"]}
        - name: "terrain"
          in: "query"
          description: "Whether the land stands up in three dimensions."
          schema: {"type": "boolean", "default": false}
        - name: "version"
          in: "query"
          description: "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."
          schema: {"type": "string"}
        # end of generated
      responses:
        "200":
          description: One raster layer, or with `theme` a labelled design.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Style"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /tileset.png:
    get:
      operationId: getTileset
      tags: [service]
      summary: The tileset that Tiled maps refer to
      description: >-
        Save it as tileset.png beside a .tmj or .tmx file that was made with the same pack.
      parameters:
        # generated: route tileset
        - name: "pack"
          in: "query"
          description: "The pack whose own art comes first. Without it, only the built-in art."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        # end of generated
      responses:
        "200":
          description: Sprites of 16x16 pixels, or of the pack's tile size.
          content:
            image/png:
              schema: {type: string, format: binary}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "405": {$ref: "#/components/responses/WrongMethod"}

  /algorithms:
    get:
      operationId: getAlgorithms
      tags: [service]
      summary: Every algorithm, setting, preset, pack, format and route
      parameters:
        # generated: route algorithms
        - name: "preset"
          in: "query"
          description: "The settings to start from."
          schema: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "default": "continents"}
        - name: "pack"
          in: "query"
          description: "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."
          schema: {"type": "string", "examples": ["castle", "catacombs", "caverns", "citadel", "cloister", "deeps", "den", "diggings", "factory", "fantasy", "glade", "grove", "howe", "meander", "modern", "palace", "ruins", "samples", "sanctum", "shaft", "spire", "stockade", "underground", "ziggurat"]}
        # end of generated
      responses:
        "200":
          description: Enough to build a form from.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Algorithms"}
        "304": {$ref: "#/components/responses/NotModified"}
        "405": {$ref: "#/components/responses/WrongMethod"}
        "400": {$ref: "#/components/responses/Invalid"}

  /openapi.yaml:
    get:
      operationId: getSpecification
      tags: [service]
      summary: This file
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml: {}
        "304": {$ref: "#/components/responses/NotModified"}
        "405": {$ref: "#/components/responses/WrongMethod"}

  /health:
    get:
      operationId: getHealth
      tags: [service]
      summary: Liveness
      responses:
        "200":
          description: The service is running.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        "405": {$ref: "#/components/responses/WrongMethod"}
        "503": {$ref: "#/components/responses/Busy"}

  /ready:
    get:
      operationId: getReadiness
      tags: [service]
      summary: Readiness
      description: 503 while this replica is stopping, and for two seconds after it has refused an ordinary request.
      responses:
        "200":
          description: The replica is taking ordinary work.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        "405": {$ref: "#/components/responses/WrongMethod"}
        "503": {$ref: "#/components/responses/Busy"}

  /watch:
    get:
      operationId: getWatch
      tags: [service]
      summary: Reloads, and mistakes in the watched files
      responses:
        "200":
          description: The state after the last reload.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Watch"}
        "405": {$ref: "#/components/responses/WrongMethod"}

  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Metrics
      responses:
        "200":
          description: Prometheus text.
          content:
            text/plain:
              schema: {type: string}
        "405": {$ref: "#/components/responses/WrongMethod"}

  /:
    get:
      operationId: getViewer
      tags: [service]
      summary: The viewer
      responses:
        "200":
          description: A page that needs nothing but this service.
          content:
            text/html:
              schema: {type: string}
        "304": {$ref: "#/components/responses/NotModified"}
        "405": {$ref: "#/components/responses/WrongMethod"}

components:
  headers:
    ETag:
      description: For `If-None-Match`.
      schema: {type: string}
    CacheControl:
      description: "`immutable` for a day if the URL carries its `version`, unless a reload of your packs could change the reply. Otherwise it must be revalidated."
      schema: {type: string}

  requestBodies:
    Dungeon:
      content:
        application/json:
          schema: {$ref: "#/components/schemas/DungeonRequest"}
          example: {algo: fixed, seed: 7, pack: {prefabs: [{rows: ["#######", "#@...>#", "#######"]}]}}

  responses:
    WorldMap:
      description: The map. With `format` or `Accept`, it is the reply of the path that has that suffix.
      headers: *cachingHeaders
      content:
        application/json:
          schema: {$ref: "#/components/schemas/WorldMap"}
    DungeonMap:
      description: The level. With `format` or `Accept`, it is the reply of the path that has that suffix.
      headers: *cachingHeaders
      content:
        application/json:
          schema: {$ref: "#/components/schemas/DungeonMap"}
    Png:
      description: A picture.
      headers: *cachingHeaders
      content:
        image/png:
          schema: {type: string, format: binary}
    Txt:
      description: A character for each cell.
      headers: *cachingHeaders
      content:
        text/plain:
          schema: {type: string}
    Bin:
      description: A byte for each cell, and then any arrays that `include` names.
      headers: *cachingHeaders
      content:
        application/octet-stream:
          schema: {type: string, format: binary}
    Tmj:
      description: A Tiled map in JSON.
      headers: *cachingHeaders
      content:
        application/json:
          schema: {$ref: "#/components/schemas/TiledMap"}
    Tmx:
      description: A Tiled map in XML.
      headers: *cachingHeaders
      content:
        application/xml:
          schema: {type: string}
    Zip:
      description: Both Tiled maps and their tileset.
      headers: *cachingHeaders
      content:
        application/zip:
          schema: {type: string, format: binary}
    Dd2Vtt:
      description: Universal VTT.
      headers: *cachingHeaders
      content:
        application/json:
          schema: {$ref: "#/components/schemas/UniversalVtt"}
    NotModified:
      description: The reply matches `If-None-Match`.
    Invalid:
      description: Bad input. `detail` names the parameter, or the line and column, and what is accepted.
      content: &problem
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: No such tile.
      content: *problem
    WrongMethod:
      description: The route does not take this method.
      headers:
        Allow:
          description: The methods that it takes.
          schema: {type: string}
      content: *problem
    Timeout:
      description: The request took too long to arrive.
      content: *problem
    WrongVersion:
      description: The URL's `version` is that of another seed, setting or pack.
      content: *problem
    TooLarge:
      description: The body, or something in it, is past a limit.
      content: *problem
    Impossible:
      description: The input is valid, but no level can be built from it. `detail` names the constraint.
      content: *problem
    Busy:
      description: The queue is full, or the service is stopping.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content: *problem

  schemas:
    Problem:
      description: RFC 9457.
      type: object
      required: [title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}

    Seed:
      description: The seed in effect, as a string because JavaScript rounds large integers.
      type: string
    Version:
      description: A fingerprint of what the map was made from. Pass it as `version` to get the same cells in any later release.
      type: string
      pattern: "^[0-9]+-[0-9a-f]{8}$"
    Coordinate:
      description: In cells. x grows eastward and y southward.
      type: integer
      format: int64
    Point:
      type: object
      required: [x, "y"]
      properties:
        x: &coordinate {$ref: "#/components/schemas/Coordinate"}
        "y": *coordinate

    Legend:
      description: Every tile, used or not, in order of id.
      type: array
      items:
        type: object
        required: [id, name, glyph, color, kind, walkable, movement, joins]
        properties:
          id: {type: integer, minimum: 0, maximum: 255}
          name: {type: string}
          glyph: {type: string, description: Its character in the text format.}
          color: {type: string, pattern: "^#[0-9a-f]{6}$", description: Unique in its legend.}
          kind: {type: string, enum: [ground, building, door, empty]}
          walkable: {type: boolean}
          properties: {$ref: "#/components/schemas/Properties"}
          movement: {type: array, items: {type: string}, description: The layers on which it is passable.}
          joins: {type: array, items: {type: integer}, description: The ids that autotiling counts as its kind.}
    Tiles:
      description: A legend id for each cell, row by row.
      type: array
      items: {type: integer, minimum: 0, maximum: 255}
    Autotile:
      description: >-
        With `include=autotile`. For each cell, its neighbours of the same kind: N 1, NE 2, E 4, SE 8, S 16,
        SW 32, W 64, NW 128. A corner counts only with both its edges.
      type: array
      items: {type: integer, minimum: 0, maximum: 255}

    Place:
      type: object
      required: [x, "y", kind]
      properties:
        x: *coordinate
        "y": *coordinate
        id: {type: string, description: Unique in the world. A terrain's cell has none.}
        kind: {type: string, description: "`city`, a terrain, or a kind of site, landmark, building, scatter or region."}
        name: {type: string}
        size: {type: integer, description: "Of a city; or roughly how many cells a region is across."}
        width: {type: integer, description: Of a landmark or a building.}
        height: {type: integer}
        floors: {type: integer, description: "Of a site, unless it goes down for ever."}
        rank: {type: string, enum: [hamlet, village, town, capital], description: Of a city.}
        dungeon: {type: string, description: Of a site. The path and query of the level below it.}
        realm: {type: string, description: "For a province, the id of its realm."}
        seat: {type: string, description: "For a province or a realm that `kind` names, the id of its greatest city."}
    PlaceList:
      type: array
      items: {$ref: "#/components/schemas/Place"}
    Places:
      type: object
      required: [seed, version, places]
      properties:
        seed: &seed {$ref: "#/components/schemas/Seed"}
        version: &version {$ref: "#/components/schemas/Version"}
        places: &places {$ref: "#/components/schemas/PlaceList"}
    Named:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}
        interior: {type: string, description: "For a building with an inside, the path and query of that level."}
        dungeon: {type: string, description: "For a site, the path and query of the level below it."}
    Cell:
      description: Each named member is there only if the cell lies in such a thing. A building's name is its kind.
      type: object
      required: [seed, version, x, "y", terrain, walkable, elevation, temperature, moisture]
      properties:
        seed: *seed
        version: *version
        x: *coordinate
        "y": *coordinate
        terrain: {type: string}
        walkable: {type: boolean}
        elevation: {type: integer, description: Metres above the sea.}
        temperature: {type: integer, description: Degrees Celsius.}
        moisture: {type: integer, minimum: 0, maximum: 100}
        province: &named {$ref: "#/components/schemas/Named"}
        realm: *named
        river: *named
        lake: *named
        city: *named
        building: *named
        site: *named
        landmark: *named
    Path:
      description: Every cell as [x, y], each beside the one before. All are walkable.
      type: array
      minItems: 1
      items: {type: array, minItems: 2, maxItems: 2, items: *coordinate}
    Roads:
      type: object
      required: [seed, version, roads]
      properties:
        seed: *seed
        version: *version
        roads:
          type: array
          items:
            type: object
            required: [id, kind, from, to, length, path]
            properties:
              id: {type: string}
              kind: {enum: [road, trail]}
              from: &wayEnd {type: string, description: "The id of a city, a site, a landmark or a junction of trails."}
              to: *wayEnd
              length: &steps {type: integer, minimum: 0, description: The steps in `path`.}
              path: &cellPath {$ref: "#/components/schemas/Path"}
    Route:
      type: object
      required: [seed, version, length, cost, via, path]
      properties:
        seed: *seed
        version: *version
        length: *steps
        cost: {type: integer, minimum: 0, description: "The steps, weighed by terrain: from 1 on a road to 4 in a swamp."}
        via: *places
        path: *cellPath
    FeatureCollection:
      description: GeoJSON. Each feature has the properties of the vector tiles, and its `layer`.
      type: object
      required: [type, seed, version, features]
      properties:
        type: {const: FeatureCollection}
        seed: *seed
        version: *version
        features: {type: array, items: {type: object, additionalProperties: true}}
    Nearest:
      type: object
      required: [seed, version, places, radius]
      properties:
        seed: *seed
        version: *version
        places: *places
        radius: {type: integer, description: "How far the search went at most, in cells."}
        detail: {type: string, description: "If nothing was found, says so in words."}

    Properties:
      description: Whatever the pack gave it.
      type: object
      additionalProperties: true
    Entity:
      type: object
      required: [x, "y", type]
      properties:
        x: *coordinate
        "y": *coordinate
        type: {type: string}
        id: {type: string}
        room: {type: integer, description: "In a level, the room that it is in."}
        kind: {type: string, description: "If a spawn table chose its type: `monster`, `trap` or `treasure`."}
        key: {type: integer, minimum: 1, description: "For type `key`, the lock that it opens."}
        name: {type: string, description: "In a graph, the name of that key."}
        properties: {$ref: "#/components/schemas/Properties"}

    WorldMap:
      type: object
      required: [seed, version, width, height, origin, cities, sites, landmarks, entities, buildings, legend, tiles]
      properties:
        seed: *seed
        version: *version
        width: {type: integer}
        height: {type: integer}
        origin: &point {$ref: "#/components/schemas/Point"}
        cities: *places
        sites: *places
        landmarks: *places
        entities: &entities {type: array, items: {$ref: "#/components/schemas/Entity"}}
        buildings:
          type: array
          items:
            type: object
            description: A rectangle whose north-west corner is at x, y.
            required: [x, "y", id, kind, size, width, height, facing, entrance]
            properties:
              x: *coordinate
              "y": *coordinate
              id: {type: string}
              kind: {type: string}
              size: {type: integer, description: The longer side.}
              width: {type: integer}
              height: {type: integer}
              facing: {type: string, enum: ["n", e, s, w], description: The side that has the door.}
              entrance: {$ref: "#/components/schemas/Point"}
              interior: {type: string, description: The path and query of the level inside it. Open ground has none.}
        legend: {$ref: "#/components/schemas/Legend"}
        tiles: {$ref: "#/components/schemas/Tiles"}
        autotile: {$ref: "#/components/schemas/Autotile"}
        elevation:
          description: With `include=elevation`. Metres above the sea.
          type: array
          items: {type: integer}
        temperature:
          description: With `include=temperature`. Degrees Celsius, rounded down.
          type: array
          items: {type: integer}
        moisture:
          description: With `include=moisture`. From 0 to 100; desert lies below 25.
          type: array
          items: {type: integer, minimum: 0, maximum: 100}
        province:
          description: With `include=province`. An index into `provinces`, or -1 at sea.
          type: array
          items: {type: integer, minimum: -1}
        provinces:
          type: array
          items:
            type: object
            required: [id, name, realm, tint]
            properties:
              id: {type: string}
              name: {type: string}
              realm: *named
              tint: {type: integer, minimum: 0, maximum: 8, description: "The same for all of a realm, and very seldom for two that meet."}

    DungeonMap:
      type: object
      required: [seed, version, width, height, algo, start, exit, rooms, links, doors, entities, legend, tiles]
      properties:
        seed: *seed
        version: *version
        width: {type: integer}
        height: {type: integer}
        algo: {type: string}
        start: *point
        exit: *point
        rooms:
          type: array
          items:
            type: object
            description: The box round a room's floor.
            required: [id, x, "y", width, height, type, distance]
            properties:
              id: {type: integer}
              x: *coordinate
              "y": *coordinate
              width: {type: integer}
              height: {type: integer}
              type: {type: string}
              distance: {type: integer, description: Links between it and the start room.}
              node: {type: string, description: "In a graph, the id of its node."}
              prefab: {type: string, description: The path or name of its prefab.}
              transform: {type: integer, minimum: 0, maximum: 15, description: How the prefab is turned. See `rule_transform`.}
              origin: *point
        links:
          type: array
          items:
            type: object
            required: [from, to]
            properties:
              from: {type: integer}
              to: {type: integer}
        doors:
          type: array
          items:
            type: object
            required: [x, "y", rooms]
            properties:
              x: *coordinate
              "y": *coordinate
              key: {type: integer, minimum: 1, description: Only on a locked door.}
              name: {type: string, description: "In a graph, the name of its key."}
              width: {type: integer, description: Only on a door of more than one cell.}
              height: {type: integer}
              from: {type: integer, description: "On a one-way door, the room that it leads out of."}
              to: {type: integer}
              heading: {enum: ["n", "e", "s", "w"], description: "On a one-way door, the direction of a step through it."}
              secret: {type: boolean, description: Only on a secret door.}
              rooms: {type: array, maxItems: 2, items: {type: integer}, description: The rooms that it joins.}
        entities: *entities
        sealed:
          description: Walkable cells of a prefab that cannot be reached. Only if there are some.
          type: array
          items: *point
        next: {type: string, description: "The path and query of the next floor, if there is one."}
        legend: {$ref: "#/components/schemas/Legend"}
        tiles: {$ref: "#/components/schemas/Tiles"}
        autotile: {$ref: "#/components/schemas/Autotile"}
        rule_sprite:
          description: With rules. The sprite chosen for each cell, or -1.
          type: array
          items: {type: integer, minimum: -1}
        rule_transform:
          description: With rules. Bits 0-1 are quarter turns clockwise, after bit 2, mirror x, and bit 3, mirror y.
          type: array
          items: {type: integer, minimum: 0, maximum: 15}

    TiledMap:
      description: Tiled's JSON map format, with an embedded tileset whose image is tileset.png.
      type: object
      required: [type, width, height, tilesets, layers]
      additionalProperties: true
      properties:
        type: {const: map}
        width: {type: integer}
        height: {type: integer}
        tilesets: {type: array}
        layers: {type: array}
    UniversalVtt:
      description: Walls, doors and a picture, for virtual tabletops.
      type: object
      required: [resolution, line_of_sight, portals, image]
      additionalProperties: true
      properties:
        resolution: {type: object, additionalProperties: true}
        line_of_sight: {type: array}
        portals: {type: array}
        image: {type: string, contentEncoding: base64, contentMediaType: image/png}

    DungeonRequest:
      description: The parameters of GET /dungeon, and a pack, rules, graph and spawn tables of your own.
      type: object
      properties:
        seed:
          description: An integer or any text. Above 2^53, JavaScript must send it as a string.
          type: [string, integer]
        pack:
          oneOf:
            - {type: string, description: The name of a pack that the service has.}
            - $ref: "#/components/schemas/Pack"
        rules: {$ref: "#/components/schemas/Rules"}
        graph: {$ref: "#/components/schemas/Graph"}
        spawns: {$ref: "#/components/schemas/Spawns"}
        # generated: shared properties
        algo: {"type": "string", "enum": ["rooms", "bsp", "digger", "cave", "drunkard", "maze", "walk", "tree", "fixed", "jigsaw", "islands", "wfc", "graph", "building"], "description": "The algorithm, which has parameters of its own. Default \"rooms\"."}
        generation: {"type": "integer", "minimum": 1, "maximum": 2, "description": "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the configured one, which is the newest by default."}
        kind: {"type": "string", "description": "For algo=building, one of the pack's floor plans. Without it, the first."}
        preset: {"type": "string", "examples": ["continents", "overmap", "archipelago", "realms", "island"], "description": "The settings to start from. Default \"continents\"."}
        flow: {"type": "string", "description": "For algo=graph, the name of one of the pack's graphs."}
        include: {"type": "array", "items": {"type": "string", "enum": ["autotile"]}, "description": "Extra arrays, in json and bin."}
        style: {"type": "string", "enum": ["flat", "sprites"], "description": "How a PNG is drawn. Default \"flat\"."}
        scale: {"type": "integer", "minimum": 1, "maximum": 128, "description": "Pixels a cell in a PNG. Without it, 8 for flat and 16 for sprites, or what fits."}
        version: {"type": "string", "description": "Pins the map to the `version` of an earlier reply, of any release. The reply can then be cached, and is 409 if the seed, a setting or a pack differs."}
        # end of generated
      anyOf:
        # generated: algorithm bodies
        - title: "rooms"
          description: "Rooms with winding corridors between them."
          type: "object"
          properties:
            algo: {"const": "rooms"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            min_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Shortest side of a room's floor. Default 4."}
            max_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Longest side of a room's floor. Default 11."}
            density: {"type": "integer", "minimum": 1, "maximum": 60, "description": "Percent of the level that rooms cover, as far as they fit. Default 27."}
            winding: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How readily corridors turn, in percent. Default 30."}
            loops: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of the spare ways into a room that are opened. Default 25."}
            dead_ends: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent chance, at each step, that trimming a dead end stops. Default 0."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            doors: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of room entrances that have a door. Default 100."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            shapes: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of rooms that are round, crossed, L-shaped, pillared or cave-like. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "bsp"
          description: "A room in each part of a binary space partition."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "bsp"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            min_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Shortest side of a room's floor. Default 4."}
            max_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Longest side of a room's floor. Default 12."}
            leaf: {"type": "integer", "minimum": 6, "maximum": 128, "description": "Shortest side of a part, which grows to hold min_room and its walls. Default 8."}
            loops: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of the spare crossings between parts that are dug. Default 30."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            doors: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of room entrances that have a door. Default 100."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            shapes: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of rooms that are round, crossed, L-shaped, pillared or cave-like. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "digger"
          description: "Rooms and corridors grown from existing walls."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "digger"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            min_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Shortest side of a room's floor. Default 4."}
            max_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Longest side of a room's floor. Default 9."}
            fill: {"type": "integer", "minimum": 1, "maximum": 60, "description": "Percent of the level to dig, as far as rooms fit. Default 36."}
            max_corridor: {"type": "integer", "minimum": 1, "maximum": 40, "description": "Longest straight stretch of corridor. Default 9."}
            loops: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of rooms that try to break through to a neighbour. Default 30."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            doors: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of room entrances that have a door. Default 100."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            shapes: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of rooms that are round, crossed, L-shaped, pillared or cave-like. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "cave"
          description: "Caverns from a cellular automaton, with their pockets joined."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "cave"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            fill: {"type": "integer", "minimum": 30, "maximum": 55, "description": "Percent of rock before smoothing. Default 48."}
            smoothing: {"type": "integer", "minimum": 0, "maximum": 10, "description": "Rounds of smoothing by the automaton. Default 4."}
            min_pocket: {"type": "integer", "minimum": 1, "maximum": 1000, "description": "Smaller caverns are filled in; the rest are joined. Default 12."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "drunkard"
          description: "Ragged caverns dug by random walks."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "drunkard"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            fill: {"type": "integer", "minimum": 20, "maximum": 70, "description": "Percent of the level to dig. Default 40."}
            spacing: {"type": "integer", "minimum": 14, "maximum": 64, "description": "Cells between the walkers' homes, and so between caverns. Default 18."}
            momentum: {"type": "integer", "minimum": 0, "maximum": 90, "description": "Percent of steps that keep the direction of the last. Default 0."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "maze"
          description: "A perfect maze, or one braided with loops."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "maze"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            braid: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of dead ends opened into loops. 0 is a perfect maze. Default 0."}
            winding: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How readily passages turn, in percent. Default 80."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "walk"
          description: "A chain of rooms along a random walk."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "walk"}
            min_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Shortest side of a room's floor. Default 5."}
            max_room: {"type": "integer", "minimum": 3, "maximum": 40, "description": "Longest side of a room's floor. Default 11."}
            rooms: {"type": "integer", "minimum": 2, "maximum": 1000, "description": "How many rooms. Default 10."}
            corridor: {"type": "integer", "minimum": 3, "maximum": 16, "description": "Shortest corridor, counting its two doors. Default 3."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            doors: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of room entrances that have a door. Default 100."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            shapes: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of rooms that are round, crossed, L-shaped, pillared or cave-like. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor to make. Each is a new level. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "tree"
          description: "A tree of prefab rooms on a board, joined by straight corridors."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "tree"}
            grid: {"type": "integer", "minimum": 3, "maximum": 31, "description": "Slots along each side of the board. Default 5."}
            depth: {"type": "integer", "minimum": 1, "maximum": 200, "description": "Rooms between the start room and the exit room. Default 3."}
            corridor: {"type": "integer", "minimum": 1, "maximum": 16, "description": "Least cells between two rooms' walls. Default 3."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            doors: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of room entrances that have a door. Default 100."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor to make. Each is a new level. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "fixed"
          description: "One full-size prefab, in which actors and traps vary with the seed."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "fixed"}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor to make. Each is a new level. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "jigsaw"
          description: "Equal prefabs flipped and fitted in rows and columns, connected on every movement layer."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "jigsaw"}
            columns: {"type": "integer", "minimum": 1, "maximum": 256, "description": "Pieces across. Default 3."}
            rows: {"type": "integer", "minimum": 1, "maximum": 256, "description": "Pieces down. Default 3."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor to make. Each is a new level. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "islands"
          description: "Prefabs flipped, turned and scattered on open floor."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "islands"}
            width: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 2048, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            density: {"type": "integer", "minimum": 0, "maximum": 60, "description": "Percent of the level that prefabs cover, as far as they fit. Default 45."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "wfc"
          description: "Wave function collapse: a level made of the small squares that occur in a sample."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "wfc"}
            width: {"type": "integer", "minimum": 16, "maximum": 256, "description": "Cells across. Default 80."}
            height: {"type": "integer", "minimum": 16, "maximum": 256, "description": "Cells down. Default 50."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor of the dungeon. Its start is where the floor above has its exit. Default 1."}
            sample: {"type": "integer", "minimum": 0, "maximum": 4096, "description": "Which of the pack's prefabs to imitate, from 1. 0 leaves it to the seed. Default 0."}
            pattern: {"type": "integer", "minimum": 2, "maximum": 4, "description": "Side of the squares taken from the sample: N. Default 3."}
            symmetry: {"type": "integer", "minimum": 1, "maximum": 8, "description": "Flips and turns of the sample to use: 1 as drawn, 2 also mirrored, 8 all. Default 8."}
            wrap: {"type": "boolean", "description": "Whether the sample wraps round at its edges. Default true."}
            min_pocket: {"type": "integer", "minimum": 1, "maximum": 1000, "description": "Smaller pockets are filled in; the rest are joined. Default 6."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Prefabs from the pack to mix into the level. Default 0."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors, each with its own key. Default 0."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "graph"
          description: "Prefab rooms joined as a graph says, with loops, locks, and secret and one-way doors."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "graph"}
            rooms: {"type": "integer", "minimum": 6, "maximum": 500, "description": "Rooms in the graph that is drawn when none is given. Default 14."}
            locks: {"type": "integer", "minimum": 0, "maximum": 32, "description": "Locked doors in that graph, each with its own key. Default 2."}
            vaults: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Vaults from the pack to add as side rooms. Default 0."}
            doors: {"type": "integer", "minimum": 0, "maximum": 100, "description": "Percent of room entrances that have a door. Default 100."}
            secrets: {"type": "integer", "minimum": 0, "maximum": 10000, "description": "Secret doors, to closets and short cuts. Default 0."}
            decor: {"type": "integer", "minimum": 0, "maximum": 100, "description": "How much of the pack's water, chasms, plants, furniture and lights to add. Default 0."}
            treasure: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Treasures in all. 0 leaves only what prefabs bring. Default 0."}
            monsters: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Monsters in all. 0 leaves only what prefabs bring. Default 0."}
            traps: {"type": "integer", "minimum": 0, "maximum": 100000, "description": "Traps in all. 0 leaves only what prefabs bring. Default 0."}
            corridor_width: {"type": "integer", "minimum": 1, "maximum": 5, "description": "Cells across a corridor or a door. Rooms grow to fit. Default 1."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor to make. Each is a new level. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        - title: "building"
          description: "The furnished inside of a house, a shop or any other kind of building in the pack."
          type: "object"
          required: ["algo"]
          properties:
            algo: {"const": "building"}
            width: {"type": "integer", "minimum": 8, "maximum": 64, "description": "Cells across, with one outside the wall on each side. Default 21."}
            height: {"type": "integer", "minimum": 8, "maximum": 64, "description": "Cells down, with one outside the wall on each side. Default 16."}
            facing: {"type": "string", "enum": ["n", "e", "s", "w"], "description": "The side that has the front door. Default \"s\"."}
            floor: {"type": "integer", "minimum": 1, "maximum": 2147483647, "description": "Which floor to make. Each is a new level. Default 1."}
            floors: {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a building has the floors of its plan. Default 0."}
        # end of generated
    Pack:
      description: Prefabs and their legend. It is used by the algorithms that build from prefabs, and by `vaults`.
      type: object
      additionalProperties: true
      properties:
        extends: {type: [string, boolean], description: The pack to start from.}
        decor:
          description: What the `decor` parameter adds to a level. docs/decor.md has the keys of each entry.
          type: object
          properties:
            wall: {type: string, description: The tile that replaces plain wall.}
            floor: {type: string, description: The tile that replaces plain floor.}
            tiles: {type: [array, object], description: The tiles that the other members name.}
            features: {type: [array, object], description: "What lies across the level, such as lakes and grass."}
            rooms: {type: [array, object], description: The ways to furnish a room.}
        spawns: {$ref: "#/components/schemas/Spawns"}
        legend:
          description: Adds to the default legend and overrides it. Each key is one character.
          type: object
          additionalProperties:
            type: object
            properties:
              name: {type: string}
              kind: {type: string, enum: [ground, building, door, socket, trap, actor, start, exit, empty]}
              properties: {$ref: "#/components/schemas/Properties"}
              color: {type: string, examples: ["#b8c480"]}
              movement: &names {type: array, items: {type: string}}
              joins: *names
              chance: {type: number, description: How likely a trap or an actor is to appear.}
        prefabs:
          type: array
          items:
            type: object
            required: [rows]
            properties:
              rows: {type: array, items: {type: string}, description: A character a cell.}
              name: {type: string}
              tags: *names
              weight: {type: number}
              min: {type: integer, minimum: 0}
              max: {type: integer, minimum: 0}
              transforms: {type: array, items: {type: string, enum: [flip_x, flip_y, rotate]}}
        rules: {$ref: "#/components/schemas/Rules"}
    Graph:
      description: For `algo=graph`. Each node is a room, and each edge a corridor.
      type: object
      required: [nodes]
      properties:
        nodes:
          type: array
          items:
            type: object
            required: [id]
            properties:
              id: &node {type: [string, integer]}
              tags: *names
              holds: {type: [string, array], items: {type: string}, description: The keys that lie in the room.}
        edges:
          type: array
          items:
            type: object
            required: [from, to]
            properties:
              from: *node
              to: *node
              lock: {type: string, description: The name of the key that opens it.}
              one_way: {type: boolean}
              secret: {type: boolean}
    Spawns:
      description: What the passes of those names place.
      type: object
      properties:
        monsters: &spawnTable
          type: array
          items:
            type: object
            required: [type]
            properties:
              type: {type: string}
              weight: {type: number}
              floors: &range {type: [integer, array], items: {type: [integer, "null"]}, description: "A number, or [least, most]."}
              group: *range
              depth: *range
              rooms: *names
              ground: *names
              properties: {$ref: "#/components/schemas/Properties"}
        traps: *spawnTable
        treasure: *spawnTable
    Rules:
      description: Unity's RuleTile. Each key names a tile of the legend. They take the place of a pack's rules.
      type: object
      additionalProperties:
        oneOf:
          - $ref: "#/components/schemas/RuleList"
          - type: object
            properties:
              rules: {$ref: "#/components/schemas/RuleList"}
              default: {$ref: "#/components/schemas/Sprite"}
              joins: *names
    RuleList:
      description: The first that matches wins.
      type: array
      items:
        type: object
        required: [sprite]
        properties:
          neighbors:
            oneOf:
              - description: Keyed by n, ne, e, se, s, sw, w and nw, or by an offset such as "0,-2".
                type: object
                additionalProperties: {$ref: "#/components/schemas/Neighbor"}
              - description: In the order NW, N, NE, W, E, SW, S, SE.
                type: array
                minItems: 8
                maxItems: 8
                items: {$ref: "#/components/schemas/Neighbor"}
          transform: {type: string, enum: [fixed, rotated, mirror_x, mirror_y, mirror_xy, rotated_mirror]}
          sprite: {$ref: "#/components/schemas/Sprite"}
    Neighbor:
      oneOf:
        - {type: string, enum: [any, this, not_this]}
        - {type: integer, enum: [0, 1, 2], description: Unity's numbers for the same.}
        - {type: boolean}
    Sprite:
      description: An index into your own sprites, or a list from which one is picked by position.
      oneOf:
        - {type: integer, minimum: -1}
        - {type: array, items: {type: integer, minimum: -1}}

    TileUrls:
      description: One absolute URL template.
      type: array
      minItems: 1
      items: {type: string, pattern: "^https?://"}
    TileJson:
      type: object
      required: [tilejson, name, scheme, tiles, tileSize, minzoom, maxzoom, bounds, center, vector_layers, mapgen]
      properties:
        tilejson: {const: 3.0.0}
        name: {type: string}
        scheme: {const: xyz}
        tiles: {$ref: "#/components/schemas/TileUrls"}
        tileSize: {type: integer, enum: [256, 512]}
        encoding: {const: terrarium}
        minzoom: {type: integer}
        maxzoom: {type: integer}
        bounds: {type: array, minItems: 4, maxItems: 4, items: {type: number}}
        center: {type: array, minItems: 3, maxItems: 3, items: {type: number}}
        vector_layers: {type: array, items: {type: object, additionalProperties: true}}
        mapgen:
          type: object
          required: [seed, version]
          properties:
            seed: *seed
            version: *version
    Style:
      type: object
      required: [version, name, center, zoom, sources, layers]
      properties:
        version: {const: 8}
        name: {type: string}
        center: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
        zoom: {type: number}
        pitch: {type: number}
        terrain: {type: object, additionalProperties: true}
        sources:
          type: object
          additionalProperties:
            type: object
            required: [type, tiles, minzoom, maxzoom]
            properties:
              type: {type: string, enum: [raster, raster-dem, vector]}
              tiles: {$ref: "#/components/schemas/TileUrls"}
              tileSize: {const: 256}
              encoding: {const: terrarium}
              minzoom: {type: integer}
              maxzoom: {type: integer}
        layers: {type: array, items: {type: object, additionalProperties: true}}

    ParameterList:
      type: array
      items:
        type: object
        required: [name, type, default, min, max, choices, help]
        properties:
          name: {type: string}
          type:
            description: A `number` is rounded to three decimals. A `set` is a comma-separated list of choices.
            type: string
            enum: [integer, number, boolean, choice, set, text]
          default:
            description: Null if it is required, or if its default depends on something else.
            type: [number, boolean, string, "null"]
          min: {type: [number, "null"]}
          max: {type: [number, "null"]}
          choices: {type: [array, "null"], items: {type: string}}
          help: {type: string}
    Algorithms:
      type: object
      required: [release, seed, algorithms, world, packs, formats, routes]
      properties:
        release: {type: string}
        generation: {type: integer, description: The configured generation.}
        seed: {type: string, description: The configured seed.}
        algorithms:
          description: The first is the default.
          type: array
          items:
            type: object
            required: [name, summary, pack, params]
            properties:
              name: {type: string}
              summary: {type: string}
              pack: {type: [string, "null"], description: The pack that it uses if the request names none.}
              params: &parameters {$ref: "#/components/schemas/ParameterList"}
        world:
          type: object
          required: [params, presets, relief_colors, kinds]
          properties:
            params: *parameters
            kinds:
              description: What the world of `preset` and `pack` has besides terrains. /nearest finds any of them.
              type: object
              required: [sites, landmarks, buildings, scatter]
              properties:
                sites: {type: array, items: {type: string}}
                landmarks: {type: array, items: {type: string}}
                buildings: {type: array, items: {type: string}}
                scatter: {type: array, items: {type: string}}
            relief_colors:
              description: For each zoom from 0 to 14, the colour that relief gives each terrain of `preset` and `pack` on level ground.
              type: array
              items: {type: array, items: {type: string}}
            presets:
              description: The first is the default.
              type: array
              items:
                type: object
                required: [name, summary, pack, values]
                properties:
                  pack: {type: string}
                  name: {type: string}
                  summary: {type: string}
                  values:
                    description: The value of every setting.
                    type: object
                    additionalProperties: {type: [number, boolean, string]}
        packs:
          type: array
          items:
            type: object
            required: [name, built_in, world, tileset, prefabs]
            properties:
              name: {type: string}
              built_in: {type: boolean}
              world: {type: boolean, description: Whether it has a world.}
              tileset: {type: boolean, description: Whether it has art of its own.}
              prefabs: {type: boolean, description: Whether it has prefabs for levels.}
        formats:
          type: array
          items:
            type: object
            required: [name, media_type, dungeons_only]
            properties:
              name: {type: string}
              media_type: {type: string}
              dungeons_only: {type: boolean}
        routes:
          type: array
          items:
            type: object
            required: [name, path, params, required]
            properties:
              name: {type: string}
              path: {type: string}
              params: *parameters
              required: {type: array, items: {type: string}}

    Watch:
      type: object
      required: [watching, revision, mistake]
      properties:
        watching: {type: boolean, description: Whether the server was started with `--watch`.}
        revision: {type: integer, format: int64, description: "Changes with every reload that is taken, and with a restart."}
        mistake:
          description: Why the last reload was not taken. Always null without `--watch`.
          type: [object, "null"]
          required: [message, file, line, column]
          properties:
            message: {type: string}
            file: {type: [string, "null"]}
            line: {type: [integer, "null"]}
            column: {type: [integer, "null"]}
    Health:
      type: object
      required: [status]
      properties:
        status: {const: ok}
