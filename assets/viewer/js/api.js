/** Talking to the service. Every failure becomes an Error whose message can be shown as it is. */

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
    const response = await fetch(urlOf(call), { signal, ...post }).catch((cause) => {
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
 * @param {Catalog} catalog
 * @param {string} route
 * @param {string} name
 */
export function routeParam(catalog, route, name) {
    const param = catalog.routes
        .find((each) => each.name === route)
        ?.params.find((each) => each.name === name);
    if (!param) throw new Error(`The server does not describe ${name} for ${route}.`);
    return param;
}
