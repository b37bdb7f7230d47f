/** The names of cities, and the markers that lead into the sites' dungeons. */
import { linkTo } from "../address.js";
import { amended } from "../api.js";
import { icon, make } from "../dom.js";
import { contains, middleOf, pin, visibleBox } from "../map.js";
import { showProblem } from "../notice.js";
import { CELL_ZOOM, FIRST_SPRITE_ZOOM, pixelsPerCell } from "./geometry.js";
import { cityLettering, sitesAreNamed, thin } from "./thinning.js";

/** @import {Place} from "../types.js" */
/** @import {World} from "./world.js" */
/** @typedef {{world: World, citySpacing: number, cities: boolean, sites: boolean}} Subject */

/** Once cities are closer than this, there are too many to fetch for the few that would be named. */
const LEAST_CITY_PIXELS = 11;
const FIRST_LABEL_ZOOM = 10;
const SQUARE_PIXELS = 512;
/** Up to here a town is too small to see, so it gets a dot. */
const LAST_DOT_ZOOM = 12;

/**
 * @param {Place} city
 * @param {number} zoom
 */
function cityLabel(city, zoom) {
    const { font, lift } = cityLettering(city, zoom);
    const name = make("span", { className: "city" }, city.name ?? "");
    name.style.fontSize = `${font}px`;
    name.style.top = `${-lift}px`;
    return zoom <= LAST_DOT_ZOOM ? [name, make("span", { className: "city-dot" })] : [name];
}

/**
 * @param {Place} site
 * @param {L.Map} map
 */
function siteLink({ name = "", kind, dungeon = "" }, map) {
    const href = linkTo("dungeon", amended(new URL(dungeon, location.href).searchParams, { site: name }));
    const title = `Enter ${name} (${kind})`;
    const link = make("a", { className: "site", href, title, ariaLabel: title, draggable: false });
    link.append(icon("gate"), make("span", { className: "site-name" }, name));
    link.classList.toggle("named", sitesAreNamed(map.getZoom()));
    link.classList.toggle("beside", map.getZoom() >= FIRST_SPRITE_ZOOM);
    return link;
}

export class Labels {
    /** @type {Subject | undefined} */
    #subject;
    /** @type {Map<string, L.Marker>} */
    #markers = new Map();
    #turn = 0;

    /** @param {L.Map} map */
    constructor(map) {
        this.map = map;
        map.on("moveend", () => this.#update().catch(showProblem));

        // A marker travels with the map, so a drag that starts on one also ends on it, as a click.
        let dragged = false;
        map.on("dragstart", () => (dragged = true));
        const container = map.getContainer();
        container.addEventListener("pointerdown", () => (dragged = false));
        container.addEventListener("click", (event) => dragged && event.detail > 0 && event.preventDefault());
    }

    /** @param {Subject} subject */
    show(subject) {
        if (subject.world !== this.#subject?.world) this.#place([]);
        this.#subject = subject;
        return this.#update();
    }

    async #update() {
        if (!this.#subject) return;
        const turn = ++this.#turn;
        const { world, citySpacing, cities, sites } = this.#subject;
        const zoom = this.map.getZoom();
        const tooFar = zoom < FIRST_LABEL_ZOOM || citySpacing * pixelsPerCell(zoom) < LEAST_CITY_PIXELS;
        if (tooFar || !(cities || sites)) return this.#place([]);

        const box = visibleBox(this.map);
        const places = await world.placesAround(
            box,
            SQUARE_PIXELS / pixelsPerCell(Math.min(zoom, CELL_ZOOM)),
        );
        if (turn !== this.#turn) return;
        const wanted = places.filter((place) => (place.dungeon ? sites : cities));
        this.#place(thin(wanted, zoom).filter((place) => contains(box, place)));
    }

    /**
     * Leaves alone the markers that stay, which may have the focus.
     * @param {Place[]} places
     */
    #place(places) {
        const zoom = this.map.getZoom();
        const stale = this.#markers;
        this.#markers = new Map();
        for (const place of places) {
            const key = `${zoom}/${place.x}/${place.y}`;
            this.#markers.set(key, stale.get(key) ?? this.#markerFor(place, zoom).addTo(this.map));
            stale.delete(key);
        }
        stale.forEach((marker) => marker.remove());
    }

    /**
     * @param {Place} place
     * @param {number} zoom
     */
    #markerFor(place, zoom) {
        return pin(
            middleOf(place),
            ...(place.dungeon ? [siteLink(place, this.map)] : cityLabel(place, zoom)),
        );
    }
}
