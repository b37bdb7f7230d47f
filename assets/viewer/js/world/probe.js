/** What lies under the pointer. */
import { byId } from "../dom.js";
import { showReadout } from "../legend.js";
import { contains } from "../map.js";
import { showProblem } from "../notice.js";
import { titleOf } from "../words.js";
import { chunkOf, PYRAMID } from "./geometry.js";

/** @import {Cell, CellFacts, Tile} from "../types.js" */
/** @import {World} from "./world.js" */

/** @param {CellFacts} facts */
function whereabouts({ building, site, landmark, city, river, lake, province, realm }) {
    const names = [site, landmark, city, river, lake, province, realm].map((thing) => thing?.name);
    return [building && titleOf(building.name), ...names].filter(Boolean).join(" · ");
}

export class Probe {
    /** @type {{world: World, legend: Tile[]} | undefined} The legend is in the colours that the map shows. */
    subject;
    /** @type {Cell | null} */
    #wanted = null;
    #asking = false;

    /**
     * However fast the pointer moves, one request is in flight, and the next is for where it has got to.
     * @param {Cell} latest
     */
    async describe(latest) {
        this.#wanted = latest;
        if (this.#asking || !this.subject) return;
        this.#asking = true;
        const readout = byId("world-readout");
        try {
            while (this.#wanted) {
                const cell = this.#wanted;
                this.#wanted = null;
                if (contains(PYRAMID, cell)) this.#show(readout, cell, await this.subject.world.at(cell));
                else readout.replaceChildren();
            }
        } catch (error) {
            readout.replaceChildren();
            showProblem(error);
        }
        this.#asking = false;
    }

    /**
     * @param {HTMLElement} readout
     * @param {Cell} cell
     * @param {CellFacts} facts
     */
    #show(readout, cell, facts) {
        const color = this.subject?.legend.find(({ name }) => name === facts.terrain)?.color ?? "";
        byId("world-map").classList.toggle("over-building", "building" in facts);
        const chunk = chunkOf(cell);
        const numbers = [`chunk ${chunk.x}, ${chunk.y}`, `${facts.elevation} m`, `${facts.temperature} °C`];
        showReadout(readout, { name: facts.terrain, color }, cell, numbers, whereabouts(facts));
    }
}
