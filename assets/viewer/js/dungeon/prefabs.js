/** Where a level's prefabs come from: one of the server's packs, or text that the user pastes. */
import { change, readAddress } from "../address.js";
import { byId, typedById } from "../dom.js";
import { Editor, isJson, parsed } from "../editor.js";
import { titleOf } from "../words.js";
import { algorithmOf, CONTENTS, isBuilder, someVaults, switchTo, takes } from "./algorithms.js";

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
const FULL_DECOR = 100;
/** No pack has this name, since a pack's name is a folder's. */
const PASTED = "/pasted";

/**
 * @param {string} text A prefab, or a pack as JSON.
 * @returns {object}
 */
export function packOf(text) {
    return isJson(text)
        ? parsed(text, "pack")
        : { prefabs: [{ name: "your prefab", rows: text.split(/\r?\n/) }] };
}

/**
 * A site's link names a built-in pack with a prefix, in case the user has one of the same name.
 * @param {URLSearchParams} state
 */
function packName(state) {
    return state.get("pack")?.replace(/^builtin:/, "") ?? "";
}

export class Prefabs {
    #pack = typedById("pack", HTMLSelectElement);
    #editor = new Editor("prefab", EXAMPLE);
    #use = typedById("prefab-use", HTMLSelectElement);
    #usualPack = new Option("", "");
    #pastedPack = new Option("Pasted below", PASTED);

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        const packs = catalog.packs.map(({ name }) => new Option(titleOf(name), name));
        this.#pack.append(this.#usualPack, ...packs, this.#pastedPack);
        this.#pack.onchange = () => this.#choosePack();
        for (const [use, title] of USES) {
            if (this.#algorithmFor(use, catalog.algorithms[0])) this.#use.append(new Option(title, use));
        }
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

    /** A pack that this algorithm would make no use of brings decor, vaults, or the algorithm that it was made for. */
    #choosePack() {
        const { state } = readAddress();
        const pack = this.catalog.packs.find(({ name }) => name === this.#pack.value);
        const current = algorithmOf(this.catalog, state);
        const chosen = { pack: pack?.name ?? null, prefab: null };
        if (pack && !pack.prefabs) {
            const decor = pack.tileset || !takes(current, "decor") ? null : FULL_DECOR;
            return change({ ...chosen, vaults: null, decor: state.get("decor") ?? decor });
        }
        if (!pack || isBuilder(current)) return change(chosen);
        const own = [current, ...this.catalog.algorithms].find((each) => each.pack === pack.name) ?? current;
        state.delete("prefab");
        change({
            ...switchTo(own, current, state),
            ...chosen,
            vaults: isBuilder(own) ? null : someVaults(state),
        });
    }

    #build() {
        const prefab = this.#editor.take("Draw or paste a room first.");
        if (prefab === null) return;
        const { state } = readAddress();
        const use = this.#use.value;
        const current = algorithmOf(this.catalog, state);
        const changes = switchTo(this.#algorithmFor(use, current) ?? current, current, state);
        if (use === "vaults") changes.vaults = someVaults(state);
        // Counts that suited another level would hide the prefab's own entities, or not fit at all.
        else if (use !== current.name) for (const name of CONTENTS) changes[name] = null;
        change({ ...changes, pack: null, prefab });
    }

    /**
     * @param {URLSearchParams} state
     * @param {Algorithm} algorithm
     */
    show(state, algorithm) {
        const prefab = state.get("prefab");
        this.#usualPack.text = algorithm.pack ? `Default (${algorithm.pack})` : "Default";
        this.#pastedPack.hidden = this.#pastedPack.disabled = prefab === null;
        this.#pack.value = prefab === null ? packName(state) : PASTED;
        byId("prefab-badge").textContent = prefab === null ? packName(state) : "pasted";
        // A building is furnished by a world's pack, and a pack with only a world has nothing for other levels.
        for (const [index, { world, prefabs, tileset }] of this.catalog.packs.entries()) {
            const option = this.#pack.options[index + 1];
            option.hidden = option.disabled =
                !tileset && (algorithm.name === "building" ? !world : world && !prefabs);
        }
        if (prefab !== null) this.#use.value = USES.has(algorithm.name) ? algorithm.name : "vaults";
        this.#editor.show(prefab);
    }
}
