/** What can be downloaded of the world: the cells in view, as far as /area goes. */
import { amended, routeParam } from "../api.js";
import { visibleBox } from "../map.js";
import { drawnStyle, pixelsPerCell } from "./geometry.js";

/** @import {Catalog, Offer} from "../types.js" */

/**
 * @param {Catalog} catalog
 * @param {L.Map} map
 * @param {URLSearchParams} query The seed and settings.
 * @param {string} style
 * @returns {Offer}
 */
export function offerWorld(catalog, map, query, style) {
    const limit = routeParam(catalog, "area", "width").max ?? Infinity;
    const view = visibleBox(map);
    const width = Math.min(view.width, limit);
    const height = Math.min(view.height, limit);
    const x = view.x + Math.floor((view.width - width) / 2);
    const y = view.y + Math.floor((view.height - height) / 2);
    const whole = width === view.width && height === view.height;

    const area = amended(query, { x, y, width, height });
    const zoom = map.getZoom();
    const picture = amended(area, { style: drawnStyle(style, zoom), scale: Math.max(1, pixelsPerCell(zoom)) });
    const tiles = amended(query, { style });
    return {
        name: `world_${x}_${y}`,
        extent: `the ${width} × ${height} cells ${whole ? "in view" : "in the middle of the view"}`,
        formats: catalog.formats.filter((format) => !format.dungeons_only),
        call: (format) => ({ path: `area.${format}`, query: format === "png" ? picture : area }),
        links: [
            ["TileJSON for web maps", { path: "tiles.json", query: tiles }],
            ["MapLibre style", { path: "style.json", query: tiles }],
        ],
    };
}
