/** What "Reset to defaults" takes out of the address after a failure. */

const PLACE = ["x", "y", "zoom", "site", "world"];
/** These go only if the message names them. */
const IDENTITY = ["seed", "preset", "algo"];

/**
 * The server's messages name the value at fault before any other. Failing that, every setting is suspect.
 * @param {URLSearchParams} state
 * @param {string} message
 */
export function namesAtFault(state, message) {
    const names = [...state.keys()].filter((name) => !PLACE.includes(name));
    const words = (message.match(/[\w-]+/g) ?? []).map((word) =>
        word === "pack" && state.has("prefab") ? "prefab" : word,
    );
    const blamed = words.find((word) => names.includes(word));
    return blamed ? [blamed] : names.filter((name) => !IDENTITY.includes(name));
}
