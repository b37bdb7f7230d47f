/** Talking to the service. Every failure becomes an Error whose message can be shown as it is. */
import { make } from "./dom.js";

/** @import {Call, Catalog} from "./types.js" */

/** @param {Call} call */
export function urlOf({ path, query }) {
    const url = new URL(path, location.href);
    url.search = query?.toString() ?? "";
    return url.href;
}

/**
 * A copy of a query with some names set, and those that are null removed.
 * @param {URLSearchParams} query
 * @param {Record<string, string | number | null>} changes
 */
export function amended(query, changes) {
    const copy = new URLSearchParams(query);
    for (const [name, value] of Object.entries(changes)) {
        if (value === null) copy.delete(name);
        else copy.set(name, String(value));
    }
    return copy;
}

/**
 * @param {URLSearchParams} query
 * @param {string[]} names
 */
export function without(query, names) {
    return new URLSearchParams([...query].filter(([name]) => !names.includes(name)));
}

/**
 * @param {URLSearchParams} query
 * @param {string[]} names
 */
export function only(query, names) {
    return new URLSearchParams([...query].filter(([name]) => names.includes(name)));
}

/** @param {string} link As a reply gives it, such as /dungeon?seed=7. */
export function queryOf(link) {
    return new URL(link, location.href).searchParams;
}

/**
 * The query for the /tileset.png that goes with a pack's Tiled maps.
 * @param {Catalog} catalog
 * @param {string | null | undefined} pack
 */
export function tilesetQuery({ packs }, pack) {
    const own = packs.find(({ name, tileset }) => tileset && name.toLowerCase() === pack?.toLowerCase());
    return new URLSearchParams(own ? { pack: own.name } : {});
}

/** @param {Response} response */
async function refusalOf(response) {
    if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
        return `The server refused: ${(await response.json()).detail}`;
    }
    return `The server, or a proxy before it, answered with status ${response.status}.`;
}

/**
 * @param {Call} call
 * @param {AbortSignal} [signal]
 */
export async function send(call, signal) {
    const post = call.body && {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(call.body),
    };
    const response = await fetch(urlOf(call), { signal, priority: call.priority, ...post }).catch((cause) => {
        signal?.throwIfAborted();
        throw new Error("The server cannot be reached. Check that mapgen is running.", { cause });
    });
    if (!response.ok) throw new Error(await refusalOf(response));
    return response;
}

/**
 * @param {Call} call
 * @param {AbortSignal} [signal]
 */
export async function fetchJson(call, signal) {
    return (await send(call, signal)).json();
}

/**
 * Decoded beforehand, so that one picture gives way to the next without a blank between.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @param {HTMLImageElement} picture
 */
export async function fetchPicture(call, signal, picture = make("img", { alt: "The level" })) {
    const src = URL.createObjectURL(await (await send(call, signal)).blob());
    picture.src = src;
    await picture.decode().finally(() => URL.revokeObjectURL(src));
    signal.throwIfAborted();
    return picture;
}
