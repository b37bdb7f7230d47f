/** The terrain and coordinates under the pointer. */
import { byId } from "../dom.js";
import { showReadout } from "../legend.js";
import { followPointer } from "../map.js";
import { showProblem } from "../notice.js";
import { chunkOf } from "./geometry.js";

/** @import {Cell, Tile} from "../types.js" */
/** @import {World} from "./world.js" */

export class Probe {
    /** @type {World | undefined} */
    #world;
    /** @type {Cell | null} */
    #wanted = null;
    #asking = false;
    /** @type {Tile[]} */
    #legend = [];

    /** @param {L.Map} map */
    constructor(map) {
        this.update = followPointer(map, (cell) => this.#describe(cell));
    }

    /** @param {World} world */
    setWorld(world) {
        this.#world = world;
        this.update();
    }

    /** @param {Tile[]} legend In the colours that the map shows. */
    setLegend(legend) {
        this.#legend = legend;
        this.update();
    }

    /**
     * However fast the pointer moves, one request is in flight, and the next is for where it has got to.
     * @param {Cell} latest
     */
    async #describe(latest) {
        this.#wanted = latest;
        if (this.#asking || !this.#world) return;
        this.#asking = true;
        try {
            while (this.#wanted) {
                const cell = this.#wanted;
                this.#wanted = null;
                const { tile, elevation } = await this.#world.groundAt(cell);
                const chunk = chunkOf(cell);
                showReadout(byId("world-readout"), this.#legend[tile.id] ?? tile, cell, [
                    `chunk ${chunk.x}, ${chunk.y}`,
                    `${elevation} m`,
                ]);
            }
        } catch (error) {
            byId("world-readout").replaceChildren();
            showProblem(error);
        }
        this.#asking = false;
    }
}
