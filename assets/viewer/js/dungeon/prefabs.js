/** Where a level's prefabs come from: one of the server's packs, or text that the user pastes. */
import { change, readAddress } from "../address.js";
import { byId, typedById } from "../dom.js";
import { messageOf } from "../notice.js";
import { titleOf } from "../words.js";
import { algorithmOf, CONTENTS, switchTo, takes } from "./algorithms.js";

/** @import {Algorithm, Catalog} from "../types.js" */

const EXAMPLE = `  ###+###
###.....###
#...#.#...#
+..m...^..+
#...#.#...#
###.....###
  ###+###`;

/** By algorithm, but for vaults, which go into any generated level. */
const USES = new Map([
    ["fixed", "The whole level"],
    ["vaults", "Vaults in a generated level"],
    ["islands", "Buildings on open floor"],
    ["tree", "The rooms of a tree"],
    ["jigsaw", "Jigsaw pieces"],
    ["wfc", "A sample to imitate"],
]);
const VAULT_COUNT = 3;
/** No pack has this name, since a pack's name is a folder's. */
const PASTED = "/pasted";

/** @param {string} text */
function isJson(text) {
    return text.trimStart().startsWith("{");
}

/**
 * @param {string} text A prefab, or a pack as JSON.
 * @returns {object}
 */
export function packOf(text) {
    if (!isJson(text)) return { prefabs: [{ name: "your prefab", rows: text.split(/\r?\n/) }] };
    try {
        return JSON.parse(text.trimStart());
    } catch (cause) {
        throw new Error(`The pasted pack is not valid JSON: ${messageOf(cause)}`, { cause });
    }
}

export class Prefabs {
    #pack = typedById("pack", HTMLSelectElement);
    #text = typedById("prefab", HTMLTextAreaElement);
    #use = typedById("prefab-use", HTMLSelectElement);
    #usualPack = new Option("", "");
    #pastedPack = new Option("Pasted below", PASTED);
    /** @type {string | null} */
    #built = null;

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        const packs = catalog.packs.map(({ name }) => new Option(titleOf(name), name));
        this.#pack.append(this.#usualPack, ...packs, this.#pastedPack);
        this.#pack.onchange = () => change({ pack: this.#pack.value || null, prefab: null });
        for (const [use, title] of USES) {
            if (this.#algorithmFor(use, catalog.algorithms[0])) this.#use.append(new Option(title, use));
        }
        this.#text.oninput = () => this.#text.classList.toggle("json", isJson(this.#text.value));
        this.#text.value = EXAMPLE;
        byId("prefab-build").onclick = () => this.#build();
    }

    /**
     * @param {string} use
     * @param {Algorithm} current
     * @returns {Algorithm | undefined}
     */
    #algorithmFor(use, current) {
        const suits = (/** @type {Algorithm} */ each) =>
            use === "vaults" ? takes(each, use) : each.name === use;
        return [current, ...this.catalog.algorithms].find(suits);
    }

    #build() {
        const { state } = readAddress();
        const use = this.#use.value;
        const current = algorithmOf(this.catalog, state);
        const changes = switchTo(this.#algorithmFor(use, current) ?? current, current, state);
        if (use === "vaults") changes.vaults = Number(state.get("vaults")) || VAULT_COUNT;
        // Counts that suited another level would hide the prefab's own entities, or not fit at all.
        else if (use !== current.name) for (const name of CONTENTS) changes[name] = null;
        change({ ...changes, pack: null, prefab: this.#text.value || null });
    }

    /**
     * @param {URLSearchParams} state
     * @param {Algorithm} algorithm
     */
    show(state, algorithm) {
        const prefab = state.get("prefab");
        this.#usualPack.text = algorithm.pack ? `Default (${algorithm.pack})` : "Default";
        this.#pastedPack.hidden = this.#pastedPack.disabled = prefab === null;
        this.#pack.value = prefab === null ? (state.get("pack") ?? "") : PASTED;
        byId("prefab-badge").textContent = prefab === null ? state.get("pack") : "pasted";
        if (prefab === null) return;

        this.#use.value = USES.has(algorithm.name) ? algorithm.name : "vaults";
        // Edits that are not yet built survive a reroll.
        if (prefab === this.#built) return;
        this.#built = this.#text.value = prefab;
        this.#text.classList.toggle("json", isJson(prefab));
        typedById("prefab-section", HTMLDetailsElement).open = true;
    }
}
