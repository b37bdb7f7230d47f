/** The ways from the world into a level: a site's dungeon, or the inside of a building. */
import { linkTo, readAddress } from "../address.js";
import { amended, queryOf } from "../api.js";
import { icon, make } from "../dom.js";
import { ABOVE_LABELS, latLngOf, pin } from "../map.js";
import { titleOf, wordsOf } from "../words.js";
import { CELL_ZOOM } from "./geometry.js";

/** @import {Cell} from "../types.js" */
/** @import {World} from "./world.js" */

/** From further off, a building is too small to point at. */
const FIRST_BUILDING_ZOOM = CELL_ZOOM;

/**
 * The link also holds the way back, so that it outlives a reload.
 * @param {string} level Its path and query.
 * @param {string} name
 * @param {Cell} cell
 * @param {number} zoom
 */
export function linkToLevel(level, name, { x, y }, zoom) {
    const world = amended(readAddress().state, { x, y, zoom });
    return linkTo("dungeon", amended(queryOf(level), { site: name, world: `${world}` }));
}

/** Offers the way into the building that was last picked. */
export class BuildingDoor {
    /** @type {L.Layer | undefined} */
    #marker;
    #turn = 0;

    /** @param {L.Map} map */
    constructor(map) {
        this.map = map;
        map.on("zoomend", () => map.getZoom() < FIRST_BUILDING_ZOOM && this.clear());
    }

    clear() {
        this.#turn++;
        this.#marker?.remove();
    }

    /**
     * @param {World} world
     * @param {Cell} cell
     */
    async offer(world, cell) {
        this.clear();
        const turn = this.#turn;
        if (this.map.getZoom() < FIRST_BUILDING_ZOOM) return;
        const [building, { city }] = await Promise.all([world.buildingAt(cell), world.at(cell)]);
        if (turn !== this.#turn || !building?.interior) return;

        const name = city ? `${titleOf(building.kind)} in ${city.name}` : titleOf(building.kind);
        const href = linkToLevel(building.interior, name, cell, this.map.getZoom());
        const words = `Enter the ${wordsOf(building.kind)}`;
        const link = make("a", { className: "door", href, draggable: false }, icon("gate"), words);
        const roof = latLngOf({ x: building.x + building.width / 2, y: building.y });
        this.#marker = pin(roof, link).setZIndexOffset(ABOVE_LABELS).addTo(this.map);
        // So that Enter, pressed twice, goes in.
        if (this.map.getContainer().matches(":focus-visible")) link.focus({ preventScroll: true });
    }
}
