/** Find-nearest: searches from the middle of the map, lists what it finds and goes to the first. */
import { byId, make, typedById } from "../dom.js";
import { cellAt } from "../map.js";
import { showProblem } from "../notice.js";
import { capitalised, titleOf } from "../words.js";

/** @import {Results} from "./results.js" */
/** @import {World} from "./world.js" */

const NAMED_LIMIT = 5;

export class Finder {
    #kind = typedById("nearest-kind", HTMLSelectElement);
    #found = byId("found");
    #turn = 0;

    /**
     * @param {Results} results
     * @param {() => Promise<World>} currentWorld
     */
    constructor(results, currentWorld) {
        this.results = results;
        byId("find").onclick = () =>
            currentWorld()
                .then((world) => this.#search(world))
                .catch(showProblem);
    }

    /** @param {World} world */
    setWorld({ kinds, legend }) {
        const groups = {
            Places: ["city", "site", ...(kinds.landmarks.length ? ["landmark"] : [])],
            Sites: kinds.sites.toSorted(),
            Landmarks: kinds.landmarks.toSorted(),
            Buildings: kinds.buildings.toSorted(),
            Scatter: kinds.scatter.toSorted(),
            Terrains: legend.map(({ name }) => name).sort(),
        };
        const chosen = this.#kind.value;
        const listed = new Set();
        this.#kind.replaceChildren();
        for (const [label, names] of Object.entries(groups)) {
            const options = names
                .filter((name) => !listed.has(name) && listed.add(name))
                .map((name) => new Option(titleOf(name), name, false, name === chosen));
            if (options.length) this.#kind.append(make("optgroup", { label }, ...options));
        }
        this.#clear();
    }

    #clear() {
        this.#turn++;
        this.#found.replaceChildren();
        this.results.unmark();
    }

    /** @param {World} world */
    async #search(world) {
        this.#clear();
        const turn = this.#turn;
        const kind = this.#kind.value;
        const named = ["city", "site", "landmark", ...world.kinds.sites].includes(kind);
        const from = cellAt(this.results.map.getCenter());
        const { places, detail } = await world.nearest(kind, from, named ? NAMED_LIMIT : 1);
        if (turn !== this.#turn) return;
        if (detail) return this.#found.append(make("p", { className: "help" }, `${capitalised(detail)}.`));
        this.#found.append(this.results.list(places, from));
        this.#found.querySelector("button")?.click();
    }
}
