/** Reading a tile's GeoJSON, whose longitudes and latitudes become cells again. */
import { REACH } from "./geometry.js";

/** @import {Feature} from "../types.js" */

/** The pictures show the other layers. */
const LAYERS = ["places", "labels", "rivers", "borders"];

/** @param {[number, number]} position */
function pointAt([longitude, latitude]) {
    const north = Math.asinh(Math.tan((latitude * Math.PI) / 180)) / Math.PI;
    return { x: (longitude / 180) * REACH, y: -north * REACH };
}

/**
 * @param {{features: {properties: Omit<Feature, "points">, geometry: {type: string, coordinates: any}}[]}} tile
 * @returns {Feature[]}
 */
export function featuresOf({ features }) {
    return features
        .filter(({ properties }) => LAYERS.includes(properties.layer))
        .map(({ properties, geometry: { type, coordinates } }) => ({
            ...properties,
            points: (type === "Point" ? [coordinates] : coordinates).map(pointAt),
        }));
}
