/** Naming what is on a map: the legend, and the readout of the cell under the pointer. */
import { make } from "./dom.js";
import { titleOf } from "./words.js";

/** @typedef {{name: string, color: string, round?: boolean, sprite?: HTMLElement}} Entry */

/**
 * A colour of its own for a thing that has none.
 * @param {string} name
 */
export function colorOfName(name) {
    const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 359, 0);
    return `hsl(${hue} 85% 62%)`;
}

/** @param {Entry} entry */
function swatch({ color, round }) {
    const element = make("span", { className: round ? "swatch round" : "swatch" });
    element.style.backgroundColor = color;
    return element;
}

/**
 * @param {HTMLElement} list
 * @param {Entry[]} entries
 */
export function showLegend(list, entries) {
    list.replaceChildren(
        ...entries.map((entry) => make("li", {}, entry.sprite ?? swatch(entry), titleOf(entry.name))),
    );
}

/**
 * @param {HTMLElement} readout
 * @param {Entry} tile
 * @param {import("./types.js").Cell} cell
 * @param {string[]} facts
 * @param {string} [whereabouts] A line of its own.
 */
export function showReadout(readout, tile, cell, facts, whereabouts) {
    readout.replaceChildren(
        make("strong", {}, swatch(tile), titleOf(tile.name)),
        ...[`x ${cell.x}, y ${cell.y}`, ...facts].map((fact) => make("span", {}, fact)),
        ...(whereabouts ? [make("span", { className: "whereabouts" }, whereabouts)] : []),
    );
}
