/** What is drawn over a level's picture: its stairs, entities and rooms. */
import { make } from "../dom.js";
import { colorOfName } from "../legend.js";
import { contains, latLngOf, overlap, paintedLayer, pin, sameCell } from "../map.js";
import { titleOf } from "../words.js";
import { graphOver, keysAndLocks } from "./flow.js";

/** @import {Box, Cell, Level} from "../types.js" */
/** @typedef {{entities: "dots" | "rings" | null, rooms: boolean, keys: boolean, edges: boolean}} Marks */

const ENTITY_COLORS = new Map([
    ["monster", "#ff5d5d"],
    ["boss", "#ff4fd8"],
    ["trap", "#a98bff"],
    ["treasure", "#ff9f2e"],
    ["key", "#ffe94d"],
]);
const ROOM = { line: "#2f9bff", wash: "#2f9bff30", text: "#ffffff" };
const INK = "#171a21";
/** In cells, and the least in pixels. */
const RADIUS = { dots: 0.36, rings: 0.72, least: 2 };
const ROOM_LABEL = { leastWidth: 44, x: 4, y: 13 };

/** @param {string} type */
export function entityColor(type) {
    return ENTITY_COLORS.get(type) ?? colorOfName(type);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {number} scale
 * @param {Level} level
 * @param {"dots" | "rings"} shape
 */
export function paintEntities(context, box, scale, level, shape) {
    const radius = Math.max(RADIUS[shape] * scale, RADIUS.least);
    const reach = Math.ceil(radius / scale) + 1;
    const near = {
        x: box.x - reach,
        y: box.y - reach,
        width: box.width + 2 * reach,
        height: box.height + 2 * reach,
    };
    context.lineWidth = shape === "dots" ? 1 : 2;
    for (const entity of level.entities.filter((each) => contains(near, each))) {
        context.beginPath();
        context.arc(
            (entity.x + 0.5 - box.x) * scale,
            (entity.y + 0.5 - box.y) * scale,
            radius,
            0,
            2 * Math.PI,
        );
        context.fillStyle = entityColor(entity.type);
        context.strokeStyle = shape === "dots" ? INK : context.fillStyle;
        if (shape === "dots") context.fill();
        context.stroke();
    }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {number} scale
 * @param {Level} level
 */
function paintRooms(context, box, scale, level) {
    Object.assign(context, { font: "bold 11px sans-serif", lineJoin: "round" });
    for (const room of level.rooms.filter((each) => overlap(each, box))) {
        const left = (room.x - box.x) * scale;
        const top = (room.y - box.y) * scale;
        const width = room.width * scale;
        Object.assign(context, { fillStyle: ROOM.wash, strokeStyle: ROOM.line, lineWidth: 2 });
        context.fillRect(left, top, width, room.height * scale);
        context.strokeRect(left + 1, top + 1, width - 2, room.height * scale - 2);
        if (room.type === "room" || width < ROOM_LABEL.leastWidth) continue;
        Object.assign(context, { fillStyle: ROOM.text, strokeStyle: INK, lineWidth: 3 });
        for (const draw of [context.strokeText, context.fillText]) {
            draw.call(
                context,
                titleOf(room.type),
                left + ROOM_LABEL.x,
                top + ROOM_LABEL.y,
                width - 2 * ROOM_LABEL.x,
            );
        }
    }
}

/**
 * @param {Level} level
 * @param {string | null} next The address of the next floor, to which the exit leads.
 */
function stairsOf({ start, exit, algo }, next) {
    const over = (/** @type {Cell} */ { x, y }) => latLngOf({ x: x + 0.5, y });
    const onward = algo === "building" ? "Upstairs" : "Exit";
    const way = next
        ? make(
              "a",
              { className: "stairs exit", href: next, title: "To the next floor", draggable: false },
              onward,
          )
        : make("span", { className: "stairs exit" }, "Exit");
    const pins = [pin(over(start), make("span", { className: "stairs start" }, "Start"))];
    // On a building's top floor, the way out is the way in.
    return sameCell(start, exit) ? pins : [...pins, pin(over(exit), way)];
}

/**
 * @param {L.Map} map
 * @param {Level} level
 * @param {Marks} marks
 * @param {string | null} next
 */
export function overlayOf(map, level, marks, next) {
    const painted = paintedLayer(map, (context, box, scale) => {
        if (marks.rooms) paintRooms(context, box, scale, level);
        if (marks.entities) paintEntities(context, box, scale, level, marks.entities);
    });
    return [
        ...(marks.rooms || marks.entities ? [painted] : []),
        ...(marks.edges ? graphOver(level) : []),
        ...(marks.keys ? keysAndLocks(level) : []),
        ...stairsOf(level, next),
    ];
}
