/** What can be downloaded of the world: a picture of the view, and its cells as far as /area goes. */
import { amended, tilesetQuery } from "../api.js";
import { visibleBox } from "../map.js";
import { fileName } from "../words.js";
import { CELL_ZOOM, drawnStyle, pixelsPerCell, REACH, STYLES } from "./geometry.js";

/** @import {Box, Catalog, Offer} from "../types.js" */

/** The longest side that /area gives: of a map in cells, and of an overview in pixels. */
const MOST_CELLS = 2048;
const MOST_PIXELS = 4096;

/**
 * @param {Box} box
 * @param {number} most
 */
function middle(box, most) {
    const [width, height] = [Math.min(box.width, most), Math.min(box.height, most)];
    const [x, y] = [
        box.x + Math.floor((box.width - width) / 2),
        box.y + Math.floor((box.height - height) / 2),
    ];
    return { x, y, width, height };
}

/** @param {Box} box */
function clippedToPyramid(box) {
    const [x, y] = [Math.max(box.x, -REACH), Math.max(box.y, -REACH)];
    return {
        x,
        y,
        width: Math.min(box.x + box.width, REACH) - x,
        height: Math.min(box.y + box.height, REACH) - y,
    };
}

/**
 * @param {Catalog} catalog
 * @param {L.Map} map
 * @param {URLSearchParams} query The seed and settings.
 * @param {string} style
 * @returns {Offer}
 */
export function offerWorld(catalog, map, query, style) {
    const zoom = map.getZoom();
    const view = clippedToPyramid(visibleBox(map));
    const cells = middle(view, MOST_CELLS);
    const pictured = zoom < CELL_ZOOM ? middle(view, MOST_PIXELS / pixelsPerCell(zoom)) : cells;
    const picture = amended(query, {
        ...pictured,
        style: STYLES.includes(style) ? drawnStyle(style, zoom) : "relief",
        ...(zoom < CELL_ZOOM ? { zoom } : { scale: pixelsPerCell(zoom) }),
    });
    const sides = (/** @type {Box} */ { width, height }) => `${width} × ${height} cells`;
    const presetPack = catalog.world.presets.find(({ name }) => name === query.get("preset"))?.pack;
    const tiles = amended(query, { style });
    return {
        name: fileName("world", query.get("seed") ?? "", view.x, view.y),
        extent: `the ${sides(pictured)} ${sides(pictured) === sides(view) ? "in view" : "in the middle of the view"}`,
        formats: catalog.formats.filter((format) => !format.dungeons_only),
        call: (format) => ({
            path: `area.${format}`,
            query: format === "png" ? picture : amended(query, cells),
        }),
        caveat: (format) =>
            format === "png" || sides(cells) === sides(pictured) ? "" : `Only the middle ${sides(cells)}`,
        tileset: tilesetQuery(catalog, query.get("pack") ?? presetPack),
        links: [
            ["TileJSON for web maps", { path: "tiles.json", query: tiles }],
            ["MapLibre style", { path: "style.json", query: amended(query, { theme: "atlas" }) }],
        ],
    };
}
