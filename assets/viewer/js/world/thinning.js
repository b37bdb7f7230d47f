/** Choosing which labels to show and in which form, so that none overlaps another and the greater thing wins. */
import { contains, overlap } from "../map.js";
import { pixelsPerCell } from "./geometry.js";

/** @import {Box, Cell} from "../types.js" */
/** @import {Label} from "./lettering.js" */

/**
 * @param {Label[]} labels Of several with one id, at most one is chosen.
 * @param {number} zoom
 * @param {Box} view In cells. A name that its edge would cut is moved or left out.
 * @param {Box[]} hidden In pixels from the view's corner. No name goes there.
 * @returns {{label: Label, form: number}[]}
 */
export function thin(labels, zoom, view, hidden) {
    const onMap = (/** @type {{point: Cell}} */ { point }, /** @type {Box} */ claim) => ({
        ...claim,
        x: claim.x + point.x * pixelsPerCell(zoom),
        y: claim.y + point.y * pixelsPerCell(zoom),
    });
    const taken = [
        ...hidden.map((box) => onMap({ point: view }, box)),
        ...labels.flatMap((label) => (label.marker ? [onMap(label, label.marker)] : [])),
    ];
    const shows = (/** @type {number} */ x, /** @type {number} */ y) =>
        contains(view, { x: x / pixelsPerCell(zoom), y: y / pixelsPerCell(zoom) });
    const isFree = (/** @type {Box} */ claim) =>
        shows(claim.x, claim.y) &&
        shows(claim.x + claim.width, claim.y + claim.height) &&
        !taken.some((other) => overlap(claim, other));
    const chosen = new Map();
    for (const label of labels.toSorted((a, b) => b.priority - a.priority || a.point.y - b.point.y)) {
        const form = label.forms.findIndex(({ claims }) =>
            claims.every((claim) => isFree(onMap(label, claim))),
        );
        if (form < 0 || chosen.has(label.id)) continue;
        taken.push(...label.forms[form].claims.map((claim) => onMap(label, claim)));
        chosen.set(label.id, { label, form });
    }
    return [...chosen.values()];
}
