/** The control for one parameter of /algorithms. */
import { change } from "./address.js";
import { fill, make } from "./dom.js";
import { titleOf } from "./words.js";

/** @import {Param} from "./types.js" */
/**
 * @typedef {object} Control
 * @property {HTMLInputElement | HTMLSelectElement} input What the label names and the keyboard reaches.
 * @property {HTMLElement} [slider]
 * @property {(value: string) => void} set
 * @typedef {(value: string) => void} Commit
 */

const SLIDER_STEPS = 1000;
const WIDE_RANGE = 900;
const DECIMALS = 3;

/**
 * Over a wide range, such as 0 to 100,000 monsters, a slider gives most of its length to the small values.
 * @param {number} min
 * @param {number} max
 * @param {number} decimals
 */
function sliderScale(min, max, decimals) {
    const span = max - min;
    const wide = span > WIDE_RANGE;
    const valueAt = (/** @type {number} */ share) => min + (wide ? (span + 1) ** share - 1 : span * share);
    const shareOf = (/** @type {number} */ value) =>
        wide ? Math.log1p(Math.max(0, value - min)) / Math.log1p(span) : (value - min) / span;
    return {
        valueAt: (/** @type {number} */ step) =>
            String(Number(valueAt(step / SLIDER_STEPS).toFixed(decimals))),
        stepOf: (/** @type {number} */ value) => String(shareOf(value) * SLIDER_STEPS),
    };
}

/**
 * @param {Param} param
 * @param {Commit} commit
 * @returns {Control}
 */
function numberControl({ type, min, max }, commit) {
    const decimals = type === "integer" ? 0 : DECIMALS;
    const scale = sliderScale(min ?? 0, max ?? 0, decimals);
    const input = make("input", { type: "number", min: `${min}`, max: `${max}`, step: `${10 ** -decimals}` });
    // The box does all that the slider does, so the keyboard and screen readers pass the slider by.
    const slider = make("input", { type: "range", max: `${SLIDER_STEPS}`, tabIndex: -1, ariaHidden: "true" });
    slider.oninput = () => (input.value = scale.valueAt(slider.valueAsNumber));
    slider.onchange = input.onchange = () => commit(input.value);
    const set = (/** @type {string} */ value) => {
        fill(input, value);
        slider.value = scale.stepOf(Number(value));
    };
    return { input, slider, set };
}

/**
 * @param {Param} param
 * @param {Commit} commit
 * @returns {Control}
 */
function controlFor(param, commit) {
    if (param.type === "integer" || param.type === "number") return numberControl(param, commit);
    if (param.type === "boolean") {
        const input = make("input", { type: "checkbox" });
        input.onchange = () => commit(String(input.checked));
        return { input, set: (value) => (input.checked = /^(true|1)$/i.test(value)) };
    }
    const options = (param.choices ?? []).map((choice) => new Option(titleOf(choice), choice));
    const input = param.type === "choice" ? make("select", {}, ...options) : make("input", { type: "text" });
    input.onchange = () => commit(input.value);
    return { input, set: (value) => (input.value = value) };
}

/** @param {string} help It has names between backticks, as Markdown does. */
function withCode(help) {
    return help.split("`").map((part, index) => (index % 2 ? make("kbd", {}, part) : part));
}

export class Field {
    #fallback = "";

    /**
     * @param {Param} param
     * @param {string} scope Keeps its id apart from those of other forms.
     */
    constructor(param, scope) {
        const id = `${scope}-${param.name}`;
        this.param = param;
        this.control = controlFor(param, (value) => {
            if (value === "") this.control.input.value = this.#fallback;
            change({ [param.name]: value === "" || value === this.#fallback ? null : value });
        });
        const { input, slider } = this.control;
        input.id = id;
        input.setAttribute("aria-describedby", `${id}-help`);
        this.element = make(
            "div",
            { className: "field" },
            make("label", { htmlFor: id, title: param.name }, titleOf(param.name)),
            slider ?? "",
            input,
            make("p", { id: `${id}-help`, className: "help" }, ...withCode(param.help)),
        );
    }

    /**
     * @param {string | null} value
     * @param {string} fallback What the server uses when the value is null.
     */
    show(value, fallback) {
        this.#fallback = fallback;
        this.control.set(value ?? fallback);
        this.element.classList.toggle("changed", value !== null);
    }
}
