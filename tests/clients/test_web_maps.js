/** Vector tiles, themes and terrain in the real MapLibre and OpenLayers. */
import assert from "node:assert/strict";
import { daemon, pageTest } from "./support/suite.js";

const WORLD = "seed=42&preset=realms";
const SMALL = { viewport: { width: 640, height: 480 } };
const CELLS_A_METRE = 2 ** 22 / 40075016.686;

/** An empty page on the daemon's own origin, which finds node_modules below /lib. */
async function openBlank(page) {
    await page.context().route(`${daemon.url}/lib/**`, (route) => {
        const path = new URL(route.request().url()).pathname.slice("/lib/".length);
        if (path) return route.fulfill({ path: `node_modules/${path}` });
        const body = '<link rel="icon" href="data:,"><body style="margin: 0"><div id="map" style="height: 100vh"></div>';
        return route.fulfill({ contentType: "text/html", body });
    });
    await page.goto(`${daemon.url}/lib/`);
}

/** The names that MapLibre has placed, and the height that it has for the middle of the view. */
function showInMapLibre(page, query, zoom) {
    return page.evaluate(
        async ([style, zoom]) => {
            const { Map } = await import("/lib/maplibre-gl/dist/maplibre-gl.mjs");
            const map = new Map({ container: "map", style, center: [0, 0], zoom, fadeDuration: 0 });
            map.on("error", (event) => console.error(event.error.message));
            await map.once("idle");
            const labels = map.queryRenderedFeatures().filter((feature) => feature.layer.type === "symbol");
            const seen = { names: labels.map((label) => label.properties.name), height: map.queryTerrainElevation([0, 0]) };
            map.remove();
            return seen;
        },
        [`/style.json?${WORLD}&${query}`, zoom],
    );
}

pageTest(
    "MapLibre writes the home city's name in every theme, and some name at every scale",
    async (page) => {
        await openBlank(page);
        const { city } = await daemon.json(`/at?${WORLD}`);
        for (const theme of ["atlas", "political", "parchment", "dark"]) {
            const { names } = await showInMapLibre(page, `theme=${theme}`, 14);
            assert.ok(names.includes(city.name), `${theme} shows only ${names}`);
        }
        for (const zoom of [2, 5, 8, 11]) {
            const { names } = await showInMapLibre(page, "theme=atlas", zoom);
            assert.ok(names.length > 0, `nothing is named at zoom ${zoom}`);
        }
    },
    SMALL,
);

pageTest(
    "MapLibre raises the land to its height",
    async (page) => {
        await openBlank(page);
        const { elevation } = await daemon.json(`/at?${WORLD}`);
        const { height } = await showInMapLibre(page, "theme=atlas&terrain=true", 15);
        assert.ok(Math.abs(height - elevation) < 3, `${height} m, and not ${elevation}`);
    },
    SMALL,
);

pageTest(
    "OpenLayers finds the cities of the vector tiles where they are",
    async (page) => {
        await openBlank(page);
        await page.addScriptTag({ path: "node_modules/ol/dist/ol.js" });
        const { tiles } = await daemon.json(`/tiles.json?format=mvt&${WORLD}`);
        const drawn = await page.evaluate(async (urls) => {
            const { ol } = globalThis;
            const layer = new ol.layer.VectorTile({ source: new ol.source.VectorTile({ format: new ol.format.MVT(), urls }) });
            const map = new ol.Map({ target: "map", layers: [layer], view: new ol.View({ center: [0, 0], zoom: 14 }) });
            await new Promise((resolve) => map.once("rendercomplete", resolve));
            const features = layer.getFeaturesInExtent(map.getView().calculateExtent());
            return Object.fromEntries(features.map((feature) => [feature.get("id"), feature.getFlatCoordinates()]));
        }, tiles);
        const { places } = await daemon.json(`/places?${WORLD}&x=-300&y=-220&width=600&height=440`);
        assert.ok(places.length > 1);
        for (const { id, x, y } of places) {
            const [east, north] = drawn[id].map((metres) => metres * CELLS_A_METRE);
            assert.ok(Math.hypot(east - x, -north - y) < 1.5, id);
        }
    },
    SMALL,
);
