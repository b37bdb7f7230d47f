/** Turning the service's names and numbers into prose. */

/** @param {string} text */
export function capitalised(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} name Such as thick_forest. */
export function wordsOf(name) {
    return name.replaceAll("_", " ");
}

/** @param {string} name */
export function titleOf(name) {
    return capitalised(wordsOf(name));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A name that is safe for a file on any system, whatever was typed as the seed.
 * @param {...(string | number)} parts
 */
export function fileName(...parts) {
    const LONGEST_PART = 40;
    return parts.map((part) => `${part}`.replace(/[^\w-]+/g, "-").slice(0, LONGEST_PART)).join("_");
}
