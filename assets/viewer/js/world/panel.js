/** The world's controls. */
import { change } from "../address.js";
import { routeParam } from "../api.js";
import { Appearance } from "../appearance.js";
import { byId, typedById } from "../dom.js";
import { Settings } from "../settings.js";
import { titleOf } from "../words.js";

/** @import {Catalog, Param} from "../types.js" */

export const LAYERS = {
    cities: { name: "cities", title: "Cities", fallback: true },
    sites: { name: "sites", title: "Sites", fallback: true },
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
        const style = routeParam(catalog, "tiles", "style");
        this.appearance = new Appearance(
            "world",
            style.choices ?? [],
            `${style.default}`,
            Object.values(LAYERS),
        );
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
        this.appearance.show(state);
        this.#settings.show(state, preset.values);
    }
}
