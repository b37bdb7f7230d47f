/** The world's controls. */
import { change } from "../address.js";
import { Appearance } from "../appearance.js";
import { byId, typedById } from "../dom.js";
import { Settings } from "../settings.js";
import { titleOf } from "../words.js";
import { STYLES } from "./geometry.js";

/** @import {Catalog, Param} from "../types.js" */

export const LAYERS = {
    cities: { name: "cities", title: "Cities", fallback: true },
    sites: { name: "sites", title: "Sites", fallback: true },
    landmarks: { name: "landmarks", title: "Landmarks", fallback: true },
    regions: { name: "regions", title: "Regions", fallback: true },
    scatter: { name: "scatter", title: "Scatter", fallback: true },
    borders: { name: "borders", title: "Borders", fallback: false },
    grid: { name: "grid", title: "Chunk grid", fallback: false },
};

/** /algorithms lists the settings by topic. Each group runs from the setting named here to the next group. */
const GROUPS = [
    { first: "sea", title: "Land and sea" },
    { first: "climate", title: "Climate" },
    { first: "river_density", title: "Rivers" },
    { first: "lake_frequency", title: "Lakes" },
    { first: "forest_frequency", title: "Forests" },
    { first: "swamp_frequency", title: "Swamps" },
    { first: "city_spacing", title: "Cities" },
    { first: "roads", title: "Roads and sites" },
];

/** @param {Param[]} params */
function grouped(params) {
    /** @type {Param[][]} */
    const groups = GROUPS.map(() => []);
    let current = 0;
    for (const param of params) {
        const begun = GROUPS.findIndex((group) => group.first === param.name);
        if (begun >= 0) current = begun;
        groups[current].push(param);
    }
    return groups;
}

export class WorldPanel {
    #preset = typedById("preset", HTMLSelectElement);
    #pack = typedById("world-pack", HTMLSelectElement);
    #usualPack = new Option("", "");
    #settings = new Settings(
        byId("world-settings"),
        "World settings",
        GROUPS.map((group) => group.title),
        false,
    );

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.presets = catalog.world.presets;
        this.#preset.append(...this.presets.map(({ name }) => new Option(titleOf(name), name)));
        this.#preset.onchange = () => change({ preset: this.#preset.value });
        this.#settings.setParams(grouped(catalog.world.params));
        const packs = catalog.packs.filter(({ world, tileset }) => world || tileset);
        this.#pack.append(this.#usualPack, ...packs.map(({ name }) => new Option(titleOf(name), name)));
        this.#pack.onchange = () => change({ pack: this.#pack.value || null });
        this.appearance = new Appearance("world", STYLES, "auto", Object.values(LAYERS));
    }

    /** @param {URLSearchParams} state */
    presetOf(state) {
        const name = state.get("preset")?.toLowerCase();
        return this.presets.find((preset) => preset.name.toLowerCase() === name) ?? this.presets[0];
    }

    /** @param {URLSearchParams} state */
    show(state) {
        const preset = this.presetOf(state);
        this.#preset.value = preset.name;
        byId("preset-summary").textContent = preset.summary;
        this.#usualPack.text = `The preset's (${preset.pack})`;
        this.#pack.value = state.get("pack") ?? "";
        this.appearance.show(state);
        this.#settings.show(state, preset.values);
    }
}
