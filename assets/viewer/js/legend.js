/** Naming what is on a map: the legend, and the readout of the cell under the pointer. */
import { make } from "./dom.js";
import { titleOf } from "./words.js";

/** @typedef {{name: string, color: string, round?: boolean, sprite?: HTMLElement}} Entry */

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
 */
export function showReadout(readout, tile, cell, facts) {
    readout.replaceChildren(
        make("strong", {}, swatch(tile), titleOf(tile.name)),
        ...[`x ${cell.x}, y ${cell.y}`, ...facts].map((fact) => make("span", {}, fact)),
    );
}
