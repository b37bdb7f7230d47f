/** Choosing which places to label, so that names do not overlap and the larger city wins. */
import { overlap } from "../map.js";
import { CELL_ZOOM, clamp, pixelsPerCell } from "./geometry.js";

/** @import {Box, Place} from "../types.js" */

const FIRST_SITE_ZOOM = 13;
const FIRST_SITE_NAME_ZOOM = 14;
/** In pixels. A letter's width is a generous share of the font's size. */
const SITE = { size: 26, font: 11, nameHeight: 16 };
const LETTER_WIDTH = 0.62;
const CITY_FONT = { least: 11, most: 17, perSize: 0.26 };
const CITY_LIFT = { least: 5, most: 48 };
/** The clear space round a city's label grows as the map shrinks, which leaves the land in sight. */
const MARGIN = { least: 3, perZoom: 13 };

/**
 * @param {Place} city
 * @param {number} zoom
 * @returns {{font: number, lift: number}} The label's size, and how far above the centre it stands, in pixels.
 */
export function cityLettering({ size = 0 }, zoom) {
    return {
        font: Math.round(Math.min(CITY_FONT.least + size * CITY_FONT.perSize, CITY_FONT.most)),
        lift: clamp(size * pixelsPerCell(zoom), CITY_LIFT.least, CITY_LIFT.most),
    };
}

/** @param {number} zoom */
export function sitesAreNamed(zoom) {
    return zoom >= FIRST_SITE_NAME_ZOOM;
}

/**
 * The pixels that a place's label claims.
 * @param {Place} place
 * @param {number} zoom
 * @returns {Box}
 */
function claimOf(place, zoom) {
    const x = place.x * pixelsPerCell(zoom);
    const y = place.y * pixelsPerCell(zoom);
    const letters = (place.name?.length ?? 0) * LETTER_WIDTH;
    if (place.dungeon) {
        const named = sitesAreNamed(zoom);
        const width = Math.max(SITE.size, named ? letters * SITE.font : 0);
        return {
            x: x - width / 2,
            y: y - SITE.size / 2,
            width,
            height: SITE.size + (named ? SITE.nameHeight : 0),
        };
    }
    const { font, lift } = cityLettering(place, zoom);
    const margin = MARGIN.least + Math.max(0, CELL_ZOOM - 1 - zoom) * MARGIN.perZoom;
    const width = letters * font + 2 * margin;
    return { x: x - width / 2, y: y - lift - font - margin, width, height: lift + font + 2 * margin };
}

/**
 * @param {Place[]} places
 * @param {number} zoom
 */
export function thin(places, zoom) {
    const candidates = places.filter((place) => !place.dungeon || zoom >= FIRST_SITE_ZOOM);
    candidates.sort((a, b) => (b.size ?? 0) - (a.size ?? 0) || a.y - b.y || a.x - b.x);
    /** @type {Box[]} */
    const claims = [];
    return candidates.filter((place) => {
        const claim = claimOf(place, zoom);
        // Up close every site shows, since its marker is the way in.
        const free = (place.dungeon && sitesAreNamed(zoom)) || !claims.some((other) => overlap(claim, other));
        if (free) claims.push(claim);
        return free;
    });
}
