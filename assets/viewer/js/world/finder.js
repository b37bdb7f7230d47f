/** Find-nearest: searches from the middle of the map, lists what it finds and goes to the first. */
import { change } from "../address.js";
import { byId, make, typedById } from "../dom.js";
import { cellAt, middleOf, pin } from "../map.js";
import { showProblem } from "../notice.js";
import { capitalised, counted, titleOf } from "../words.js";
import { CELL_ZOOM } from "./geometry.js";

/** @import {Cell, Place} from "../types.js" */
/** @import {World} from "./world.js" */

const NAMED_KINDS = ["city", "site"];
const NAMED_LIMIT = 5;
const BELOW_LABELS = -1000;
const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function directions(from, to) {
    const distance = Math.round(Math.hypot(to.x - from.x, to.y - from.y));
    const turns = Math.atan2(to.y - from.y, to.x - from.x) / (2 * Math.PI);
    return distance
        ? `${counted(distance, "cell")} ${COMPASS.at(Math.round(turns * COMPASS.length))}`
        : "here";
}

export class Finder {
    /** @type {World | undefined} */
    #world;
    #kind = typedById("nearest-kind", HTMLSelectElement);
    #results = byId("found");
    #target = pin(L.latLng(0, 0), make("span", { className: "target" })).setZIndexOffset(BELOW_LABELS);
    #turn = 0;

    /**
     * @param {L.Map} map
     * @param {string[]} kinds
     */
    constructor(map, kinds) {
        this.map = map;
        const terrains = kinds.filter((kind) => !NAMED_KINDS.includes(kind)).sort();
        this.#kind.append(...[...NAMED_KINDS, ...terrains].map((kind) => new Option(titleOf(kind), kind)));
        byId("find").onclick = () => this.#search().catch(showProblem);
    }

    /** @param {World} world */
    setWorld(world) {
        this.#world = world;
        this.#clear();
    }

    #clear() {
        this.#turn++;
        this.#results.replaceChildren();
        this.#target.remove();
    }

    async #search() {
        if (!this.#world) return;
        this.#clear();
        const turn = this.#turn;
        const kind = this.#kind.value;
        const from = cellAt(this.map.getCenter());
        const { places, detail } = await this.#world.nearest(
            kind,
            from,
            NAMED_KINDS.includes(kind) ? NAMED_LIMIT : 1,
        );
        if (turn !== this.#turn) return;
        if (detail) return this.#results.append(make("p", { className: "help" }, `${capitalised(detail)}.`));

        const buttons = places.map((place) => this.#resultButton(place, from));
        this.#results.append(make("ol", {}, ...buttons.map((button) => make("li", {}, button))));
        buttons[0].click();
    }

    /**
     * @param {Place} place
     * @param {Cell} from
     */
    #resultButton(place, from) {
        const name = make("span", {}, place.name ?? titleOf(place.kind));
        const button = make("button", {}, name, make("span", { className: "help" }, directions(from, place)));
        button.onclick = () => {
            for (const each of this.#results.querySelectorAll("button")) {
                each.ariaCurrent = each === button ? "location" : null;
            }
            this.#target.setLatLng(middleOf(place)).addTo(this.map);
            change({ x: place.x, y: place.y, zoom: Math.max(this.map.getZoom(), CELL_ZOOM) });
        };
        return button;
    }
}
