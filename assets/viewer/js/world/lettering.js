/**
 * How each kind of thing is named on the map. A label offers one or more forms, best first. Each form claims
 * some pixels, and thinning.js takes the first whose pixels are free.
 */
import { icon, make } from "../dom.js";
import { colorOfName } from "../legend.js";
import { centreOf, contains, distance } from "../map.js";
import { titleOf, wordsOf } from "../words.js";
import { CELL_ZOOM, clamp, FIRST_SPRITE_ZOOM, pixelsPerCell } from "./geometry.js";

/** @import {Box, Cell, Feature, Place} from "../types.js" */
/**
 * @typedef {object} Form
 * @property {Box[]} claims In pixels from the label's point.
 * @property {() => HTMLElement[]} draw
 *
 * @typedef {object} Label
 * @property {string} id
 * @property {Cell} point In cells, with fractions.
 * @property {number} priority
 * @property {Form[]} forms
 * @property {Box} [marker] Pixels that it claims before any name does. Its last form then claims nothing.
 *
 * @typedef {{className: string, size: number, weight?: number, italic?: boolean, spacing?: number}} Type
 */

const PRIORITY = {
    scatter: 0,
    landmark: 8,
    site: 10,
    river: 30,
    city: 20,
    region: 30,
    water: 6,
    greatCity: 60,
};
const GREAT_SHARE = 0.9;
const LINE_HEIGHT = 1.2;
const FIRST_NAMED_SITE_ZOOM = 14;
/** Up to here a town is too small to see, so it gets a dot. */
const LAST_DOT_ZOOM = 12;
/** The rest are in pixels. */
const SITE_SIZE = 24;
const DOT_SIZE = 8;
const CITY_FONT = { least: 11, most: 17, perSize: 0.16 };
const CITY_LIFT = { least: 5, most: 48 };
/** The clear space round a name grows as the map shrinks, which leaves the land in sight. */
const MARGIN = { least: 2, perZoom: 5, most: 14, region: 12, river: 22 };
const WATERS = ["ocean", "sea", "bay", "lake"];
/** @type {Record<string, Type>} */
const REGION_TYPES = {
    continent: { className: "land", size: 15, spacing: 3 },
    realm: { className: "realm", size: 14, weight: 700, spacing: 2 },
    province: { className: "realm", size: 12, spacing: 1 },
    ocean: { className: "water", size: 16, italic: true, spacing: 2 },
    sea: { className: "water", size: 14, italic: true, spacing: 1 },
    bay: { className: "water", size: 12, italic: true },
    lake: { className: "water", size: 12, italic: true },
};
const LANDFORM_TYPE = { className: "land", size: 12, italic: true, spacing: 0.5 };
const RIVER_TYPE = { className: "water", size: 12, italic: true };
const SITE_TYPE = { className: "site-name", size: 11, italic: true };
const LANDMARK_TYPE = { className: "landmark", size: 11, italic: true };
const SCATTER_TYPE = { className: "scatter", size: 10 };

const ruler = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
const FAMILY = getComputedStyle(document.body).fontFamily;

/**
 * A line of text, measured without being laid out.
 * @param {string} text
 * @param {Type} type
 */
function line(text, { className, size, weight = 600, italic = false, spacing = 0 }) {
    const font = `${italic ? "italic " : ""}${weight} ${size}px/${LINE_HEIGHT} ${FAMILY}`;
    ruler.font = font;
    const width = ruler.measureText(text).width + spacing * text.length;
    const height = size * LINE_HEIGHT;
    return {
        width,
        height,
        /** With its middle at that offset. */
        claim: (/** @type {Cell} */ { x, y }, margin = MARGIN.least) => ({
            x: x - width / 2 - margin,
            y: y - height / 2 - margin,
            width: width + 2 * margin,
            height: height + 2 * margin,
        }),
        draw: (/** @type {Cell} */ { x, y }, angle = 0) => {
            const element = make("span", { className: `name ${className}` }, text);
            const transform = `translate(-50%, -50%) translate(${x}px, ${y}px) rotate(${angle}rad)`;
            Object.assign(element.style, { font, transform, letterSpacing: `${spacing}px` });
            return element;
        },
    };
}

/** @param {number} side */
function square(side, y = 0) {
    return { x: -side / 2, y: y - side / 2, width: side, height: side };
}

/**
 * The offsets at which a line stands above, below, right and left of something.
 * @param {{width: number, height: number}} text
 * @param {number} gap
 */
function sides({ width, height }, gap) {
    const [x, y] = [gap + width / 2, gap + height / 2];
    return [
        { x: 0, y: -y },
        { x: 0, y },
        { x, y: 0 },
        { x: -x, y: 0 },
    ];
}

/**
 * @param {Place} city
 * @param {number} zoom
 * @param {number} greatest The size of the greatest city in view. Cities of about that size give way to nothing.
 * @returns {Label}
 */
export function cityLabel(city, zoom, greatest) {
    const { id, name = "", size = 0 } = city;
    const font = Math.round(Math.min(CITY_FONT.least + size * CITY_FONT.perSize, CITY_FONT.most));
    const text = line(name, { className: "city", size: font });
    const margin = clamp((CELL_ZOOM - 1 - zoom) * MARGIN.perZoom, MARGIN.least, MARGIN.most);
    const lift = clamp(size * pixelsPerCell(zoom), CITY_LIFT.least, CITY_LIFT.most);
    const dot = () => (zoom <= LAST_DOT_ZOOM ? [make("span", { className: "city-dot" })] : []);
    const forms = sides(text, lift).map((at) => ({
        claims: [text.claim(at, margin), ...(zoom <= LAST_DOT_ZOOM ? [square(DOT_SIZE)] : [])],
        draw: () => [text.draw(at), ...dot()],
    }));
    return {
        id,
        point: centreOf(city),
        priority: (size >= GREAT_SHARE * greatest ? PRIORITY.greatCity : PRIORITY.city) + size,
        forms,
    };
}

/**
 * Up close every site has its marker, since that is the way in, and its name too where there is room.
 * @param {Place} site
 * @param {number} zoom
 * @param {string} href
 * @returns {Label}
 */
export function siteLabel(site, zoom, href) {
    const { id, name = "", kind } = site;
    const near = zoom >= FIRST_NAMED_SITE_ZOOM;
    // The marker stands clear of the site's sprite.
    const lift = zoom >= FIRST_SPRITE_ZOOM ? SITE_SIZE : 0;
    const marker = square(SITE_SIZE, -lift);
    const link = () => {
        const title = `Enter ${name} (${wordsOf(kind)})`;
        const className = near ? "site" : "site small";
        const element = make(
            "a",
            { className, href, title, ariaLabel: title, draggable: false },
            icon("gate"),
        );
        element.style.top = `${-lift}px`;
        return element;
    };
    const label = { id, point: centreOf(site), priority: PRIORITY.site };
    if (!near) return { ...label, forms: [{ claims: [marker], draw: () => [link()] }] };

    const text = line(name, SITE_TYPE);
    const [above, below, ...beside] = sides(text, SITE_SIZE / 2 + MARGIN.least + 1);
    const named = (lift ? [above, ...beside] : [below, above, ...beside])
        .map(({ x, y }) => ({ x, y: y - lift }))
        .map((at) => ({ claims: [text.claim(at)], draw: () => [link(), text.draw(at)] }));
    return { ...label, marker, forms: [...named, { claims: [], draw: () => [link()] }] };
}

/**
 * @param {Place} landmark
 * @param {number} zoom
 * @returns {Label}
 */
export function landmarkLabel(landmark, zoom) {
    const { id, kind, name = titleOf(kind), height = 1 } = landmark;
    const text = line(name, LANDMARK_TYPE);
    const radius = (height * pixelsPerCell(zoom)) / 2;
    const mark = () => (zoom <= CELL_ZOOM ? [make("span", { className: "landmark-mark" })] : []);
    const [above, below] = sides(text, Math.max(radius, DOT_SIZE));
    const forms = [below, above].map((at) => ({
        claims: [text.claim(at), square(DOT_SIZE)],
        draw: () => [text.draw(at), ...mark()],
    }));
    return { id, point: centreOf(landmark), priority: PRIORITY.landmark, forms };
}

/**
 * @param {Cell & {id: string, type: string}} thing
 * @param {number} zoom
 * @param {boolean} drawn Whether the picture already shows it.
 * @returns {Label}
 */
export function scatterLabel(thing, zoom, drawn) {
    const text = line(titleOf(thing.type), SCATTER_TYPE);
    const dot = () => {
        const element = make("span", { className: "scatter-dot" });
        element.style.backgroundColor = colorOfName(thing.type);
        return drawn ? [] : [element];
    };
    const [, below] = sides(text, Math.max(DOT_SIZE, pixelsPerCell(zoom)) / 2);
    const forms = [
        { claims: [text.claim(below, MARGIN.most)], draw: () => [text.draw(below), ...dot()] },
        { claims: [], draw: dot },
    ];
    return { id: thing.id, point: centreOf(thing), priority: PRIORITY.scatter, forms };
}

/**
 * @param {Feature} region
 * @returns {Label}
 */
export function regionLabel({ id, kind, name = "", size = 1, points }) {
    const text = line(kind === "peak" ? `▲ ${name}` : name, REGION_TYPES[kind] ?? LANDFORM_TYPE);
    const forms = [0, -1, 1, -2, 2, -3, 3].map((lines) => {
        const at = { x: 0, y: lines * text.height };
        return { claims: [text.claim(at, MARGIN.region)], draw: () => [text.draw(at)] };
    });
    const priority = PRIORITY.region + Math.log2(size) + (WATERS.includes(kind) ? PRIORITY.water : 0);
    return { id, point: points[0], priority, forms };
}

/**
 * The straightest stretch of a line that is as long as a name, and shows.
 * @param {Cell[]} points
 * @param {number} length In cells.
 * @param {Box} view
 */
function straightestStretch(points, length, view) {
    // Up close, a line's points are further apart than a name is long.
    const even = points.slice(1).flatMap((to, index) => {
        const from = points[index];
        const steps = Math.ceil((2 * distance(from, to)) / length);
        return Array.from({ length: steps }, (_, step) => ({
            x: from.x + ((to.x - from.x) * step) / steps,
            y: from.y + ((to.y - from.y) * step) / steps,
        }));
    });
    let best;
    for (const [first, from] of even.entries()) {
        if (!contains(view, from)) continue;
        let [last, along] = [first, 0];
        while (last + 1 < even.length && distance(from, even[last]) < length)
            along += distance(even[last], even[++last]);
        const to = even[last];
        const bend = along / distance(from, to);
        if (distance(from, to) >= length && contains(view, to) && bend < (best?.bend ?? Infinity))
            best = { from, to, bend };
    }
    return best;
}

/**
 * A river's name lies along it, on whichever bank has room.
 * @param {Feature} river
 * @param {number} zoom
 * @param {Box} view
 * @returns {Label[]} None if too little of it shows.
 */
export function riverLabels({ id, name = "", points, width = 1 }, zoom, view) {
    const text = line(name, RIVER_TYPE);
    const stretch = name && straightestStretch(points, (0.7 * text.width) / pixelsPerCell(zoom), view);
    if (!stretch) return [];
    const { from, to } = stretch;
    const angle = Math.atan((to.y - from.y) / (to.x - from.x));
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turned = {
        width: text.width * cos + text.height * Math.abs(sin) + MARGIN.river,
        height: text.width * Math.abs(sin) + text.height * cos + MARGIN.river,
    };
    const bank = (width * pixelsPerCell(zoom) + text.height) / 2 + MARGIN.least;
    const forms = [bank, -bank].map((away) => {
        const at = { x: away * sin, y: -away * cos };
        const claim = { x: at.x - turned.width / 2, y: at.y - turned.height / 2, ...turned };
        return { claims: [claim], draw: () => [text.draw(at, angle)] };
    });
    const point = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return [{ id, point, priority: PRIORITY.river + Math.sqrt(width), forms }];
}
