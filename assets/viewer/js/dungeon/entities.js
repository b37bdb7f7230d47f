/** Putting a level's entities into the downloads whose format has only its tiles. */
import { make } from "../dom.js";
import { paintEntities } from "./overlay.js";

/** @import {Level} from "../types.js" */

const GLYPHS = new Map([
    ["monster", "m"],
    ["boss", "B"],
    ["trap", "^"],
    ["treasure", "$"],
    ["key", "k"],
]);
const OTHER_GLYPH = "?";

/** @param {Level["entities"][number]} entity */
function glyphOf({ type, kind }) {
    return GLYPHS.get(kind ?? type) ?? OTHER_GLYPH;
}

/**
 * Such as "m monster, k key".
 * @param {Level} level
 */
export function glyphKey({ entities }) {
    const meaning = (/** @type {string} */ glyph) =>
        [...GLYPHS].find((pair) => pair[1] === glyph)?.[0] ?? "other";
    return [...new Set(entities.map(glyphOf))].map((glyph) => `${glyph} ${meaning(glyph)}`).join(", ");
}

/**
 * @param {Blob} text
 * @param {Level} level
 */
export async function textWithEntities(text, level) {
    const rows = (await text.text()).split("\n").map((row) => [...row]);
    for (const entity of level.entities) rows[entity.y][entity.x] = glyphOf(entity);
    return new Blob([rows.map((row) => row.join("")).join("\n")], { type: text.type });
}

/**
 * @param {Blob} picture
 * @param {Level} level
 * @returns {Promise<Blob>}
 */
export async function pictureWithEntities(picture, level) {
    const image = await createImageBitmap(picture);
    const canvas = make("canvas", { width: image.width, height: image.height });
    const context = canvas.getContext("2d");
    context?.drawImage(image, 0, 0);
    if (context) paintEntities(context, { ...level, x: 0, y: 0 }, image.width / level.width, level, "dots");
    const drawn = await new Promise((resolve) => canvas.toBlob(resolve));
    if (!context || !drawn) throw new Error("This browser cannot draw so large a picture.");
    return drawn;
}
