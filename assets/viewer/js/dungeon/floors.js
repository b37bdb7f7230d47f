/** Going from floor to floor. A dungeon's floors lead down, and a building's lead up. */
import { change, linkTo } from "../address.js";
import { amended } from "../api.js";
import { byId } from "../dom.js";

/** @import {Level} from "../types.js" */

/** @param {URLSearchParams} state */
export function floorOf(state) {
    return Number(state.get("floor")) || 1;
}

/**
 * @param {Level} level
 * @param {URLSearchParams} state
 */
function hasNext(level, state) {
    // A level that was POSTed has no `next`, since no URL can say it.
    if (!state.has("prefab") && !state.has("graph")) return "next" in level;
    return floorOf(state) < (Number(state.get("floors")) || Infinity);
}

/**
 * @param {Level} level
 * @param {URLSearchParams} state
 */
export function linkToNext(level, state) {
    return hasNext(level, state) ? linkTo("dungeon", amended(state, { floor: floorOf(state) + 1 })) : null;
}

/**
 * @param {Level} level
 * @param {URLSearchParams} state
 */
export function showFloors(level, state) {
    const wire = (/** @type {string} */ id, /** @type {number} */ step, /** @type {boolean} */ open) => {
        const floor = floorOf(state) + step;
        byId(id).ariaDisabled = String(!open);
        byId(id).onclick = () => open && change({ floor: floor === 1 ? null : floor });
    };
    const [back, onward] =
        level.algo === "building" ? ["floor-down", "floor-up"] : ["floor-up", "floor-down"];
    wire(back, -1, floorOf(state) > 1);
    wire(onward, 1, hasNext(level, state));
    byId("floors").hidden = floorOf(state) === 1 && !hasNext(level, state);
    byId("floor-number").textContent = `Floor ${floorOf(state)}`;
}
