/** What is drawn over the world's picture: names, borders, and the markers that lead into the sites. */
import { contains, latLngOf, pin, visibleBox } from "../map.js";
import { showProblem } from "../notice.js";
import { linkToLevel } from "./entrances.js";
import { CELL_ZOOM, drawnStyle, pixelsPerCell, PYRAMID } from "./geometry.js";
import { cityLabel, landmarkLabel, regionLabel, riverLabels, scatterLabel, siteLabel } from "./lettering.js";
import { thin } from "./thinning.js";

/** @import {Box, Feature, Place} from "../types.js" */
/** @import {Label} from "./lettering.js" */
/** @import {World} from "./world.js" */
/**
 * @typedef {object} Subject
 * @property {World} world
 * @property {string} style
 * @property {Record<string, boolean>} shown By the name of each layer.
 */

/** From here every place is listed. Closer vector tiles add only what the pictures show. */
const EVERY_PLACE_ZOOM = 13;
/** A tile leaves out the regions that have outgrown it. Between them, the tiles of these zooms name them all. */
const LANDFORM_ZOOMS = [3, 7, 11];
const FIRST_SCATTER_ZOOM = 15;
const SQUARE_PIXELS = 512;
const BORDER_STYLES = {
    realm: { weight: 2.5, opacity: 0.85 },
    province: { weight: 1.3, opacity: 0.75, dashArray: "5 4" },
};

/**
 * @param {Feature} feature
 * @returns {Place}
 */
function placeOf({ points: [{ x, y }], ...properties }) {
    return { ...properties, x: Math.floor(x), y: Math.floor(y) };
}

/**
 * @param {Place} place
 * @param {number} zoom
 * @param {Subject["shown"]} shown
 * @param {number} greatest The size of the greatest city in view.
 * @returns {Label[]}
 */
function placeLabels(place, zoom, shown, greatest) {
    if (place.rank) return shown.cities ? [cityLabel(place, zoom, greatest)] : [];
    if (!place.dungeon) return shown.landmarks ? [landmarkLabel(place, zoom)] : [];
    return shown.sites
        ? [siteLabel(place, zoom, linkToLevel(place.dungeon, place.name ?? "", place, zoom))]
        : [];
}

/**
 * @param {Subject} subject
 * @param {Box} view
 * @param {number} zoom
 */
async function gather({ world, style, shown }, view, zoom) {
    const near = zoom >= EVERY_PLACE_ZOOM;
    const anyPlaces = shown.cities || shown.sites || shown.landmarks;
    const anyFeatures = shown.regions || shown.borders || (anyPlaces && !near);
    const anyScatter = shown.scatter && zoom >= FIRST_SCATTER_ZOOM && world.kinds.scatter.length > 0;
    const fartherZooms = LANDFORM_ZOOMS.filter((each) => shown.regions && each < zoom);
    const [features, farther, places, scatter] = await Promise.all([
        anyFeatures ? world.featuresAround(view, Math.min(zoom, EVERY_PLACE_ZOOM)) : [],
        Promise.all(fartherZooms.map((each) => world.featuresAround(view, each))),
        anyPlaces && near
            ? world.placesAround(view, SQUARE_PIXELS / pixelsPerCell(Math.min(zoom, CELL_ZOOM)))
            : [],
        anyScatter ? world.scatterAround(view) : [],
    ]);
    const layer = (/** @type {string} */ name, /** @type {boolean} */ wanted) =>
        features.filter((feature) => wanted && feature.layer === name);
    const inView = (near ? places : layer("places", true).map(placeOf)).filter((place) =>
        contains(view, place),
    );
    const greatest = Math.max(...inView.map(({ size = 0 }) => size));
    const labels = [
        ...inView.flatMap((place) => placeLabels(place, zoom, shown, greatest)),
        ...layer("labels", shown.regions).map(regionLabel),
        ...farther
            .flat()
            .filter((feature) => feature.layer === "labels")
            .map(regionLabel),
        ...layer("rivers", shown.regions).flatMap((river) => riverLabels(river, zoom, view)),
        ...scatter.map((thing) => scatterLabel(thing, zoom, drawnStyle(style, zoom) === "sprites")),
    ];
    return { labels, borders: layer("borders", shown.borders) };
}

export class Labels {
    /** @type {Subject | undefined} */
    #subject;
    /** @type {Map<string, L.Marker>} */
    #markers = new Map();
    #borders = Object.entries(BORDER_STYLES).map(([kind, style]) => ({
        kind,
        lines: L.polyline([], { ...style, className: `border ${kind}`, interactive: false }),
    }));
    #turn = 0;

    /** @param {L.Map} map */
    constructor(map) {
        this.map = map;
        for (const { lines } of this.#borders) lines.addTo(map);
        map.on("moveend", () => this.#update().catch(showProblem));
    }

    /** @param {Subject} subject */
    show(subject) {
        if (subject.world !== this.#subject?.world || subject.style !== this.#subject.style)
            this.#draw([], []);
        this.#subject = subject;
        return this.#update();
    }

    async #update() {
        if (!this.#subject) return;
        const turn = ++this.#turn;
        const zoom = this.map.getZoom();
        const view = visibleBox(this.map);
        const { labels, borders } = await gather(this.#subject, view, zoom);
        if (turn !== this.#turn) return;
        const inView = labels.filter(({ point }) => contains(view, point) && contains(PYRAMID, point));
        this.#draw(thin(inView, zoom, view), borders);
    }

    /**
     * Leaves alone the markers that stay, which may have the focus.
     * @param {ReturnType<typeof thin>} chosen
     * @param {Feature[]} borders
     */
    #draw(chosen, borders) {
        const stale = this.#markers;
        this.#markers = new Map();
        for (const { label, form } of chosen) {
            const key = [this.map.getZoom(), label.id, label.point.x, label.point.y, form].join();
            const marker = stale.get(key) ?? pin(latLngOf(label.point), ...label.forms[form].draw());
            this.#markers.set(key, marker.addTo(this.map));
            stale.delete(key);
        }
        stale.forEach((marker) => marker.remove());
        for (const { kind, lines } of this.#borders)
            lines.setLatLngs(
                borders.filter((each) => each.kind === kind).map(({ points }) => points.map(latLngOf)),
            );
    }
}
