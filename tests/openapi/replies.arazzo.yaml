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
        operationId: getAreaAs
        parameters:
          - {name: format, in: path, value: "png"}
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-bin
        operationId: getAreaAs
        parameters:
          - {name: format, in: path, value: "bin"}
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-tmj
        operationId: getAreaAs
        parameters:
          - {name: format, in: path, value: "tmj"}
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-tmx
        operationId: getAreaAs
        parameters:
          - {name: format, in: path, value: "tmx"}
          - {name: width, in: query, value: 9}
          - {name: height, in: query, value: 9}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: area-zip
        operationId: getAreaAs
        parameters:
          - {name: format, in: path, value: "zip"}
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
      - stepId: level
        operationId: getDungeon
        parameters:
          - {name: locks, in: query, value: 2}
          - {name: secrets, in: query, value: 1}
          - {name: monsters, in: query, value: 3}
          - {name: include, in: query, value: "autotile"}
        successCriteria: [{condition: $statusCode == 200}]
      - stepId: level-vtt
        operationId: getDungeonAs
        parameters:
          - {name: format, in: path, value: "dd2vtt"}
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
        operationId: postDungeonAs
        parameters:
          - {name: format, in: path, value: "txt"}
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
