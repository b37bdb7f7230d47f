/** Looking up algorithms, and going from one to another. */

/** @import {Algorithm, Catalog} from "../types.js" */

/** These mean the same to every algorithm that takes them. */
export const SIZE = ["width", "height", "floor", "floors"];
export const CONTENTS = ["vaults", "locks", "secrets", "treasure", "monsters", "traps", "decor"];
/** The server refuses these beside a graph of the user's. */
export const FOR_DRAWN_GRAPHS = ["rooms", "locks"];
/** These build a whole level from a pack. Most of the others take vaults from one. */
const BUILDERS = ["tree", "fixed", "jigsaw", "islands", "wfc", "graph", "building"];
/** What only one algorithm takes, besides its parameters. */
const EXTRAS = ["graph", "flow", "kind", "preset"];
const VAULT_COUNT = 3;

/** @param {Algorithm} algorithm */
export function isBuilder({ name }) {
    return BUILDERS.includes(name);
}

/**
 * The count of vaults with which a pack shows.
 * @param {URLSearchParams} state
 */
export function someVaults(state) {
    return Number(state.get("vaults")) || VAULT_COUNT;
}

/**
 * The room sizes that the server uses where the address gives none: each makes way for the other.
 * @param {Algorithm} algorithm
 * @param {URLSearchParams} state
 * @returns {Record<string, number>}
 */
export function roomSizes({ params }, state) {
    const usual = (/** @type {string} */ name) =>
        Number(params.find((param) => param.name === name)?.default);
    return {
        min_room: Math.min(usual("min_room"), Number(state.get("max_room")) || Infinity),
        max_room: Math.max(usual("max_room"), Number(state.get("min_room"))),
    };
}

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
 * The changes that choose another algorithm. The size, the contents and pasted text carry over where it accepts them.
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
    const dropped = [
        ...current.params.map(({ name }) => name).filter((name) => !carriesOver(name)),
        ...EXTRAS,
    ];
    /** @type {import("../address.js").Changes} */
    const changes = Object.fromEntries([...dropped, "pack", "site"].map((name) => [name, null]));
    // A builder makes its rooms of the pasted text, and so has none of it left for vaults.
    if (state.has("prefab")) changes.vaults = isBuilder(next) ? null : someVaults(state);
    return { ...changes, algo: next.name };
}
