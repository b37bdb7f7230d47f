/** One world, as a seed and settings make it, and the questions that the viewer asks about it. */
import { amended, fetchJson } from "../api.js";

/** @import {Area, Box, Cell, Place, Tile} from "../types.js" */

const PATCH_SIZE = 32;
const REPLIES_KEPT = 96;

export class World {
    /** @type {Map<string, Promise<any>>} In order of last use. */
    #replies = new Map();

    /**
     * @param {URLSearchParams} query Carries the version, so the browser may keep the replies.
     * @param {Tile[]} legend
     */
    constructor(query, legend) {
        this.query = query;
        this.legend = legend;
    }

    /**
     * Fails, with the reason, if the server does not accept the query.
     * @param {URLSearchParams} query
     * @param {AbortSignal} signal
     */
    static async open(query, signal) {
        /** @type {Area} */
        const area = await fetchJson(
            { path: "area", query: amended(query, { width: 1, height: 1 }) },
            signal,
        );
        return new World(amended(query, { version: area.version }), area.legend);
    }

    /**
     * @param {string} path
     * @param {Record<string, string | number>} values
     */
    #ask(path, values) {
        const key = JSON.stringify([path, values]);
        const reply = this.#replies.get(key) ?? fetchJson({ path, query: amended(this.query, values) });
        this.#replies.delete(key);
        this.#replies.set(key, reply);
        if (this.#replies.size > REPLIES_KEPT) this.#replies.delete([...this.#replies.keys()][0]);
        reply.catch(() => this.#replies.delete(key));
        return reply;
    }

    /** @param {Cell} cell */
    async groundAt(cell) {
        const x = Math.floor(cell.x / PATCH_SIZE) * PATCH_SIZE;
        const y = Math.floor(cell.y / PATCH_SIZE) * PATCH_SIZE;
        /** @type {Area} */
        const patch = await this.#ask("area", {
            x,
            y,
            width: PATCH_SIZE,
            height: PATCH_SIZE,
            include: "elevation",
        });
        const index = (cell.y - y) * PATCH_SIZE + (cell.x - x);
        return { tile: patch.legend[patch.tiles[index]], elevation: patch.elevation[index] };
    }

    /**
     * The places in the squares of a fixed grid that a box touches, so that panning asks only for what is new.
     * @param {Box} box
     * @param {number} side Of a square, in cells.
     * @returns {Promise<Place[]>}
     */
    async placesAround(box, side) {
        const replies = [];
        for (let y = Math.floor(box.y / side) * side; y < box.y + box.height; y += side) {
            for (let x = Math.floor(box.x / side) * side; x < box.x + box.width; x += side) {
                replies.push(this.#ask("places", { x, y, width: side, height: side }));
            }
        }
        return (await Promise.all(replies)).flatMap((reply) => reply.places);
    }

    /**
     * @param {string} kind
     * @param {Cell} from
     * @param {number} limit
     * @returns {Promise<{places: Place[], detail?: string}>}
     */
    nearest(kind, { x, y }, limit) {
        return this.#ask("nearest", { kind, x, y, limit });
    }
}
