/** The legend of a level: only what it has, with its entities counted. */
import { make } from "../dom.js";
import { entityColor } from "./overlay.js";

/** @import {Entry} from "../legend.js" */
/** @import {Cell, Level} from "../types.js" */

/**
 * @param {HTMLImageElement} picture
 * @param {number} scale Pixels a cell.
 * @param {Cell} cell
 */
function cutOut(picture, scale, { x, y }) {
    const canvas = make("canvas", { className: "crisp", width: scale, height: scale });
    canvas
        .getContext("2d")
        ?.drawImage(picture, -x * scale, -y * scale, picture.naturalWidth, picture.naturalHeight);
    return canvas;
}

/**
 * @param {Level} level
 * @param {HTMLImageElement | null} sprites The level's picture, if the legend is to show pieces of it.
 * @param {boolean} marked Whether entities have coloured marks on the map.
 * @returns {Entry[]}
 */
export function legendOf(level, sprites, marked) {
    const spriteAt = (/** @type {Cell} */ cell) =>
        sprites ? cutOut(sprites, sprites.naturalWidth / level.width, cell) : undefined;

    const used = new Set(level.tiles);
    const tiles = level.legend
        .filter((tile) => used.has(tile.id))
        .map((tile) => {
            // A cell with another tile to its south, since that is where a wall shows its face.
            const index = level.tiles.findIndex(
                (id, at, all) => id === tile.id && all[at + level.width] !== id,
            );
            return {
                ...tile,
                sprite: spriteAt({ x: index % level.width, y: Math.floor(index / level.width) }),
            };
        });
    const entities = [...new Set(level.entities.map(({ type }) => type))].map((type) => {
        const all = level.entities.filter((entity) => entity.type === type);
        const sprite = marked ? undefined : spriteAt(all[0]);
        return { name: `${type} × ${all.length}`, color: entityColor(type), round: true, sprite };
    });
    return [...tiles, ...entities];
}
