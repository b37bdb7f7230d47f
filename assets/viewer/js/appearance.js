/** The controls for how a map looks: its style, and the layers over it. */
import { change } from "./address.js";
import { byId, make } from "./dom.js";
import { titleOf } from "./words.js";

/** @typedef {{name: string, title: string, fallback: boolean}} Layer */

/**
 * @param {Layer} layer
 * @param {URLSearchParams} state
 */
export function isShown({ name, fallback }, state) {
    return state.has(name) ? state.get(name) === "true" : fallback;
}

export class Appearance {
    /**
     * @param {string} view
     * @param {string[]} styles
     * @param {string} usual The style that is shown unless another is chosen.
     * @param {Layer[]} layers
     */
    constructor(view, styles, usual, layers) {
        this.usual = usual;
        this.radios = [usual, ...styles.filter((style) => style !== usual)].map((value) => {
            const onchange = () => change({ style: value === usual ? null : value });
            return make("input", { type: "radio", name: `${view}-style`, value, onchange });
        });
        this.switches = layers.map((layer) => {
            const box = make("input", { type: "checkbox" });
            box.onchange = () =>
                change({ [layer.name]: box.checked === layer.fallback ? null : `${box.checked}` });
            return { layer, box };
        });
        const choices = this.radios.map((radio) => make("label", {}, radio, titleOf(radio.value)));
        byId(`${view}-styles`).append(
            make(
                "fieldset",
                {},
                make("legend", {}, "Style"),
                make("div", { className: "segments" }, ...choices),
            ),
        );
        byId(`${view}-layers`).append(
            ...this.switches.map(({ layer, box }) => make("label", {}, box, layer.title)),
        );
    }

    /** @param {URLSearchParams} state */
    styleOf(state) {
        return state.get("style")?.toLowerCase() ?? this.usual;
    }

    /**
     * @param {URLSearchParams} state
     * @param {Layer[]} [idle] Layers that this map has nothing for.
     */
    show(state, idle = []) {
        for (const radio of this.radios) radio.checked = radio.value === this.styleOf(state);
        for (const { layer, box } of this.switches) {
            box.checked = isShown(layer, state);
            box.closest("label")?.toggleAttribute("hidden", idle.includes(layer));
        }
    }
}
