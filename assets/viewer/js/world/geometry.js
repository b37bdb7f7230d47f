/** The tile pyramid and the chunks, in cells. */

export const CHUNK_SIZE = 180;
/** Where a cell is a pixel. */
export const CELL_ZOOM = 14;
/** Where the `auto` style turns to sprites. */
export const FIRST_SPRITE_ZOOM = 16;
export const MAX_ZOOM = 18;
/** How far the pyramid goes from the origin, each way. */
export const REACH = 2 ** 21;
export const PYRAMID = { x: -REACH, y: -REACH, width: 2 * REACH, height: 2 * REACH };
/** The styles of tile that are whole maps. The others are grounds for vector tiles to lie on. */
export const STYLES = ["auto", "relief", "flat", "sprites"];

/**
 * The cells across a tile.
 * @param {number} zoom
 */
export function tileSpan(zoom) {
    return PYRAMID.width / 2 ** zoom;
}

/** @param {number} zoom */
export function pixelsPerCell(zoom) {
    return 2 ** (zoom - CELL_ZOOM);
}

/**
 * How tiles of a style are drawn at a zoom: flat, relief or sprites.
 * @param {string} style
 * @param {number} zoom
 */
export function drawnStyle(style, zoom) {
    if (style === "auto") return zoom >= FIRST_SPRITE_ZOOM ? "sprites" : "relief";
    return style === "sprites" && zoom <= CELL_ZOOM ? "relief" : style;
}

/** Leaflet's plane, shifted and scaled so that its tiles are the pyramid's. */
export function pyramidCrs() {
    const scale = pixelsPerCell(0);
    const transformation = new L.Transformation(scale, REACH * scale, -scale, REACH * scale);
    return Object.assign(Object.create(L.CRS.Simple), { transformation });
}

/** @param {import("../types.js").Cell} cell */
export function chunkOf({ x, y }) {
    return { x: Math.floor(x / CHUNK_SIZE), y: Math.floor(y / CHUNK_SIZE) };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
    return Math.min(Math.max(value, least), most);
}
