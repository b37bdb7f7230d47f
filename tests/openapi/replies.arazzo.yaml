arazzo: 1.0.1
info:
  title: Real replies against openapi.yaml
  version: 1.0.0
  summary: Redocly checks the status, media type and body of each reply.
sourceDescriptions:
  - {name: mapgen, type: openapi, url: ../../openapi.yaml}
workflows:
  - workflowId: replies
    steps:
      - stepId: chunk
        operationId: getChunk
        parameters:
          - {name: x, in: path, value: 0}
          - {name: "y", in: path, value: -1}
          - {name: preset, in: query, value: "overmap"}
          - {name: include, in: query, value: "autotile,elevation"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: chunk-text
        operationId: getChunkTxt
        parameters:
          - {name: x, in: path, value: 1}
          - {name: "y", in: path, value: 1}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area
        operationId: getArea
        parameters:
          - {name: x, in: query, value: -200}
          - {name: "y", in: query, value: -200}
          - {name: width, in: query, value: 400}
          - {name: height, in: query, value: 400}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-png
        operationId: getAreaPng
        parameters:
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-bin
        operationId: getAreaBin
        parameters:
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-tmj
        operationId: getAreaTmj
        parameters:
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-tmx
        operationId: getAreaTmx
        parameters:
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-zip
        operationId: getAreaZip
        parameters:
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: places
        operationId: getPlaces
        parameters:
          - {name: width, in: query, value: 1000}
          - {name: height, in: query, value: 1000}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: nearest-terrain
        operationId: getNearest
        parameters:
          - {name: kind, in: query, value: "forest"}
          - {name: limit, in: query, value: 2}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: nearest-nothing
        operationId: getNearest
        parameters:
          - {name: kind, in: query, value: "sea"}
          - {name: preset, in: query, value: "overmap"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: roads
        operationId: getRoads
        parameters:
          - {name: width, in: query, value: 100}
          - {name: height, in: query, value: 100}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: route
        operationId: getRoute
        parameters: &trip
          - {name: from, in: query, value: "0,0"}
          - {name: to, in: query, value: "2,0"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: route-geojson
        operationId: getRouteGeoJson
        parameters: *trip
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: realms
        operationId: getArea
        parameters:
          - {name: "preset", in: query, value: "realms"}
          - {name: "x", in: query, value: -200}
          - {name: "y", in: query, value: -200}
          - {name: "width", in: query, value: 400}
          - {name: "height", in: query, value: 400}
          - {name: "include", in: query, value: "province"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: cell
        operationId: getCell
        parameters:
          - {name: "preset", in: query, value: "realms"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: regions
        operationId: getPlaces
        parameters:
          - {name: "x", in: query, value: -900}
          - {name: "y", in: query, value: -900}
          - {name: "width", in: query, value: 1800}
          - {name: "height", in: query, value: 1800}
          - {name: "kind", in: query, value: "all,province"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: features
        operationId: getAreaFeatures
        parameters:
          - {name: "width", in: query, value: 50}
          - {name: "height", in: query, value: 50}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: theme
        operationId: getStyle
        parameters:
          - {name: "theme", in: query, value: "atlas"}
          - {name: "terrain", in: query, value: "true"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: vector-tilejson
        operationId: getTileJson
        parameters:
          - {name: "format", in: query, value: "mvt"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: graph
        operationId: getDungeon
        parameters:
          - {name: "algo", in: query, value: "graph"}
          - {name: "corridor_width", in: query, value: 2}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: level
        operationId: getDungeon
        parameters:
          - {name: locks, in: query, value: 2}
          - {name: secrets, in: query, value: 1}
          - {name: monsters, in: query, value: 3}
          - {name: include, in: query, value: "autotile"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: level-vtt
        operationId: getDungeonDd2Vtt
        parameters:
          - {name: width, in: query, value: 16}
          - {name: height, in: query, value: 16}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: posted
        operationId: postDungeon
        requestBody:
          contentType: application/json
          payload:
            algo: "fixed"
            seed: 7
            pack: {"prefabs": [{"rows": ["#####", "#@.>#", "#####"]}]}
            rules: {"wall": [{"neighbors": {"e": "this"}, "transform": "rotated", "sprite": [1, 2]}]}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: posted-text
        operationId: postDungeonTxt
        requestBody:
          contentType: application/json
          payload:
            algo: "fixed"
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: tile
        operationId: getTile
        parameters:
          - {name: z, in: path, value: 3}
          - {name: x, in: path, value: 4}
          - {name: "y", in: path, value: 4}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: tilejson
        operationId: getTileJson
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: style
        operationId: getStyle
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: tileset
        operationId: getTileset
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: algorithms
        operationId: getAlgorithms
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: specification
        operationId: getSpecification
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: health
        operationId: getHealth
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: ready
        operationId: getReadiness
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: watch
        operationId: getWatch
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: metrics
        operationId: getMetrics
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: invalid
        operationId: getDungeon
        parameters:
          - {name: width, in: query, value: 1}
        successCriteria: [{condition: $statusCode == 400}]
      - stepId: not-found
        operationId: getTile
        parameters:
          - {name: z, in: path, value: 3}
          - {name: x, in: path, value: 8}
          - {name: "y", in: path, value: 0}
        successCriteria: [{condition: $statusCode == 404}]
      - stepId: wrong-version
        operationId: getDungeon
        parameters:
          - {name: version, in: query, value: "0-0"}
        successCriteria: [{condition: $statusCode == 409}]
      - stepId: impossible
        operationId: getDungeon
        parameters:
          - {name: width, in: query, value: 16}
          - {name: height, in: query, value: 16}
          - {name: monsters, in: query, value: 1000}
        successCriteria: [{condition: $statusCode == 422}]
