# scripts/openapi.py rewrites the parts marked as generated, from the program's own parameter tables.
openapi: 3.1.0
info:
  title: mapgen
  version: 1.0.0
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
      # end of generated
    get:
      operationId: getChunk
      tags: [world]
      summary: A chunk of the world
      description: >-
        180x180 cells from cell (180x, 180y).
      parameters:
        # generated: route chunk
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /chunk/{x}/{y}.{format}:
    parameters: *worldSettings
    get:
      operationId: getChunkAs
      tags: [world]
      summary: A chunk, in the format of its suffix
      parameters:
        # generated: route chunk with suffix
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /area:
    parameters: *worldSettings
    get:
      operationId: getArea
      tags: [world]
      summary: Any window of the world
      parameters:
        # generated: route area
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /area.{format}:
    parameters: *worldSettings
    get:
      operationId: getAreaAs
      tags: [world]
      summary: A window, in the format of its suffix
      parameters:
        # generated: route area with suffix
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/WorldMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "503": {$ref: "#/components/responses/Busy"}

  /places:
    parameters: *worldSettings
    get:
      operationId: getPlaces
      tags: [world]
      summary: The cities and sites in a window
      parameters:
        # generated: route places
        # end of generated
      responses:
        "200":
          description: The cities, then the sites.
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

  /nearest:
    parameters: *worldSettings
    get:
      operationId: getNearest
      tags: [world]
      summary: The nearest cities, sites or cells of a terrain
      description: >-
        Cities and sites are exact. For a terrain, each place is a cell that has it, about the nearest.
      parameters:
        # generated: route nearest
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

  /dungeon:
    parameters: &algorithmParameters
      # generated: algorithm parameters
      # end of generated
    get:
      operationId: getDungeon
      tags: [dungeons]
      summary: A level
      parameters:
        # generated: route dungeon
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

  /dungeon.{format}:
    parameters: *algorithmParameters
    get:
      operationId: getDungeonAs
      tags: [dungeons]
      summary: A level, in the format of its suffix
      parameters:
        # generated: route dungeon with suffix
        # end of generated
      responses:
        "200": {$ref: "#/components/responses/DungeonMap"}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}
    post:
      operationId: postDungeonAs
      tags: [dungeons]
      summary: A level from your own pack or rules, in the format of its suffix
      parameters:
        # generated: route dungeon with suffix
        # end of generated
      requestBody: {$ref: "#/components/requestBodies/Dungeon"}
      responses:
        "200": {$ref: "#/components/responses/DungeonMap"}
        "400": {$ref: "#/components/responses/Invalid"}
        "408": {$ref: "#/components/responses/Timeout"}
        "409": {$ref: "#/components/responses/WrongVersion"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Impossible"}
        "503": {$ref: "#/components/responses/Busy"}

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
        # end of generated
      responses:
        "200":
          description: The tile.
          headers: *cachingHeaders
          content:
            image/png: {}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Invalid"}
        "404": {$ref: "#/components/responses/NotFound"}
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
        # end of generated
      responses:
        "200":
          description: A style with one raster layer.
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
        Save it as tileset.png beside a .tmj or .tmx file.
      responses:
        "200":
          description: Sprites of 16x16 pixels.
          content:
            image/png: {}
        "304": {$ref: "#/components/responses/NotModified"}
        "405": {$ref: "#/components/responses/WrongMethod"}

  /algorithms:
    get:
      operationId: getAlgorithms
      tags: [service]
      summary: Every algorithm, setting, preset, pack, format and route
      responses:
        "200":
          description: Enough to build a form from.
          headers: *cachingHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Algorithms"}
        "304": {$ref: "#/components/responses/NotModified"}
        "405": {$ref: "#/components/responses/WrongMethod"}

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
      description: "`immutable` if the URL carries the current `version`; otherwise the reply must be revalidated."
      schema: {type: string}

  requestBodies:
    Dungeon:
      content:
        application/json:
          schema: {$ref: "#/components/schemas/DungeonRequest"}
          example: {algo: fixed, seed: 7, pack: {prefabs: [{rows: ["#######", "#@...>#", "#######"]}]}}

  responses:
    WorldMap:
      description: The map. A `.bin` is a byte a cell, and a `.zip` holds both Tiled maps and their tileset.
      headers: *cachingHeaders
      content:
        application/json:
          schema:
            anyOf:
              - $ref: "#/components/schemas/WorldMap"
              - $ref: "#/components/schemas/TiledMap"
        image/png: {}
        text/plain:
          schema: {type: string}
        application/octet-stream: {}
        application/xml: {}
        application/zip: {}
    DungeonMap:
      description: The level, in the same formats as the world, or as Universal VTT.
      headers: *cachingHeaders
      content:
        application/json:
          schema:
            anyOf:
              - $ref: "#/components/schemas/DungeonMap"
              - $ref: "#/components/schemas/TiledMap"
              - $ref: "#/components/schemas/UniversalVtt"
        image/png: {}
        text/plain:
          schema: {type: string}
        application/octet-stream: {}
        application/xml: {}
        application/zip: {}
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
      description: The URL is pinned to another `version` than the current one.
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
      description: Changes exactly when the same URL would give other cells.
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
        kind: {type: string, description: "`city`, a kind of site, or a terrain."}
        name: {type: string, description: Of a city or a site.}
        size: {type: integer, description: Of a city.}
        dungeon: {type: string, description: Of a site. The path and query of the level below it.}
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
    Nearest:
      type: object
      required: [seed, version, places, radius]
      properties:
        seed: *seed
        version: *version
        places: *places
        radius: {type: integer, description: "How far the search went at most, in cells."}
        detail: {type: string, description: "If nothing was found, says so in words."}

    WorldMap:
      type: object
      required: [seed, version, width, height, origin, cities, sites, buildings, legend, tiles]
      properties:
        seed: *seed
        version: *version
        width: {type: integer}
        height: {type: integer}
        origin: &point {$ref: "#/components/schemas/Point"}
        cities: *places
        sites: *places
        buildings:
          type: array
          items:
            type: object
            description: A square whose north-west corner is at x, y.
            required: [x, "y", kind, size]
            properties:
              x: *coordinate
              "y": *coordinate
              kind: {type: string}
              size: {type: integer}
        legend: {$ref: "#/components/schemas/Legend"}
        tiles: {$ref: "#/components/schemas/Tiles"}
        autotile: {$ref: "#/components/schemas/Autotile"}
        elevation:
          description: With `include=elevation`. Metres above the sea.
          type: array
          items: {type: integer}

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
              secret: {type: boolean, description: Only on a secret door.}
              rooms: {type: array, maxItems: 2, items: {type: integer}, description: The rooms that it joins.}
        entities:
          type: array
          items:
            type: object
            required: [x, "y", type]
            properties:
              x: *coordinate
              "y": *coordinate
              type: {type: string}
              key: {type: integer, minimum: 1, description: "For type `key`, the lock that it opens."}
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
      description: The parameters of GET /dungeon, and a pack and rules of your own.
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
        # generated: shared properties
        # end of generated
      anyOf:
        # generated: algorithm bodies
        # end of generated
    Pack:
      description: Prefabs and their legend. It is used by the algorithms that build from prefabs, and by `vaults`.
      type: object
      required: [prefabs]
      properties:
        legend:
          description: Adds to the default legend and overrides it. Each key is one character.
          type: object
          additionalProperties:
            type: object
            properties:
              name: {type: string}
              kind: {type: string, enum: [ground, building, door, trap, actor, start, exit, empty]}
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
        tileSize: {const: 256}
        minzoom: {type: integer}
        maxzoom: {type: integer}
        bounds: {type: array, minItems: 4, maxItems: 4, items: {type: number}}
        center: {type: array, minItems: 3, maxItems: 3, items: {type: number}}
        vector_layers: {type: array, maxItems: 0}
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
        sources:
          type: object
          required: [world]
          properties:
            world:
              type: object
              required: [type, tiles, tileSize, minzoom, maxzoom]
              properties:
                type: {const: raster}
                tiles: {$ref: "#/components/schemas/TileUrls"}
                tileSize: {const: 256}
                minzoom: {type: integer}
                maxzoom: {type: integer}
        layers: {type: array, items: {type: object, additionalProperties: true}}

    Parameters:
      type: array
      items:
        type: object
        required: [name, type, default, min, max, choices, help]
        properties:
          name: {type: string}
          type:
            description: A `number` has at most three decimals. A `set` is a comma-separated list of choices.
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
              params: &parameters {$ref: "#/components/schemas/Parameters"}
        world:
          type: object
          required: [params, presets]
          properties:
            params: *parameters
            presets:
              description: The first is the default.
              type: array
              items:
                type: object
                required: [name, summary, values]
                properties:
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
            required: [name, built_in]
            properties:
              name: {type: string}
              built_in: {type: boolean}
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

    Health:
      type: object
      required: [status]
      properties:
        status: {const: ok}
