/** The dungeon view: fetches the level that the address names, and shows it. */
import { amended, fetchJson, fetchPicture, tilesetQuery, without } from "../api.js";
import { isShown } from "../appearance.js";
import { byId } from "../dom.js";
import { parsed } from "../editor.js";
import { showLegend } from "../legend.js";
import { boundsOf, createMap, measure } from "../map.js";
import { Pointer } from "../pointer.js";
import { fileName } from "../words.js";
import { algorithmOf } from "./algorithms.js";
import { describeCell, describeLevel } from "./describe.js";
import { glyphKey, pictureWithEntities, textWithEntities } from "./entities.js";
import { floorOf, linkToNext, showFloors } from "./floors.js";
import { legendOf } from "./legend.js";
import { overlayOf } from "./overlay.js";
import { algorithmTitle, DungeonPanel, LAYERS } from "./panel.js";
import { packOf } from "./prefabs.js";

/** @import {Call, Catalog, Level, Offer} from "../types.js" */

/** The rest of the state goes to the server as it is. */
const VIEW_STATE = ["site", "world", "prefab", "graph", "style", ...Object.keys(LAYERS)];
const SPRITE_SIZE = 16;
/** What a phone can be trusted to decode. */
const MOST_PIXELS = 4096 * 4096;
/** At zoom z a cell is 2^z pixels. */
const ZOOMS = { minZoom: -3, maxZoom: 6, zoomSnap: 0.05, wheelPxPerZoomLevel: 90 };
/** The pixels that are left clear round a level, for the cards above and below it. */
const MARGIN = { side: 12, top: 76, bottom: 56 };
const CLOSEST_FIT = 5.6;
/** From further off, a graph's names and arrows would hide its rooms. */
const FIRST_NODE_ZOOM = 2;

/**
 * @param {URLSearchParams} state
 * @param {string} format
 * @param {Record<string, string | number>} [extras]
 * @returns {Call}
 */
function levelCall(state, format, extras = {}) {
    const [prefab, graph] = [state.get("prefab"), state.get("graph")];
    const body = {
        ...(prefab === null ? {} : { pack: packOf(prefab) }),
        ...(graph === null ? {} : { graph: parsed(graph, "graph") }),
    };
    const query = amended(without(state, VIEW_STATE), extras);
    return { path: `dungeon.${format}`, query, body: Object.keys(body).length ? body : undefined };
}

/**
 * Pixels a cell.
 * @param {Level} level
 * @param {string} style
 */
function scaleFor({ width, height }, style) {
    let scale = style === "sprites" ? SPRITE_SIZE : 1;
    while (scale > 1 && width * height * scale ** 2 > MOST_PIXELS) scale /= 2;
    return scale;
}

export class DungeonView {
    #map = createMap(byId("dungeon-map"), { crs: L.CRS.Simple, ...ZOOMS });
    #layers = L.layerGroup().addTo(this.#map);
    /** @type {{level: Level, picture: HTMLImageElement} | undefined} */
    #shown;
    #pointer = new Pointer(this.#map, (cell) => this.#shown && describeCell(this.#shown.level, cell));

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        this.panel = new DungeonPanel(catalog);
        this.#map.on("zoomend", () => this.#suitZoom());
        this.#map.on("resize", () => this.#shown && this.#fit(this.#shown.level));
    }

    #suitZoom() {
        if (!this.#shown) return;
        const { level, picture } = this.#shown;
        const shownWidth = level.width * 2 ** this.#map.getZoom() * devicePixelRatio;
        // Pixel art is enlarged as squares, but shrunk smoothly.
        picture.classList.toggle("crisp", shownWidth >= picture.naturalWidth);
        this.#map.getContainer().classList.toggle("distant", this.#map.getZoom() < FIRST_NODE_ZOOM);
    }

    /** @param {Level} level */
    #fit({ width, height }) {
        // On a phone the buttons for sharing lie below the caption.
        const { offsetTop, offsetHeight } = byId("share");
        this.#map.fitBounds(boundsOf({ x: 0, y: 0, width, height }), {
            paddingTopLeft: [MARGIN.side, Math.max(MARGIN.top, offsetTop + offsetHeight + MARGIN.side)],
            paddingBottomRight: [MARGIN.side, MARGIN.bottom],
            maxZoom: CLOSEST_FIT,
            animate: false,
        });
    }

    /**
     * @param {URLSearchParams} state
     * @param {AbortSignal} signal
     */
    async show(state, signal) {
        this.panel.show(state);
        const style = this.panel.appearance.styleOf(state);
        /** @type {Level} */
        const level = await fetchJson(levelCall(state, "json"), signal);
        const picture = await fetchPicture(
            levelCall(state, "png", { style, scale: scaleFor(level, style) }),
            signal,
        );

        const { width, height } = level;
        const sameSize = this.#shown?.level.width === width && this.#shown.level.height === height;
        this.#shown = { level, picture };
        this.#layers.clearLayers();
        measure(this.#map);
        if (!sameSize) this.#fit(level);

        // The flat picture has no entities of its own.
        const entities = style === "flat" ? "dots" : isShown(LAYERS.markers, state) ? "rings" : null;
        const marks = {
            rooms: isShown(LAYERS.outlines, state),
            keys: isShown(LAYERS.keys, state),
            edges: level.algo === "graph" && isShown(LAYERS.edges, state),
        };
        const overlay = overlayOf(this.#map, level, { ...marks, entities }, linkToNext(level, state));
        const image = L.imageOverlay(/** @type {any} */ (picture), boundsOf({ x: 0, y: 0, width, height }));
        for (const layer of [image, ...overlay]) this.#layers.addLayer(layer);
        this.#suitZoom();
        describeLevel(level, state.get("site") || algorithmTitle(level.algo));
        showFloors(level, state);
        showLegend(
            byId("dungeon-legend"),
            legendOf(level, style === "flat" ? null : picture, entities !== null),
        );
        this.#pointer.update();
    }

    /**
     * @param {URLSearchParams} state
     * @returns {Offer}
     */
    offer(state) {
        const style = this.panel.appearance.styleOf(state);
        const level = this.#shown?.level;
        const peopled = level?.entities.length ? level : undefined;
        /** @type {Record<string, string>} */
        const caveats = peopled
            ? { txt: `With ${glyphKey(peopled)}`, bin: "No entities", dd2vtt: "No entities" }
            : {};
        return {
            name: fileName(
                algorithmOf(this.catalog, state).name,
                state.get("seed") ?? "",
                `floor${floorOf(state)}`,
            ),
            extent: "the whole level",
            formats: this.catalog.formats,
            call: (format) => levelCall(state, format, format === "png" ? { style } : {}),
            caveat: (format) => caveats[format] ?? "",
            lacksEntities: Boolean(peopled) && style === "flat",
            finish: async (format, file) => {
                if (format !== "txt" && (format !== "png" || style !== "flat")) return file;
                // Asked for again, since the level on show may be about to give way to this one.
                const saved = await fetchJson(levelCall(state, "json"));
                if (saved.entities.length === 0) return file;
                return format === "txt" ? textWithEntities(file, saved) : pictureWithEntities(file, saved);
            },
            tileset: tilesetQuery(this.catalog, state.get("pack")),
            links: [],
        };
    }
}
