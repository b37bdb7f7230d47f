/** Going from floor to floor. A dungeon's floors lead down, and a building's lead up. */
import { linkTo, readAddress } from "../address.js";
import { amended, queryOf } from "../api.js";
import { byId } from "../dom.js";

/** @import {Level} from "../types.js" */

/** @param {URLSearchParams} state */
export function floorOf(state) {
    return Number(state.get("floor")) || 1;
}

/**
 * The addresses of the floors on either side, or null where there is none.
 * @param {Level} level
 * @param {URLSearchParams} state
 */
export function floorsRound(level, state) {
    const floor = floorOf(state);
    const link = (/** @type {Record<string, string | number | null>} */ changes) =>
        linkTo("dungeon", amended(state, changes));
    // A level that was POSTed has no `next`, since no URL can say it.
    const pasted = state.has("prefab") || state.has("graph");
    const counted = pasted && floor < (Number(state.get("floors")) || Infinity) ? { floor: floor + 1 } : null;
    const next = level.next ? Object.fromEntries(queryOf(level.next)) : counted;
    return {
        previous: floor > 1 ? link({ floor: floor > 2 ? floor - 1 : null }) : null,
        next: next && link(next),
    };
}

/**
 * @param {Level} level
 * @param {URLSearchParams} state
 */
export function showFloors(level, state) {
    const upwards = level.algo === "building";
    const { previous, next } = floorsRound(level, state);
    for (const [id, onward] of /** @type {const} */ ([
        ["floor-up", upwards],
        ["floor-down", !upwards],
    ])) {
        const link = onward ? next : previous;
        byId(id).ariaDisabled = String(!link);
        byId(id).onclick = () => link && readAddress().view === "dungeon" && location.assign(link);
    }
    byId("floors").hidden = !previous && !next;
    byId("floor-number").textContent = `Floor ${floorOf(state)}`;
}
