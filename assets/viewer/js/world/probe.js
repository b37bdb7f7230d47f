/** What lies under the pointer. */
import { byId } from "../dom.js";
import { showReadout } from "../legend.js";
import { contains, sameCell } from "../map.js";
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
    #readout = byId("world-readout");
    /** @type {(Cell & {subject: object}) | null} What the readout says, or is about to. */
    #described = null;

    /**
     * However fast the pointer moves, one request is in flight, and the next is for where it has got to.
     * @param {Cell} latest
     */
    async describe(latest) {
        const last = this.#described;
        if (!this.subject || (last?.subject === this.subject && sameCell(last, latest))) return;
        this.#described = { ...latest, subject: this.subject };
        this.#wanted = latest;
        if (this.#asking) return;
        this.#asking = true;
        while (this.#wanted) {
            const cell = this.#wanted;
            this.#wanted = null;
            try {
                if (contains(PYRAMID, cell)) this.#show(cell, await this.subject.world.at(cell));
                else this.#readout.replaceChildren();
            } catch (error) {
                this.#described = null;
                this.#readout.replaceChildren();
                showProblem(error);
            }
        }
        this.#asking = false;
    }

    /**
     * @param {Cell} cell
     * @param {CellFacts} facts
     */
    #show(cell, facts) {
        const color = this.subject?.legend.find(({ name }) => name === facts.terrain)?.color ?? "";
        byId("world-map").classList.toggle("over-building", "building" in facts);
        const chunk = chunkOf(cell);
        const numbers = [`chunk ${chunk.x}, ${chunk.y}`, `${facts.elevation} m`, `${facts.temperature} °C`];
        showReadout(this.#readout, { name: facts.terrain, color }, cell, numbers, whereabouts(facts));
    }
}
