/** What is drawn over the world's picture: names, borders, and the markers that lead into the sites. */
import { contains, latLngOf, pin, visibleBox } from "../map.js";
import { showProblem } from "../notice.js";
import { linkToLevel } from "./entrances.js";
import { clamp, drawnStyle, PYRAMID } from "./geometry.js";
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

/** From here every place is named. Further out, the vector tiles choose the greatest cities. */
const EVERY_PLACE_ZOOM = 13;
/** Closer vector tiles add only what the pictures show. */
const LAST_FEATURE_ZOOM = 13;
/** A tile leaves out the regions that have outgrown it. Between them, the tiles of these zooms name them all. */
const LANDFORM_ZOOMS = [3, 7, 11];
const FIRST_SCATTER_ZOOM = 15;
const PREFETCH_MILLISECONDS = 200;
const CARDS = "#explore .row, #share, #home, #world-readout, #world-stage .leaflet-bar";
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
    // A vector tile is made to be shown 512 pixels wide, which is one zoom closer than its own.
    const featureZoom = clamp(zoom - 1, 0, LAST_FEATURE_ZOOM);
    const fartherZooms = LANDFORM_ZOOMS.filter((each) => shown.regions && each < featureZoom);
    const [features, farther, places, scatter] = await Promise.all([
        anyFeatures ? world.featuresAround(view, featureZoom) : [],
        Promise.all(fartherZooms.map((each) => world.featuresAround(view, each))),
        anyPlaces && near ? world.placesAround(view) : [],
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

/**
 * @param {L.Map} map
 * @returns {Box[]} In pixels from the map's corner.
 */
function hiddenByCards(map) {
    const corner = map.getContainer().getBoundingClientRect();
    return [...document.querySelectorAll(CARDS)]
        .map((card) => card.getBoundingClientRect())
        .map(({ x, y, width, height }) => ({ x: x - corner.x, y: y - corner.y, width, height }));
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
        map.on("move", L.Util.throttle(this.#prefetch, PREFETCH_MILLISECONDS, this));
    }

    /** Asks while the map is still moving, so that the names are at hand when it stops. */
    #prefetch() {
        const zoom = this.map.getZoom();
        if (!this.#subject || !Number.isInteger(zoom)) return;
        // A request that fails is made again by the update, which reports it.
        gather(this.#subject, visibleBox(this.map), zoom).catch(() => {});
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
        this.#draw(thin(inView, zoom, view, hiddenByCards(this.map)), borders);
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
