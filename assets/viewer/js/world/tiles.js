/** The picture of the world. */
import { amended, fetchPicture } from "../api.js";
import { make } from "../dom.js";
import { boundsOf } from "../map.js";
import { showProblem } from "../notice.js";
import { MAX_ZOOM, PYRAMID } from "./geometry.js";

/**
 * Tiles are fetched, since an image does not say why it failed, nor ask again for a URL that it has shown.
 * @param {URLSearchParams} query
 * @returns {L.GridLayer}
 */
function tileLayer(query) {
    /** @type {WeakMap<HTMLElement, AbortController>} */
    const requests = new WeakMap();
    const createTile = (/** @type {L.Coords} */ { z, x, y }, /** @type {L.DoneCallback} */ done) => {
        const tile = make("img", { alt: "" });
        const request = new AbortController();
        requests.set(tile, request);
        fetchPicture({ path: `tiles/${z}/${x}/${y}.png`, query, priority: "low" }, request.signal, tile).then(
            () => done(undefined, tile),
            (error) => request.signal.aborted || done(error, tile),
        );
        return tile;
    };
    const options = {
        bounds: boundsOf(PYRAMID),
        maxZoom: MAX_ZOOM,
        className: "crisp",
        updateWhenIdle: false,
    };
    return Object.assign(L.gridLayer(options), { createTile }).on("tileunload", ({ tile }) =>
        requests.get(tile)?.abort(),
    );
}

export class Tiles {
    /** @type {L.GridLayer[]} The last is the one wanted; the others show through until it has loaded. */
    #layers = [];
    #shown = "";

    /** @param {L.Map} map */
    constructor(map) {
        this.map = map;
    }

    /**
     * @param {import("./world.js").World} world
     * @param {string} style
     */
    show(world, style) {
        const wanted = `${world.key} ${style}`;
        if (wanted === this.#shown) return;
        this.#shown = wanted;

        const layer = tileLayer(amended(world.query, { style }));
        layer.on("load", () => this.#dropLayersBelow(layer));
        layer.on("tileerror", ({ error }) => {
            if (this.#shown !== wanted) return;
            this.#shown = "";
            showProblem(error);
        });
        this.#layers.push(layer.addTo(this.map));
    }

    /** @param {L.GridLayer} layer */
    #dropLayersBelow(layer) {
        for (const old of this.#layers.splice(0, this.#layers.indexOf(layer))) old.remove();
    }
}
