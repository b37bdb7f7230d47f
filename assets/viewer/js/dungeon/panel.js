/** The dungeon's controls. */
import { change, readAddress } from "../address.js";
import { routeParam } from "../api.js";
import { Appearance } from "../appearance.js";
import { byId, typedById } from "../dom.js";
import { Settings } from "../settings.js";
import { titleOf } from "../words.js";
import { algorithmOf, CONTENTS, SIZE, switchTo, takes } from "./algorithms.js";
import { Prefabs } from "./prefabs.js";

/** @import {Algorithm, Catalog} from "../types.js" */

export const LAYERS = {
    markers: { name: "markers", title: "Mark entities", fallback: false },
    outlines: { name: "outlines", title: "Outline rooms", fallback: false },
};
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

/** @param {URLSearchParams} state */
function floorOf(state) {
    return Number(state.get("floor")) || 1;
}

/** @param {number} step */
function climb(step) {
    const floor = floorOf(readAddress().state) + step;
    if (floor >= 1) change({ floor: floor === 1 ? null : floor });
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
        const styles = routeParam(catalog, "dungeon", "style").choices ?? [];
        this.appearance = new Appearance("dungeon", styles, "sprites", Object.values(LAYERS));
        this.#choice.append(...catalog.algorithms.map(({ name }) => new Option(algorithmTitle(name), name)));
        this.#choice.onchange = () => {
            const { state } = readAddress();
            const next = catalog.algorithms[this.#choice.selectedIndex];
            change({ ...switchTo(next, algorithmOf(catalog, state), state), prefab: null });
        };
        byId("floor-up").onclick = () => climb(-1);
        byId("floor-down").onclick = () => climb(1);
    }

    /** @param {URLSearchParams} state */
    show(state) {
        const algorithm = algorithmOf(this.catalog, state);
        if (algorithm !== this.#algorithm) this.#settings.setParams(grouped(algorithm));
        this.#algorithm = algorithm;
        this.#choice.value = algorithm.name;
        byId("algo-summary").textContent = algorithm.summary;
        this.appearance.show(state);
        this.prefabs.show(state, algorithm);
        this.#settings.show(state);

        byId("floors").hidden = !takes(algorithm, "floor");
        byId("floor-number").textContent = `Floor ${floorOf(state)}`;
        byId("floor-up").ariaDisabled = String(floorOf(state) <= 1);
    }
}
