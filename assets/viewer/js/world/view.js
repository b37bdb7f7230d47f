/** The world view: keeps the map and its layers in step with the address. */
import { remember } from "../address.js";
import { routeParam, without } from "../api.js";
import { isShown } from "../appearance.js";
import { byId } from "../dom.js";
import { showLegend } from "../legend.js";
import { cellAt, createMap, measure, middleOf } from "../map.js";
import { Finder } from "./finder.js";
import { CELL_ZOOM, clamp, drawnStyle, MAX_ZOOM, pyramidCrs, REACH } from "./geometry.js";
import { chunkGrid } from "./grid.js";
import { Labels } from "./labels.js";
import { offerWorld } from "./offer.js";
import { LAYERS, WorldPanel } from "./panel.js";
import { Probe } from "./probe.js";
import { Tiles } from "./tiles.js";
import { World } from "./world.js";

/** @import {Catalog, Cell} from "../types.js" */

const HOME_ZOOM = 13;
/** The rest of the state is the seed and settings, and goes to the server as it is. */
const VIEW_STATE = ["x", "y", "zoom", "style", ...Object.keys(LAYERS)];

/** @param {Cell} cell */
function withinReach({ x, y }) {
    return { x: clamp(x, -REACH, REACH - 1), y: clamp(y, -REACH, REACH - 1) };
}

/** @param {URLSearchParams} state */
function cameraOf(state) {
    const number = (/** @type {string} */ name, /** @type {number} */ fallback) => {
        const value = Number.parseFloat(state.get(name) ?? "");
        return Number.isNaN(value) ? fallback : Math.floor(value);
    };
    const centre = withinReach({ x: number("x", 0), y: number("y", 0) });
    return { ...centre, zoom: clamp(number("zoom", HOME_ZOOM), 0, MAX_ZOOM) };
}

export class WorldView {
    #map = createMap(byId("world-map"), { crs: pyramidCrs(), minZoom: 0, maxZoom: MAX_ZOOM });
    #tiles = new Tiles(this.#map);
    #labels = new Labels(this.#map);
    #probe = new Probe(this.#map);
    #grid = chunkGrid(this.#map);
    /** @type {World | undefined} */
    #world;
    /** Where the map is, as the address has it. */
    #camera = "";
    #style = "";

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        this.panel = new WorldPanel(catalog);
        this.finder = new Finder(this.#map, routeParam(catalog, "nearest", "kind").choices ?? []);
        this.#map.on("moveend", () => this.#noteCamera());
        this.#map.on("zoomend", () => this.#showLegend());
    }

    /** In the colours of the tiles, which depend on their style and zoom. */
    #showLegend() {
        if (!this.#world) return;
        const zoom = Math.round(this.#map.getZoom());
        const inRelief = drawnStyle(this.#style, zoom) === "relief";
        const colors = this.catalog.world.relief_colors[Math.min(zoom, CELL_ZOOM)];
        const legend = this.#world.legend.map((tile) => (inRelief ? { ...tile, color: colors[tile.id] } : tile));
        showLegend(byId("world-legend"), legend);
        this.#probe.setLegend(legend);
    }

    #noteCamera() {
        const centre = cellAt(this.#map.getCenter());
        const nearest = withinReach(centre);
        if (nearest.x !== centre.x || nearest.y !== centre.y) this.#map.panTo(middleOf(nearest));
        const camera = { ...nearest, zoom: this.#map.getZoom() };
        this.#camera = JSON.stringify(camera);
        remember("world", camera);
    }

    /** @param {URLSearchParams} state */
    #aim(state) {
        const camera = cameraOf(state);
        const elsewhere = JSON.stringify(camera) !== this.#camera;
        measure(this.#map);
        // A reset lands on the very cell, where a pan would stop at the nearest pixel.
        const exactly = { reset: true, animate: false };
        if (elsewhere) this.#map.setView(middleOf(camera), camera.zoom, exactly);
    }

    /**
     * Asks each time, since a reload of the server may have changed what the same settings give.
     * @param {URLSearchParams} state
     * @param {AbortSignal} signal
     */
    async #open(state, signal) {
        const world = await World.open(without(state, VIEW_STATE), signal);
        if (this.#world && `${world.query}` === `${this.#world.query}`) return this.#world;
        this.#probe.setWorld(world);
        this.finder.setWorld(world);
        this.#world = world;
        return world;
    }

    /**
     * @param {URLSearchParams} state
     * @param {AbortSignal} signal
     */
    async show(state, signal) {
        this.panel.show(state);
        this.#aim(state);
        if (isShown(LAYERS.grid, state)) this.#grid.addTo(this.#map);
        else this.#grid.remove();

        const world = await this.#open(state, signal);
        this.#style = this.panel.appearance.styleOf(state);
        this.#tiles.show(world, this.#style);
        this.#showLegend();
        await this.#labels.show({
            world,
            citySpacing: Number(state.get("city_spacing") ?? this.panel.presetOf(state).values.city_spacing),
            cities: isShown(LAYERS.cities, state),
            sites: isShown(LAYERS.sites, state),
        });
    }

    /** @param {URLSearchParams} state */
    offer(state) {
        return offerWorld(
            this.catalog,
            this.#map,
            without(state, VIEW_STATE),
            this.panel.appearance.styleOf(state),
        );
    }
}
