/**
 * The page's whole state is its fragment, such as #world?seed=7&x=0&y=0&zoom=13. Controls only write to it and
 * views only draw from it, so every view is a permalink and the browser's Back button undoes.
 */
import { amended } from "./api.js";

/** @typedef {"world" | "dungeon"} ViewName */
/** @typedef {Record<string, string | number | null>} Changes A null removes its name. */

/** @returns {{view: ViewName, state: URLSearchParams}} */
export function readAddress(hash = location.hash) {
    const [, view, query] = hash.match(/^#([^?]*)\??(.*)/s) ?? [];
    return { view: view === "dungeon" ? view : "world", state: new URLSearchParams(query) };
}

/**
 * @param {ViewName} view
 * @param {URLSearchParams} state
 */
export function linkTo(view, state) {
    return `#${view}?${state}`;
}

/**
 * Goes to the current view with other values. Asking for what is already there draws it again.
 * @param {Changes} changes
 */
export function change(changes) {
    const { view, state } = readAddress();
    const oldURL = location.href;
    location.hash = linkTo(view, amended(state, changes));
    if (location.href === oldURL) dispatchEvent(new HashChangeEvent("hashchange", { oldURL }));
}

/**
 * Notes what a view already shows, without a step in the history. Ignored if the user has left the view.
 * @param {ViewName} view
 * @param {Changes} changes
 */
export function remember(view, changes) {
    const now = readAddress();
    if (now.view === view) history.replaceState(null, "", linkTo(view, amended(now.state, changes)));
}
