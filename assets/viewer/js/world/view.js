/** The world view: keeps the map and its layers in step with the address. */
import { change, readAddress, remember } from "../address.js";
import { without } from "../api.js";
import { isShown } from "../appearance.js";
import { byId } from "../dom.js";
import { showLegend } from "../legend.js";
import { createMap } from "../map.js";
import { showProblem } from "../notice.js";
import { Pointer } from "../pointer.js";
import { Camera, HOME } from "./camera.js";
import { BuildingDoor } from "./entrances.js";
import { Finder } from "./finder.js";
import { CELL_ZOOM, drawnStyle, MAX_ZOOM, pyramidCrs } from "./geometry.js";
import { chunkGrid } from "./grid.js";
import { Labels } from "./labels.js";
import { offerWorld } from "./offer.js";
import { LAYERS, WorldPanel } from "./panel.js";
import { Probe } from "./probe.js";
import { Results } from "./results.js";
import { ENDS, RouteTool } from "./route.js";
import { Search } from "./search.js";
import { Tiles } from "./tiles.js";
import { World } from "./world.js";

/** @import {Catalog, Cell} from "../types.js" */

const VIEW_STATE = [...Object.keys(HOME), "style", ...ENDS, ...Object.keys(LAYERS)];

/**
 * The seed and settings, which go to the server as they are.
 * @param {URLSearchParams} state
 */
export function worldQuery(state) {
    return without(state, VIEW_STATE);
}

export class WorldView {
    #map = createMap(byId("world-map"), { crs: pyramidCrs(), minZoom: 0, maxZoom: MAX_ZOOM });
    #camera = new Camera(this.#map, (viewpoint) => remember("world", viewpoint));
    #tiles = new Tiles(this.#map);
    #labels = new Labels(this.#map);
    #probe = new Probe();
    #pointer = new Pointer(
        this.#map,
        (cell) => this.#probe.describe(cell),
        (cell) => this.#pick(cell)?.catch(showProblem),
    );
    #results = new Results(this.#map, this.#pointer);
    #finder = new Finder(this.#results, () => this.#currentWorld());
    #search = new Search(this.#results, () => this.#currentWorld());
    #route = new RouteTool(this.#map);
    #door = new BuildingDoor(this.#map);
    #grid = chunkGrid(this.#map);
    /** @type {World | undefined} */
    #world;
    /** @type {World | undefined} The one on the map. After a reload of the server, a search may find a newer. */
    #drawn;
    #style = "";

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        this.panel = new WorldPanel(catalog);
        this.#map.on("zoomend", () => this.#showLegend());
        byId("home").onclick = () => change(HOME);
    }

    /** @param {Cell} cell */
    #pick(cell) {
        if (!this.#world) return undefined;
        return this.#route.active ? this.#route.pick(this.#world, cell) : this.#door.offer(this.#world, cell);
    }

    /** In the colours of the tiles, which depend on their style and zoom. */
    #showLegend() {
        const world = this.#world;
        if (!world) return;
        const zoom = Math.round(this.#map.getZoom());
        const inRelief = drawnStyle(this.#style, zoom) === "relief";
        const colors = world.reliefColors[Math.min(zoom, CELL_ZOOM)];
        const legend = world.legend.map((tile) => (inRelief ? { ...tile, color: colors[tile.id] } : tile));
        showLegend(byId("world-legend"), legend);
        this.#probe.subject = { world, legend };
        this.#pointer.update();
    }

    /**
     * The world that the address names now, which the map may not show yet. It asks each time, since a reload of
     * the server may have changed what the same settings give.
     * @param {AbortSignal} [signal]
     * @returns {Promise<World>}
     */
    async #currentWorld(signal) {
        const addressed = () => worldQuery(readAddress().state);
        const query = addressed();
        const world = await World.open(query, signal);
        if (readAddress().view !== "world") throw new DOMException("The user has left.", "AbortError");
        if (`${query}` !== `${addressed()}`) return this.#currentWorld(signal);
        if (world.key === this.#world?.key) return this.#world;
        this.#finder.setWorld(world);
        this.#search.clear();
        this.#door.clear();
        return (this.#world = world);
    }

    /**
     * @param {URLSearchParams} state
     * @param {AbortSignal} signal
     */
    async show(state, signal) {
        const moved = this.#camera.aim(state);
        if (moved) this.#pointer.forget();
        if (moved || this.#route.active) this.#door.clear();
        this.panel.show(state);
        const shown = Object.fromEntries(
            Object.values(LAYERS).map((layer) => [layer.name, isShown(layer, state)]),
        );
        if (shown.grid) this.#grid.addTo(this.#map);
        else this.#grid.remove();

        const world = await this.#currentWorld(signal);
        signal.throwIfAborted();
        if (world !== this.#drawn) this.#drawn?.close();
        this.#drawn = world;
        const style = (this.#style = this.panel.appearance.styleOf(state));
        this.#tiles.show(world, style);
        this.#showLegend();
        await Promise.all([this.#labels.show({ world, style, shown }), this.#route.show(world, state)]);
    }

    /** @param {URLSearchParams} state */
    offer(state) {
        return offerWorld(this.catalog, this.#map, worldQuery(state), this.panel.appearance.styleOf(state));
    }
}
