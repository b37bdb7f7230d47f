/** Following a daemon that runs with --watch, and so reloads its packs whenever a file is saved. */
import { fetchJson } from "./api.js";
import { byId } from "./dom.js";

/** @typedef {{message: string, file: string | null, line: number | null}} Mistake */

const POLL_MILLISECONDS = 500;

export const watched = { watching: false, revision: 0 };

/** @param {Mistake | null} mistake */
function showMistake(mistake) {
    const place = mistake?.file ? `${mistake.file}${mistake.line ? `, line ${mistake.line}` : ""}` : "a pack";
    byId("mistake").hidden = !mistake;
    // Writing the same words again would drop the user's selection, and have a screen reader repeat them.
    if (!mistake || byId("mistake-text").textContent === mistake.message) return;
    byId("mistake-place").textContent = `Mistake in ${place}`;
    byId("mistake-text").textContent = mistake.message;
}

/** @returns {Promise<boolean>} Whether the packs have been reloaded since the last call. */
export async function askWatch() {
    const { watching, revision, mistake } = await fetchJson({ path: "watch" });
    const reloaded = revision !== watched.revision;
    Object.assign(watched, { watching, revision });
    showMistake(mistake);
    return reloaded;
}

/** @param {() => Promise<void>} redraw */
export async function followReloads(redraw) {
    while (watched.watching) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
        // A daemon that does not answer is probably being restarted.
        if (await askWatch().catch(() => false)) await redraw();
    }
}
