/** Looking up algorithms, and going from one to another. */

/** @import {Algorithm, Catalog} from "../types.js" */

/** These mean the same to every algorithm that takes them. */
export const SIZE = ["width", "height", "floor"];
export const CONTENTS = ["vaults", "locks", "secrets", "treasure", "monsters", "traps"];

/**
 * @param {Catalog} catalog
 * @param {URLSearchParams} state
 */
export function algorithmOf({ algorithms }, state) {
    return algorithms.find(({ name }) => name === state.get("algo")?.toLowerCase()) ?? algorithms[0];
}

/**
 * @param {Algorithm} algorithm
 * @param {string} name
 */
export function takes(algorithm, name) {
    return algorithm.params.some((param) => param.name === name);
}

/**
 * The changes that choose another algorithm. The size and contents carry over where it accepts them.
 * @param {Algorithm} next
 * @param {Algorithm} current
 * @param {URLSearchParams} state
 * @returns {import("../address.js").Changes}
 */
export function switchTo(next, current, state) {
    if (next === current) return { algo: next.name };
    const carriesOver = (/** @type {string} */ name) =>
        [...SIZE, ...CONTENTS].includes(name) &&
        next.params.some(
            (param) => param.name === name && Number(state.get(name)) <= (param.max ?? Infinity),
        );
    const dropped = current.params.filter(({ name }) => !carriesOver(name)).map(({ name }) => [name, null]);
    return { ...Object.fromEntries(dropped), algo: next.name, pack: null, site: null };
}
