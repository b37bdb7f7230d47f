/** The places that a search found, as buttons that go to them. One ring marks the place that was last chosen. */
import { change } from "../address.js";
import { make } from "../dom.js";
import { BELOW_LABELS, distance, middleOf, pin } from "../map.js";
import { counted, titleOf } from "../words.js";
import { CELL_ZOOM, clamp } from "./geometry.js";

/** @import {Pointer} from "../pointer.js" */
/** @import {Cell, Place} from "../types.js" */

const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];
/** A region is shown about this many pixels across. */
const REGION_PIXELS = 300;

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function directions(from, to) {
    const turns = Math.atan2(to.y - from.y, to.x - from.x) / (2 * Math.PI);
    const point = COMPASS.at(Math.round(turns * COMPASS.length));
    const cells = Math.round(distance(from, to));
    return cells ? `${counted(cells, "cell")} ${point}` : "here";
}

export class Results {
    #ring = pin(L.latLng(0, 0), make("span", { className: "target" })).setZIndexOffset(BELOW_LABELS);

    /**
     * @param {L.Map} map
     * @param {Pointer} pointer
     */
    constructor(map, pointer) {
        this.map = map;
        this.pointer = pointer;
    }

    unmark() {
        this.#ring.remove();
        this.pointer.target = null;
    }

    /** @param {Place} place */
    #goTo({ x, y, size, rank }) {
        this.#ring.setLatLng(middleOf({ x, y })).addTo(this.map);
        this.pointer.target = { x, y };
        this.pointer.forget();
        const zoom =
            size && !rank
                ? clamp(CELL_ZOOM + Math.floor(Math.log2(REGION_PIXELS / size)), 0, CELL_ZOOM)
                : Math.max(this.map.getZoom(), CELL_ZOOM);
        change({ x, y, zoom });
    }

    /**
     * @param {Place[]} places
     * @param {Cell} from
     */
    list(places, from) {
        const buttons = places.map((place) => {
            const kind = place.name ? `${titleOf(place.rank ?? place.kind)}, ` : "";
            const name = make("span", {}, place.name ?? titleOf(place.kind));
            const button = make(
                "button",
                {},
                name,
                make("span", { className: "help" }, kind + directions(from, place)),
            );
            button.onclick = () => {
                for (const each of buttons) each.ariaCurrent = each === button ? "location" : null;
                this.#goTo(place);
            };
            return button;
        });
        return make("ol", { className: "results" }, ...buttons.map((button) => make("li", {}, button)));
    }
}
