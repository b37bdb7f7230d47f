/** Search by name, among the places and regions round the middle of the map. */
import { byId, make, typedById } from "../dom.js";
import { cellAt, distance } from "../map.js";
import { showProblem } from "../notice.js";
import { counted } from "../words.js";

/** @import {Place} from "../types.js" */
/** @import {Results} from "./results.js" */
/** @import {World} from "./world.js" */

/** Half the widest window of /places. */
const REACH = 8192;
const MOST_LISTED = 8;
const TYPING_MILLISECONDS = 300;

export class Search {
    #input = typedById("search", HTMLInputElement);
    #matches = byId("matches");
    #timer = 0;
    #turn = 0;

    /**
     * @param {Results} results
     * @param {() => Promise<World>} currentWorld
     */
    constructor(results, currentWorld) {
        this.results = results;
        this.currentWorld = currentWorld;
        this.#input.oninput = () => {
            this.clear();
            this.#timer = window.setTimeout(() => this.#search().catch(showProblem), TYPING_MILLISECONDS);
        };
        this.#input.onkeydown = ({ key }) => {
            const first = () => this.#matches.querySelector("button");
            if (key === "Enter") this.#search().then(() => first()?.click(), showProblem);
            if (key === "ArrowDown") first()?.focus();
        };
        this.#matches.onclick = () => {
            this.clear();
            results.map.getContainer().focus();
        };
        results.map.on("click dragstart", () => this.clear());
    }

    clear() {
        clearTimeout(this.#timer);
        this.#turn++;
        this.#matches.replaceChildren();
    }

    async #search() {
        clearTimeout(this.#timer);
        const world = await this.currentWorld();
        this.clear();
        const turn = this.#turn;
        const start = this.#input.value.trim();
        if (!start) return;
        const from = cellAt(this.results.map.getCenter());
        const places = await world.named(start, from, REACH);
        if (turn !== this.#turn) return;

        const differs = (/** @type {Place} */ { name = "" }) =>
            Math.abs(name.localeCompare(start, "en", { sensitivity: "base" }));
        const best = places.toSorted(
            (a, b) => differs(a) - differs(b) || distance(from, a) - distance(from, b),
        );
        const nothing = `No name within ${counted(REACH, "cell")} of here starts like that.`;
        this.#matches.append(
            best.length
                ? this.results.list(best.slice(0, MOST_LISTED), from)
                : make("p", { className: "help" }, nothing),
        );
    }
}
