/** The walk between two cells, which the address holds as `from` and `to`. */
import { change, readAddress } from "../address.js";
import { byId, make } from "../dom.js";
import { ABOVE_LABELS, middleOf, pin } from "../map.js";
import { messageOf } from "../notice.js";
import { counted } from "../words.js";

/** @import {Cell, Route} from "../types.js" */
/** @import {World} from "./world.js" */

export const ENDS = ["from", "to"];
const END_TITLES = ["A", "B"];
const MOST_NAMED = 6;

/** @param {Route} route */
function summary({ length, cost, via }) {
    const names = via.map(({ name }) => name);
    const listed = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), "…", names.at(-1)] : names;
    return `${counted(length, "step")}, at a cost of ${cost.toLocaleString("en")}. ${listed.join(" → ")}`;
}

export class RouteTool {
    #button = byId("route");
    #words = byId("route-words");
    #layers = L.layerGroup();
    #turn = 0;

    /** @param {L.Map} map */
    constructor(map) {
        this.map = map;
        this.#layers.addTo(map);
        // An empty `from` means that the first end is yet to be picked.
        this.#button.onclick = () => change({ from: this.active ? null : "", to: null });
    }

    get active() {
        return readAddress().state.has("from");
    }

    /**
     * Takes a cell as the second end, or else as the first of a new route.
     * @param {World} world
     * @param {Cell} cell
     */
    async pick(world, cell) {
        const { x, y } = await world.footholdNear(cell);
        const { state } = readAddress();
        if (!this.active) return;
        change(state.get("from") && !state.get("to") ? { to: `${x},${y}` } : { from: `${x},${y}`, to: null });
    }

    /**
     * @param {World} world
     * @param {URLSearchParams} state
     */
    async show(world, state) {
        const turn = ++this.#turn;
        const [from, to] = ENDS.map((name) => state.get(name));
        this.#button.ariaPressed = String(from !== null);
        this.map.getContainer().classList.toggle("picking", from !== null);
        this.#layers.clearLayers();
        [from, to].forEach((end, index) => this.#markEnd(end, END_TITLES[index]));
        if (from === null) return this.#words.replaceChildren();
        if (!from || !to)
            return this.#words.replaceChildren(`Click where the route ${from ? "ends" : "starts"}.`);

        this.#words.textContent = "Finding the way…";
        const route = await world.route(from, to).catch((error) => messageOf(error));
        if (turn !== this.#turn) return;
        if (typeof route === "string") return this.#words.replaceChildren(route);
        const path = route.path.map(([x, y]) => middleOf({ x, y }));
        for (const className of ["route-casing", "route-line"])
            this.#layers.addLayer(L.polyline(path, { className, interactive: false, smoothFactor: 1.5 }));
        this.#words.textContent = summary(route);
    }

    /**
     * @param {string | null} end
     * @param {string} title
     */
    #markEnd(end, title) {
        const [x, y] = (end ?? "").split(",").map(Number);
        if (!Number.isFinite(x + y)) return;
        const mark = pin(middleOf({ x, y }), make("span", { className: "route-end" }, title));
        this.#layers.addLayer(mark.setZIndexOffset(ABOVE_LABELS));
    }
}
