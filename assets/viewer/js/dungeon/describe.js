/** A level in words: its caption, and the cell under the pointer. */
import { byId } from "../dom.js";
import { showReadout } from "../legend.js";
import { contains, sameCell } from "../map.js";
import { counted, titleOf } from "../words.js";
import { keyName } from "./flow.js";

/** @import {Cell, Level} from "../types.js" */

/**
 * @param {Level} level
 * @param {string} name
 */
export function describeLevel(level, name) {
    const rooms = level.rooms.length ? ` · ${counted(level.rooms.length, "room")}` : "";
    byId("level-name").textContent = name;
    byId("level-facts").textContent = `${level.width} × ${level.height}${rooms}`;
}

/**
 * A dungeon's types, such as boss, say what a room is for. A building's, such as kitchen, are whole names.
 * @param {Level} level
 * @param {string} type
 */
function roomName({ algo }, type) {
    return titleOf(algo === "building" || type.endsWith("room") ? type : `${type} room`);
}

/**
 * @param {Level} level
 * @param {Cell} cell
 */
export function describeCell(level, cell) {
    const readout = byId("dungeon-readout");
    if (!contains({ x: 0, y: 0, width: level.width, height: level.height }, cell))
        return readout.replaceChildren();

    const room = level.rooms.find((each) => contains(each, cell));
    const door = level.doors.find((each) => contains({ width: 1, height: 1, ...each }, cell));
    const facts = level.entities
        .filter((each) => sameCell(each, cell))
        .map((each) => (each.key ? `Key ${keyName(each)}` : titleOf(each.type)));
    if (door?.key) facts.push(`Needs key ${keyName(door)}`);
    if (door?.from !== undefined) facts.push("One way");
    if (room?.node) facts.push(`Node ${room.node}`);
    if (room) facts.push(roomName(level, room.type));
    showReadout(readout, level.legend[level.tiles[cell.y * level.width + cell.x]], cell, facts);
}
