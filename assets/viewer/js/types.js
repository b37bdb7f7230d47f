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
 * @typedef {{name: string, summary: string, values: Record<string, number | boolean>}} Preset
 * @typedef {{name: string, media_type: string, dungeons_only: boolean}} Format
 *
 * @typedef {object} Catalog The reply of /algorithms.
 * @property {string} release
 * @property {string} seed
 * @property {Algorithm[]} algorithms
 * @property {{params: Param[], presets: Preset[], relief_colors: string[][]}} world
 * @property {{name: string}[]} packs
 * @property {Format[]} formats
 * @property {{name: string, params: Param[]}[]} routes
 *
 * @typedef {{x: number, y: number}} Cell
 * @typedef {Cell & {width: number, height: number}} Box
 * @typedef {{id: number, name: string, color: string}} Tile
 * @typedef {Cell & {kind: string, name?: string, size?: number, dungeon?: string}} Place
 * @typedef {{version: string, legend: Tile[], tiles: number[], elevation: number[]}} Area
 *
 * @typedef {object} Level The reply of /dungeon.
 * @property {string} algo
 * @property {number} width
 * @property {number} height
 * @property {Tile[]} legend
 * @property {number[]} tiles
 * @property {Cell} start
 * @property {Cell} exit
 * @property {(Box & {type: string})[]} rooms
 * @property {(Cell & {key?: number})[]} doors
 * @property {(Cell & {type: string, key?: number})[]} entities
 *
 * @typedef {object} Call A request to the service.
 * @property {string} path Relative to the page.
 * @property {URLSearchParams} [query]
 * @property {object} [body] Sent as JSON, in a POST.
 *
 * @typedef {object} Offer What a view has for downloading.
 * @property {string} name A file name, less its suffix.
 * @property {string} extent What it covers, in words.
 * @property {Format[]} formats
 * @property {(format: string) => Call} call
 * @property {[string, Call][]} links
 *
 * @typedef {object} View
 * @property {(state: URLSearchParams, signal: AbortSignal) => Promise<void>} show
 * @property {(state: URLSearchParams) => Offer} offer
 */

export {};
