/**
 * Where the world map looks. Leaflet rounds its centre to a pixel at every zoom, and at zoom 0 a pixel is 16,384
 * cells. So the exact point that a zoom was about is kept here, and stands for Leaflet's while the two agree.
 */
import { cellAt, latLngOf, measure, middleOf, sameCell } from "../map.js";
import { clamp, MAX_ZOOM, REACH } from "./geometry.js";

/** @import {Cell} from "../types.js" */
/** @typedef {Cell & {zoom: number}} Viewpoint */

export const HOME = { x: 0, y: 0, zoom: 13 };
/** In pixels: what Leaflet's rounding can do to the centre, and a resting hand to the pointer. */
const ROUNDING = 1.5;
const TREMOR = 4;
/** A reset lands on the very cell, where a pan would stop at the nearest pixel. */
const EXACTLY = { reset: true, animate: false };

/** @param {Cell} point */
function withinReach({ x, y }) {
    return { x: clamp(x, -REACH, REACH - 1), y: clamp(y, -REACH, REACH - 1) };
}

/** @param {L.LatLng} position */
function onPyramid(position) {
    const cell = cellAt(position);
    const nearest = withinReach(cell);
    return sameCell(nearest, cell) ? position : middleOf(nearest);
}

/** @param {URLSearchParams} state */
function viewpointOf(state) {
    const number = (/** @type {keyof Viewpoint} */ name) => {
        const value = Number.parseFloat(state.get(name) ?? "");
        return Number.isNaN(value) ? HOME[name] : Math.floor(value);
    };
    return { ...withinReach({ x: number("x"), y: number("y") }), zoom: clamp(number("zoom"), 0, MAX_ZOOM) };
}

export class Camera {
    #centre = latLngOf(HOME);
    /** @type {L.LatLng | null} What lay under the pointer when the wheel began to turn. */
    #anchor = null;
    /** @type {Viewpoint | undefined} */
    #reported;

    /**
     * @param {L.Map} map
     * @param {(viewpoint: Viewpoint) => void} report Called whenever the map has come to rest.
     */
    constructor(map, report) {
        this.map = map;
        const { getCenter, setView } = L.Map.prototype;
        map.getCenter = () => {
            const rough = getCenter.call(map);
            const miss = map.project(rough, map.getZoom()).subtract(map.project(this.#centre, map.getZoom()));
            return Math.max(Math.abs(miss.x), Math.abs(miss.y)) <= ROUNDING ? this.#centre : rough;
        };
        map.setView = (centre, zoom, options) =>
            setView.call(map, (this.#centre = L.latLng(centre)), zoom, options);
        map.setZoom = (zoom, options) => {
            this.#anchor = null;
            return map.setView(onPyramid(map.getCenter()), zoom, options);
        };
        map.setZoomAround = (point, zoom) => this.#zoomAround(/** @type {L.Point} */ (point), zoom);
        map.on("dragstart keydown", () => (this.#anchor = null));
        map.on("moveend", () => {
            const centre = map.getCenter();
            // From afar, keeping a cell under the pointer can take the centre off the pyramid.
            if (!this.#anchor && onPyramid(centre) !== centre)
                map.setView(onPyramid(centre), map.getZoom(), EXACTLY);
            else report((this.#reported = { ...withinReach(cellAt(centre)), zoom: map.getZoom() }));
        });
    }

    /**
     * @param {L.Point} pointer
     * @param {number} wanted
     */
    #zoomAround(pointer, wanted) {
        const { map } = this;
        if (!this.#anchor || map.latLngToContainerPoint(this.#anchor).distanceTo(pointer) > TREMOR)
            this.#anchor = onPyramid(map.containerPointToLatLng(pointer));
        const zoom = clamp(wanted, 0, MAX_ZOOM);
        const fromCentre = pointer.subtract(map.getSize().divideBy(2));
        return map.setView(map.unproject(map.project(this.#anchor, zoom).subtract(fromCentre), zoom), zoom);
    }

    /**
     * @param {URLSearchParams} state
     * @returns {boolean} Whether the map had to move.
     */
    aim(state) {
        const viewpoint = viewpointOf(state);
        const elsewhere = JSON.stringify(viewpoint) !== JSON.stringify(this.#reported);
        measure(this.map);
        if (!elsewhere) return false;
        this.#anchor = null;
        this.map.setView(middleOf(viewpoint), viewpoint.zoom, EXACTLY);
        return true;
    }
}
