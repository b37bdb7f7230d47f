/** The cell of interest: the one under the mouse, or else the one last tapped, or else the one in the middle. */
import { cellAt, middleOf } from "./map.js";

/** @import {Cell} from "./types.js" */

/** In pixels. */
const FINGER = 26;

export class Pointer {
    /** @type {Cell | null} A marked cell, which a finger need only come near. */
    target = null;
    /** @type {L.Point | null} */
    #mouse = null;
    /** @type {Cell | null} */
    #tapped = null;
    #touching = false;

    /**
     * @param {L.Map} map
     * @param {(cell: Cell) => void} report
     * @param {(cell: Cell) => void} [pick] Called on a click, a tap, or Enter.
     */
    constructor(map, report, pick) {
        this.map = map;
        this.report = report;
        const container = map.getContainer();
        // Not Leaflet's mousemove, which a tap also causes.
        container.addEventListener(
            "pointermove",
            (event) => event.pointerType !== "touch" && this.#hover(event),
        );
        container.addEventListener("pointerleave", () => (this.#mouse = null));
        container.addEventListener(
            "pointerdown",
            (event) => (this.#touching = event.pointerType === "touch"),
            true,
        );
        map.on("click", ({ containerPoint, originalEvent: { target } }) => {
            if (target instanceof Element && target.closest("a")) return;
            const cell = this.#cellUnder(containerPoint);
            if (this.#touching) this.#tapped = cell;
            this.update();
            pick?.(cell);
        });
        map.on("keydown", ({ originalEvent: { key, target } }) => {
            this.forget();
            if (key === "Enter" && target === container) pick?.(cellAt(map.getCenter()));
        });
        map.on("dragstart", () => (this.#tapped = null));
        map.on("moveend", () => this.update());
    }

    /** @param {PointerEvent} event */
    #hover(event) {
        const onControl = event.target instanceof Element && event.target.closest(".leaflet-control");
        this.#mouse = onControl ? null : this.map.mouseEventToContainerPoint(event);
        this.update();
    }

    /** @param {L.Point} point */
    #cellUnder(point) {
        const { map, target } = this;
        const onTarget =
            target &&
            this.#touching &&
            map.latLngToContainerPoint(middleOf(target)).distanceTo(point) <= FINGER;
        return onTarget ? target : cellAt(map.containerPointToLatLng(point));
    }

    /** Goes back to the middle. */
    forget() {
        this.#mouse = this.#tapped = null;
        this.update();
    }

    update() {
        const { map } = this;
        if (this.#mouse) this.report(cellAt(map.containerPointToLatLng(this.#mouse)));
        else this.report(this.#tapped ?? cellAt(map.getCenter()));
    }
}
