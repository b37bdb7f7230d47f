/** The shapes of the service's replies, and of a view. For the type checker only. */

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} type
 * @property {number | boolean | string | null} default
 * @property {number | null} min
 * @property {number | null} max
 * @property {string[] | null} choices
 * @property {string} help
 *
 * @typedef {{name: string, summary: string, pack: string | null, params: Param[]}} Algorithm
 * @typedef {{name: string, summary: string, pack: string, values: Record<string, number | boolean>}} Preset
 * @typedef {{name: string, built_in: boolean, world: boolean, tileset: boolean, prefabs: boolean}} Pack
 * @typedef {Record<"sites" | "landmarks" | "buildings" | "scatter", string[]>} Kinds
 * @typedef {{name: string, media_type: string, dungeons_only: boolean}} Format
 *
 * @typedef {object} Catalog The reply of /algorithms.
 * @property {string} release
 * @property {string} seed
 * @property {Algorithm[]} algorithms
 * @property {{params: Param[], presets: Preset[], relief_colors: string[][], kinds: Kinds}} world
 * @property {Pack[]} packs
 * @property {Format[]} formats
 *
 * @typedef {{x: number, y: number}} Cell
 * @typedef {Cell & {width: number, height: number}} Box
 * @typedef {{id: number, name: string, color: string, walkable: boolean}} Tile
 * @typedef {{id: string, kind: string, name?: string, size?: number, rank?: string, width?: number}} Thing
 * @typedef {Thing & Cell & {height?: number, dungeon?: string}} Place
 * @typedef {Thing & {layer: string, points: Cell[]}} Feature Of a vector tile, in cells with fractions.
 * @typedef {{path: [number, number][], length: number, cost: number, via: Place[]}} Route
 *
 * @typedef {object} Area The reply of /area.
 * @property {string} version
 * @property {Tile[]} legend
 * @property {number[]} tiles
 * @property {(Box & {kind: string, interior?: string})[]} buildings
 * @property {(Cell & {id: string, type: string})[]} entities
 *
 * @typedef {"building" | "site" | "landmark" | "city" | "river" | "lake" | "province" | "realm"} Surrounding
 * @typedef {{terrain: string, elevation: number, temperature: number}
 *     & Partial<Record<Surrounding, {name: string}>>} CellFacts The reply of /at.
 *
 * @typedef {object} Level The reply of /dungeon.
 * @property {string} algo
 * @property {number} width
 * @property {number} height
 * @property {Tile[]} legend
 * @property {number[]} tiles
 * @property {Cell} start
 * @property {Cell} exit
 * @property {string} [next]
 * @property {(Box & {type: string, node?: string})[]} rooms
 * @property {{from: number, to: number}[]} links
 * @property {(Cell & Partial<Box> & Keyed & {rooms?: number[], from?: number, to?: number})[]} doors
 * @property {(Cell & Keyed & {type: string, kind?: string})[]} entities
 * @typedef {{key?: number, name?: string}} Keyed
 *
 * @typedef {object} Call A request to the service.
 * @property {string} path Relative to the page.
 * @property {URLSearchParams} [query]
 * @property {object} [body] Sent as JSON, in a POST.
 * @property {RequestPriority} [priority] Low for what comes by the screenful, so that a click need not queue.
 *
 * @typedef {object} Offer What a view has for downloading.
 * @property {string} name A file name, less its suffix.
 * @property {string} extent What it covers, in words.
 * @property {Format[]} formats
 * @property {(format: string) => Call} call
 * @property {(format: string) => string} caveat How a file differs from what is on show, if it does.
 * @property {(format: string, file: Blob) => Promise<Blob>} [finish] Adds what the server's file lacks.
 * @property {boolean} [lacksEntities] Whether the server's picture does.
 * @property {URLSearchParams} tileset The query for /tileset.png.
 * @property {[string, Call][]} links
 *
 * @typedef {object} View
 * @property {(state: URLSearchParams, signal: AbortSignal) => Promise<void>} show
 * @property {(state: URLSearchParams) => Offer} offer
 */

export {};
