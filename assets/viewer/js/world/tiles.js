/** The picture of the world. */
import { amended, send, urlOf } from "../api.js";
import { boundsOf } from "../map.js";
import { showProblem } from "../notice.js";
import { MAX_ZOOM, REACH } from "./geometry.js";

export class Tiles {
    /** @type {L.TileLayer[]} The last is the one wanted; the others show through until it has loaded. */
    #layers = [];
    #template = "";

    /** @param {L.Map} map */
    constructor(map) {
        this.map = map;
    }

    /**
     * @param {import("./world.js").World} world
     * @param {string} style
     */
    show(world, style) {
        const query = amended(world.query, { style });
        const template = `${urlOf({ path: "tiles/" })}{z}/{x}/{y}.png?${query}`;
        if (template === this.#template) return;
        this.#template = template;

        const bounds = boundsOf({ x: -REACH, y: -REACH, width: 2 * REACH, height: 2 * REACH });
        const layer = L.tileLayer(template, {
            bounds,
            maxZoom: MAX_ZOOM,
            className: "crisp",
            updateWhenIdle: false,
        });
        layer.on("load", () => this.#dropLayersBelow(layer));
        layer.on("tileerror", ({ coords }) => {
            if (this.#template !== template) return;
            this.#template = "";
            // An image does not say why it failed, so ask for it again in a way that does.
            send({ path: `tiles/${coords.z}/${coords.x}/${coords.y}.png`, query })
                .then(() => showProblem("Part of the map did not load."))
                .catch(showProblem);
        });
        this.#layers.push(layer.addTo(this.map));
    }

    /** @param {L.TileLayer} layer */
    #dropLayersBelow(layer) {
        for (const old of this.#layers.splice(0, this.#layers.indexOf(layer))) old.remove();
    }
}
