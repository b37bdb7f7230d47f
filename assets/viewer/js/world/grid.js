/** The chunk grid. From afar it shows every second line, or fourth, and so on, so that it stays legible. */
import { paintedLayer } from "../map.js";
import { CHUNK_SIZE } from "./geometry.js";

const LEAST_PIXELS_APART = 90;
const LABEL_OFFSET = { x: 5, y: 14 };
const INK = "#171a21";
const HALO = "#fffef570";

/** @type {Parameters<typeof paintedLayer>[1]} */
function paintGrid(context, box, scale) {
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(LEAST_PIXELS_APART / (CHUNK_SIZE * scale))));
    const step = CHUNK_SIZE * stride;
    const side = Math.round(step * scale);
    Object.assign(context, {
        font: "10px sans-serif",
        fillStyle: INK,
        strokeStyle: HALO,
        lineJoin: "round",
    });
    context.lineWidth = 3;
    for (let y = Math.floor(box.y / step) * step; y < box.y + box.height; y += step) {
        for (let x = Math.floor(box.x / step) * step; x < box.x + box.width; x += step) {
            const left = Math.round((x - box.x) * scale);
            const top = Math.round((y - box.y) * scale);
            context.globalAlpha = 0.45;
            context.fillRect(left, top, side, 1);
            context.fillRect(left, top + 1, 1, side - 1);
            context.globalAlpha = 1;
            const label = `${x / CHUNK_SIZE}, ${y / CHUNK_SIZE}`;
            context.strokeText(label, left + LABEL_OFFSET.x, top + LABEL_OFFSET.y);
            context.fillText(label, left + LABEL_OFFSET.x, top + LABEL_OFFSET.y);
        }
    }
}

/** @param {L.Map} map */
export function chunkGrid(map) {
    return paintedLayer(map, paintGrid);
}
