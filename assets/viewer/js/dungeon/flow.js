/** How a level is played, drawn over it: the graph of its rooms, and which key fits which lock. */
import { icon, make } from "../dom.js";
import { centreOf, latLngOf, middleOf, pin } from "../map.js";

/** @import {Box, Cell, Level} from "../types.js" */

/** Turning by this angle keeps any few hues far apart. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 48;

/** @param {number} key From 1. */
function keyColor(key) {
    return `hsl(${(FIRST_HUE + (key - 1) * GOLDEN_ANGLE) % 360} 95% 68%)`;
}

/** @param {{key?: number, name?: string}} thing A key or a lock. */
export function keyName({ key, name }) {
    return name ?? `${key}`;
}

/**
 * @param {Cell & Partial<Box> & {key?: number, name?: string}} thing
 * @param {"key" | "lock"} role
 */
function tag(thing, role) {
    const element = make("span", { className: `tag ${role}` }, icon(role), keyName(thing));
    element.style.backgroundColor = keyColor(thing.key ?? 0);
    return pin(latLngOf({ x: centreOf(thing).x, y: thing.y }), element);
}

/**
 * A key and its locks have one colour and one name, and a dotted line runs from the key to each.
 * @param {Level} level
 * @returns {L.Layer[]}
 */
export function keysAndLocks({ entities, doors }) {
    const keys = entities.filter(({ key }) => key);
    const locks = doors.filter(({ key }) => key);
    const threads = keys.map((key) => {
        const fitted = locks.filter((lock) => lock.key === key.key);
        const lines = fitted.map((lock) => [middleOf(key), latLngOf(centreOf(lock))]);
        return L.polyline(lines, { className: "thread", color: keyColor(key.key ?? 0), interactive: false });
    });
    return [...threads, ...keys.map((key) => tag(key, "key")), ...locks.map((lock) => tag(lock, "lock"))];
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function arrow(from, to) {
    const element = make("span", { className: "arrow", title: "One way" });
    element.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
    return pin(latLngOf({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }), element);
}

/**
 * An edge has its lock's colour, an arrow if it is one-way, and dashes if it is secret.
 * @param {Level} level
 * @returns {L.Layer[]}
 */
export function graphOver({ rooms, links, doors, tiles, legend, width }) {
    const centre = (/** @type {number} */ room) => centreOf(rooms[room]);
    const edges = links.flatMap(({ from, to }) => {
        const between = doors.filter((door) => door.rooms?.includes(from) && door.rooms.includes(to));
        const key = between.find((door) => door.key)?.key;
        const secret = between.some(({ x, y }) => legend[tiles[y * width + x]].name === "secret_door");
        const oneWay = between.find((door) => door.from !== undefined);
        const line = L.polyline([latLngOf(centre(from)), latLngOf(centre(to))], {
            className: secret ? "edge secret" : "edge",
            color: key ? keyColor(key) : "#fff",
            interactive: false,
        });
        return oneWay ? [line, arrow(centre(oneWay.from ?? from), centre(oneWay.to ?? to))] : [line];
    });
    const nodes = rooms
        .filter(({ node }) => node !== undefined)
        .map((room) => pin(latLngOf(centreOf(room)), make("span", { className: "node" }, room.node ?? "")));
    return [...edges, ...nodes];
}
