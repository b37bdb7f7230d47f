/** What both views ask of Leaflet. Positions are in cells, with y growing south. */
import { make } from "./dom.js";

/** @import {Box, Cell} from "./types.js" */

const TILE_SIZE = 256;
/** For a pin's setZIndexOffset. */
export const ABOVE_LABELS = 1000;
export const BELOW_LABELS = -1000;

/** @param {Cell} point */
export function latLngOf({ x, y }) {
    return L.latLng(-y, x);
}

/** @param {Cell} cell */
export function middleOf({ x, y }) {
    return latLngOf({ x: x + 0.5, y: y + 0.5 });
}

/** @param {Cell & Partial<Box>} thing A cell, or a box of them. */
export function centreOf({ x, y, width = 1, height = 1 }) {
    return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export function sameCell(a, b) {
    return a.x === b.x && a.y === b.y;
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
export function distance(from, to) {
    return Math.hypot(to.x - from.x, to.y - from.y);
}

/** @param {L.LatLng} position */
export function cellAt({ lat, lng }) {
    return { x: Math.floor(lng), y: Math.floor(-lat) };
}

/** @param {Box} box */
export function boundsOf({ x, y, width, height }) {
    return L.latLngBounds(latLngOf({ x, y }), latLngOf({ x: x + width, y: y + height }));
}

/**
 * @param {Box} box
 * @param {Cell} cell
 */
export function contains(box, { x, y }) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * The cells that show, wholly or in part.
 * @param {L.Map} map
 * @returns {Box}
 */
export function visibleBox(map) {
    const bounds = map.getBounds();
    const { x, y } = cellAt(bounds.getNorthWest());
    return { x, y, width: Math.ceil(bounds.getEast()) - x, height: Math.ceil(-bounds.getSouth()) - y };
}

/**
 * Tells Leaflet if the map's size has changed. A hidden map keeps the size that it had.
 * @param {L.Map} map
 */
export function measure(map) {
    const { clientWidth, clientHeight } = map.getContainer();
    if (clientHeight > 0 && !map.getSize().equals([clientWidth, clientHeight])) map.invalidateSize();
}

/**
 * A link on the map travels with it, so a drag that starts on one also ends on it, as a click.
 * @param {L.Map} map
 */
function ignoreDraggedLinks(map) {
    let dragged = false;
    map.on("dragstart", () => (dragged = true));
    const container = map.getContainer();
    container.addEventListener("pointerdown", () => (dragged = false));
    container.addEventListener("click", (event) => dragged && event.detail > 0 && event.preventDefault());
}

/**
 * @param {HTMLElement} container
 * @param {L.MapOptions} options
 */
export function createMap(container, options) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    /** Leaflet 1.7's `tap` doubles clicks in Safari. Its `trackResize` would measure a hidden map as empty. */
    const fixes = { tap: false, trackResize: false };
    const motion = { zoomAnimation: !calm, fadeAnimation: !calm, inertia: !calm };
    const map = L.map(container, {
        zoomControl: false,
        attributionControl: false,
        ...fixes,
        ...motion,
        ...options,
    });
    // Leaflet ignores a change of size until it has a view.
    map.setView([0, 0], 0);
    L.control.zoom({ position: "bottomright" }).addTo(map);
    ignoreDraggedLinks(map);
    new ResizeObserver(() => measure(map)).observe(container);
    return map;
}

/**
 * Hangs elements from a position. The style sheet says how they sit round it.
 * @param {L.LatLng} position
 * @param {...HTMLElement} elements
 */
export function pin(position, ...elements) {
    const html = make("div", { className: "pin" }, ...elements);
    const icon = L.divIcon({ html, className: "", iconSize: [0, 0] });
    return L.marker(position, { icon, interactive: false, keyboard: false });
}

/**
 * A layer that paints itself, a square at a time. `paint` is given the cells of the square and the pixels a
 * cell, and draws in pixels from the square's corner.
 * @param {L.Map} map
 * @param {(context: CanvasRenderingContext2D, box: Box, scale: number) => void} paint
 * @returns {L.GridLayer}
 */
export function paintedLayer(map, paint) {
    const createTile = (/** @type {L.Coords} */ coords) => {
        const side = Math.round(TILE_SIZE * devicePixelRatio);
        const canvas = make("canvas", { width: side, height: side });
        const corner = map.unproject(coords.multiplyBy(TILE_SIZE), coords.z);
        const span = map.unproject(coords.add([1, 0]).multiplyBy(TILE_SIZE), coords.z).lng - corner.lng;
        const context = canvas.getContext("2d");
        if (context) {
            context.scale(side / TILE_SIZE, side / TILE_SIZE);
            paint(context, { x: corner.lng, y: -corner.lat, width: span, height: span }, TILE_SIZE / span);
        }
        return canvas;
    };
    return Object.assign(L.gridLayer({ pane: "shadowPane", minZoom: map.getMinZoom() }), { createTile });
}
