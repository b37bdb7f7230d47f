/** One world, as a seed and settings make it, and the questions that the viewer asks about it. */
import { amended, fetchJson, only } from "../api.js";
import { contains, distance } from "../map.js";
import { watched } from "../watch.js";
import { featuresOf } from "./features.js";
import { CHUNK_SIZE, PYRAMID, REACH, tileSpan } from "./geometry.js";

/** @import {Area, Box, Catalog, Cell, CellFacts, Feature, Place, Route} from "../types.js" */

const REPLIES_KEPT = 128;
/** No building is longer, so its corner, by which a map lists it, is this near to any of its cells. */
const BUILDING_REACH = 16;
const FOOTHOLD_REACH = 12;
/** The sides of the squares that are asked about, in cells. A few of them cover a screen. */
const PLACES_SQUARE = 2048;
const SCATTER_SQUARE = 2 * CHUNK_SIZE;

/**
 * The squares of a fixed grid that a box touches, so that panning asks only for what is new.
 * @param {Box} box
 * @param {number} side
 */
function squaresOver(box, side) {
    const squares = [];
    for (let y = Math.floor(box.y / side) * side; y < box.y + box.height; y += side) {
        for (let x = Math.floor(box.x / side) * side; x < box.x + box.width; x += side) {
            squares.push({ x, y, width: side, height: side });
        }
    }
    return squares;
}

/**
 * @param {Cell} cell
 * @param {number} reach
 */
function around({ x, y }, reach) {
    return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}

/**
 * @template Item
 * @param {Promise<Item[]>[]} lists
 */
async function joined(lists) {
    return (await Promise.all(lists)).flat();
}

export class World {
    /** @type {Map<string, Promise<any>>} In order of last use. */
    #replies = new Map();
    #closing = new AbortController();

    /**
     * @param {URLSearchParams} query
     * @param {Area} area Any part of the world.
     * @param {Catalog} catalog As it describes this world's preset and pack.
     */
    constructor(query, { version, legend }, catalog) {
        // With the version, the browser may keep the replies. But a pack's art can be redrawn under one version.
        this.query = watched.watching ? query : amended(query, { version });
        /** Equal for worlds that give the same replies. */
        this.key = `${query} ${version} ${watched.revision}`;
        this.legend = legend;
        this.reliefColors = catalog.world.relief_colors;
        this.kinds = catalog.world.kinds;
    }

    /**
     * Fails, with the reason, if the server does not accept the query.
     * @param {URLSearchParams} query
     * @param {AbortSignal} [signal]
     */
    static async open(query, signal) {
        const [area, catalog] = await Promise.all([
            fetchJson({ path: "area", query: amended(query, { width: 1, height: 1 }) }, signal),
            fetchJson({ path: "algorithms", query: only(query, ["preset", "pack"]) }, signal),
        ]);
        return new World(query, area, catalog);
    }

    /** Drops the questions that are still waiting, which would hold up those about the next world. */
    close() {
        this.#closing.abort();
    }

    /**
     * @param {string} path
     * @param {Record<string, string | number>} values
     * @param {RequestPriority} [priority]
     */
    #ask(path, values, priority) {
        return fetchJson({ path, query: amended(this.query, values), priority }, this.#closing.signal);
    }

    /**
     * Asks about one square of a fixed grid, unless the answer is still known.
     * @template Kept
     * @param {string} path
     * @param {Record<string, number>} values
     * @param {(reply: any) => Kept} digest Gives what is kept of the reply.
     * @returns {Promise<Kept>}
     */
    #askOnce(path, values, digest) {
        const key = JSON.stringify([path, values]);
        const reply = this.#replies.get(key) ?? this.#ask(path, values, "low").then(digest);
        this.#replies.delete(key);
        this.#replies.set(key, reply);
        if (this.#replies.size > REPLIES_KEPT) this.#replies.delete([...this.#replies.keys()][0]);
        reply.catch(() => this.#replies.delete(key));
        return reply;
    }

    /**
     * @param {Cell} cell
     * @returns {Promise<CellFacts>}
     */
    at({ x, y }) {
        return this.#ask("at", { x, y });
    }

    /** @param {Cell} cell */
    async buildingAt(cell) {
        /** @type {Area} */
        const { buildings } = await this.#ask("area", around(cell, BUILDING_REACH));
        return buildings.find((building) => contains(building, cell));
    }

    /**
     * The walkable cell nearest to a cell, or the cell itself if none is near.
     * @param {Cell} cell
     */
    async footholdNear(cell) {
        const box = around(cell, FOOTHOLD_REACH);
        /** @type {Area} */
        const { tiles, legend } = await this.#ask("area", box);
        const walkable = tiles
            .map((_, index) => ({ x: box.x + (index % box.width), y: box.y + Math.floor(index / box.width) }))
            .filter((_, index) => legend[tiles[index]].walkable);
        return walkable.sort((a, b) => distance(cell, a) - distance(cell, b))[0] ?? cell;
    }

    /**
     * @param {Box} box
     * @returns {Promise<Place[]>} Cities, sites and landmarks.
     */
    placesAround(box) {
        const squares = squaresOver(box, PLACES_SQUARE);
        return joined(squares.map((each) => this.#askOnce("places", each, (reply) => reply.places)));
    }

    /**
     * @param {Box} box
     * @returns {Promise<Area["entities"]>}
     */
    scatterAround(box) {
        const squares = squaresOver(box, SCATTER_SQUARE);
        return joined(squares.map((each) => this.#askOnce("area", each, (area) => area.entities)));
    }

    /**
     * @param {Box} box
     * @param {number} zoom
     * @returns {Promise<Feature[]>} Those of the vector tiles that the box touches.
     */
    featuresAround(box, zoom) {
        const span = tileSpan(zoom);
        const tiles = squaresOver({ ...box, x: box.x + REACH, y: box.y + REACH }, span)
            .filter(({ x, y }) => contains(PYRAMID, { x: x - REACH, y: y - REACH }))
            .map(({ x, y }) => this.#askOnce(`tiles/${zoom}/${x / span}/${y / span}.geojson`, {}, featuresOf));
        return joined(tiles);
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

    /**
     * @param {string} start Of a name.
     * @param {Cell} centre
     * @param {number} reach
     * @returns {Promise<Place[]>}
     */
    async named(start, centre, reach) {
        return (await this.#ask("places", { ...around(centre, reach), kind: "all", q: start })).places;
    }

    /**
     * @param {string} from As X,Y.
     * @param {string} to
     * @returns {Promise<Route>}
     */
    route(from, to) {
        return this.#ask("route", { from, to });
    }
}
