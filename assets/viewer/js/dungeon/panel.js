/** The dungeon's controls. */
import { change, readAddress } from "../address.js";
import { Appearance } from "../appearance.js";
import { byId, typedById } from "../dom.js";
import { toast } from "../notice.js";
import { Settings } from "../settings.js";
import { titleOf } from "../words.js";
import { algorithmOf, CONTENTS, FOR_DRAWN_GRAPHS, roomSizes, SIZE, switchTo } from "./algorithms.js";
import { GraphBox } from "./graph.js";
import { Prefabs } from "./prefabs.js";

/** @import {Algorithm, Catalog} from "../types.js" */

export const LAYERS = {
    markers: { name: "markers", title: "Mark entities", fallback: false },
    outlines: { name: "outlines", title: "Outline rooms", fallback: false },
    keys: { name: "keys", title: "Keys and locks", fallback: true },
    edges: { name: "edges", title: "Graph", fallback: true },
};
const STYLES = ["sprites", "flat"];
const INITIALISMS = ["bsp", "wfc"];

/** @param {string} name */
export function algorithmTitle(name) {
    return INITIALISMS.includes(name) ? name.toUpperCase() : titleOf(name);
}

/** @param {Algorithm} algorithm */
function grouped({ params }) {
    return [
        params.filter(({ name }) => SIZE.includes(name)),
        params.filter(({ name }) => !SIZE.includes(name) && !CONTENTS.includes(name)),
        params.filter(({ name }) => CONTENTS.includes(name)),
    ];
}

export class DungeonPanel {
    #choice = typedById("algo", HTMLSelectElement);
    #settings = new Settings(byId("dungeon-settings"), "Parameters", ["Size", "Layout", "Contents"], true);
    /** @type {Algorithm | undefined} The one whose parameters are in the form. */
    #algorithm;

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        this.prefabs = new Prefabs(catalog);
        this.graph = new GraphBox(catalog);
        this.appearance = new Appearance("dungeon", STYLES, "sprites", Object.values(LAYERS));
        this.#choice.append(...catalog.algorithms.map(({ name }) => new Option(algorithmTitle(name), name)));
        this.#choice.onchange = () => {
            const { state } = readAddress();
            const next = catalog.algorithms[this.#choice.selectedIndex];
            const changes = switchTo(next, algorithmOf(catalog, state), state);
            if (next.name === "building" && state.has("prefab")) {
                changes.prefab = null;
                toast("A building is not made of prefabs, so yours is not in use.");
            }
            change(changes);
        };
    }

    /** @param {URLSearchParams} state */
    show(state) {
        const algorithm = algorithmOf(this.catalog, state);
        if (algorithm !== this.#algorithm) this.#settings.setParams(grouped(algorithm));
        this.#algorithm = algorithm;
        this.#choice.value = algorithm.name;
        byId("algo-summary").textContent = algorithm.summary;
        this.appearance.show(state, algorithm.name === "graph" ? [] : [LAYERS.edges]);
        this.prefabs.show(state, algorithm);
        this.graph.show(state);
        const designed = state.has("graph") || state.has("flow");
        this.#settings.show(state, roomSizes(algorithm, state), designed ? FOR_DRAWN_GRAPHS : []);
    }
}
