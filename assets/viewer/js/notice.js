/** Telling the user what went wrong, or what was done. */
import { readAddress } from "./address.js";
import { byId } from "./dom.js";
import { namesAtFault } from "./reset.js";

const TOAST_MILLISECONDS = 3500;
let toastTimer = 0;

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function showProblem(error) {
    const superseded = error instanceof DOMException && error.name === "AbortError";
    if (superseded) return;
    byId("problem-text").textContent = messageOf(error);
    byId("start-over").hidden = namesAtFault(readAddress().state, messageOf(error)).length === 0;
    byId("problem").hidden = false;
}

export function clearProblem() {
    byId("problem").hidden = true;
}

/** @param {string} text */
export function toast(text) {
    byId("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}
